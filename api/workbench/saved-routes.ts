import { z } from 'zod';
import { Problem } from '../../common/problem.js';
import type { Queryable } from '../../storage/database.js';
import {
  BUILT_IN_PANELS,
  genePanels,
  type Saved,
  savedFilters,
  type SavedStore,
} from '../../storage/workbench/saved-store.js';
import { geneNames } from '../cases/schemas.js';
import { ok, type Route, route, type RouteContext } from '../http/route.js';
import { validate } from '../http/validation.js';
import { FilterSchema } from '../variants/filter-query.js';
import { text } from '../variants/row-schema.js';

export const NameParams = z.object({
  name: z
    .string()
    .regex(
      /^[^\s,/\p{Cc}]([^,/\p{Cc}]{0,98}[^\s,/\p{Cc}])?$/u,
      'expected up to 100 characters, with no comma or slash',
    ),
});

const description = z.string().max(2000).nullable().default(null);
const saved = {
  name: z.string(),
  description: text,
  updated_at: text.describe('Null for what is built in.'),
};

/** Kept as it was given, so that a client can put it back into a URL. */
const filterContent = z
  .record(z.string(), z.unknown())
  .describe('Filter parameters of `GET /jobs/{id}/variants`.');

export const SavedFilterSchema = z.object({ ...saved, filter: filterContent }).meta({ id: 'SavedFilter' });
export const GenePanelSchema = z
  .object({
    ...saved,
    genes: z.array(z.string()),
    version: text.optional().describe('Of an imported panel, until it is edited.'),
  })
  .meta({ id: 'GenePanel' });

export type SavedFilter = z.infer<typeof SavedFilterSchema>;
export type GenePanel = z.infer<typeof GenePanelSchema>;

interface Collection<Content> {
  /** The last part of the path, and the member of the list's answer. */
  plural: string;
  noun: string;
  /** The member that holds the content. */
  field: string;
  schema: z.ZodType;
  content: z.ZodType<Content>;
  check?(content: Content): void;
  store(database: Queryable, accountId: string): SavedStore<Content>;
  builtIn: readonly Saved<Content>[];
}

function collectionRoutes<Content>(collection: Collection<Content>): Route[] {
  const { plural, noun, field, schema, builtIn } = collection;
  const all = { path: `/api/${plural}`, tag: 'Filters and panels' };
  const one = { ...all, path: `${all.path}/:name`, params: NameParams };
  const storeOf = ({ services, caller }: RouteContext): SavedStore<Content> =>
    collection.store(services.database, caller.account.id);
  const view = ({ name, description, content, version, updatedAt }: Saved<Content>): object => ({
    name,
    description,
    ...(version && { version }),
    [field]: content,
    updated_at: updatedAt?.toISOString() ?? null,
  });
  const missing = (): Problem =>
    new Problem('not_found', `This account has no ${noun} of that name. GET ${all.path} lists them.`);
  const refuseBuiltIn = (name: string): void => {
    if (builtIn.some((item) => item.name === name))
      throw new Problem('conflict', `The ${noun} ${name} is built in. Use another name.`);
  };
  const body = z.strictObject({ description, [field]: collection.content });

  return [
    route(
      {
        ...all,
        method: 'get',
        summary: `The account's ${noun}s`,
        replies: { 200: z.object({ [plural]: z.array(schema) }) },
      },
      async (context) => ok({ [plural]: [...builtIn, ...(await storeOf(context).list())].map(view) }),
    ),
    route({ ...one, method: 'get', summary: `One ${noun}`, replies: { 200: schema } }, async (context) => {
      const { name } = context.params;
      const found = builtIn.find((item) => item.name === name) ?? (await storeOf(context).find(name));
      if (!found) throw missing();
      return ok(view(found));
    }),
    route(
      { ...one, method: 'put', summary: `Save or replace a ${noun}`, body, replies: { 200: schema } },
      async (context) => {
        const { name } = context.params;
        const content = context.body[field] as Content;
        refuseBuiltIn(name);
        collection.check?.(content);
        return ok(
          view(
            await storeOf(context).save({
              name,
              description: context.body.description as string | null,
              content,
            }),
          ),
        );
      },
    ),
    route(
      { ...one, method: 'delete', summary: `Delete a ${noun}`, replies: { 204: null } },
      async (context) => {
        refuseBuiltIn(context.params.name);
        if (!(await storeOf(context).remove(context.params.name))) throw missing();
        return { status: 204 };
      },
    ),
  ];
}

export const savedRoutes: Route[] = [
  ...collectionRoutes({
    plural: 'filters',
    noun: 'saved filter',
    field: 'filter',
    schema: SavedFilterSchema,
    content: filterContent,
    check: (filter) => validate(z.object({ filter: FilterSchema }), { filter }, 'filter'),
    store: savedFilters,
    builtIn: [],
  }),
  ...collectionRoutes({
    plural: 'panels',
    noun: 'gene panel',
    field: 'genes',
    schema: GenePanelSchema,
    content: geneNames.min(1),
    store: genePanels,
    builtIn: BUILT_IN_PANELS,
  }),
];
