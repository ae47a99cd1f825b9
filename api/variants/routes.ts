import { z } from 'zod';
import { withLabKnowledge } from '../../cases/lab-knowledge.js';
import type { Warning } from '../../common/warning.js';
import { readFacets } from '../../storage/variant-tables/facets.js';
import { readPage } from '../../storage/variant-tables/page.js';
import { readInheritance } from '../../storage/variant-tables/row-inheritance.js';
import { MOST_CALLS_A_PAGE, rowsThatFit, withCallsOf } from '../../storage/variant-tables/shown-calls.js';
import { variantRow } from '../../storage/variant-tables/stored-row.js';
import { readSummary } from '../../storage/variant-tables/summary.js';
import { ok, type Route, route } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';
import { JobParams } from '../jobs/schemas.js';
import { decodeCursor, encodeCursor } from './cursor.js';
import { detailRoute } from './detail-route.js';
import { exportRoute } from './export-route.js';
import { fieldsRoute } from './fields-route.js';
import { FilterQuery, genotypesParameter, pageParameters, sortParameter } from './filter-query.js';
import { resolveFilter, shownSamples } from './resolve-filter.js';
import { VariantSchema } from './row-schema.js';
import {
  type Facets,
  FacetsSchema,
  type Summary,
  SummarySchema,
  type VariantPage,
  VariantPageSchema,
} from './schemas.js';
import { jobSource, querySource, type TableOwner } from './table-source.js';

const BookmarkSchema = z.object({ key: z.union([z.string(), z.number()]).nullable(), rowId: z.int().min(0) });

function shortenedPage(rows: number): Warning {
  const message = `A page holds at most ${MOST_CALLS_A_PAGE} genotypes, so this one has ${rows} rows. Follow next_cursor, or ask for longer pages with sample or genotypes=none.`;
  return { code: 'page_shortened', message };
}

const READ = { method: 'get', tag: 'Variants' } as const;

const page = ({ path, noun, params, row, open }: TableOwner): Route =>
  route(
    {
      ...READ,
      params,
      path: `${path}/variants`,
      summary: `Filter, sort and page a ${noun}'s variants`,
      description:
        'A row is one alternate allele. A list parameter takes comma-separated values, and any of them may hold.',
      query: FilterQuery.extend({ ...pageParameters, sort: sortParameter, genotypes: genotypesParameter }),
      replies: { 200: VariantPageSchema.extend({ variants: z.array(row) }) },
      audit: 'variants.read',
    },
    async (context) => {
      const { limit, cursor, sort, genotypes, ...parameters } = context.query;
      const source = await open(context);
      const { filter, warnings } = await resolveFilter(context, source, parameters);
      const scope = [source.id, sort];
      const after = decodeCursor(scope, cursor, BookmarkSchema);
      const { rows, variants, ...found } = await querySource(context, source, async (statement) => {
        const { columns, table } = withCallsOf(statement.table, shownSamples(statement, filter, genotypes));
        const samples = [...table.samples.keys()];
        const fitting = rowsThatFit(limit, samples.length);
        const { rows, total, next } = await readPage(statement, {
          filter,
          sort,
          limit: fitting,
          after,
          columns,
        });
        if (next && fitting < limit) warnings.push(shortenedPage(fitting));
        const inheritance =
          filter.inheritance && (await readInheritance(statement, filter.inheritance.family, rows));
        const variants = rows.map((stored, at) => ({
          ...variantRow(stored, table, samples),
          ...Object.fromEntries(source.extraColumns.map((name) => [name, stored[name]])),
          ...(inheritance && { inheritance: inheritance[at] }),
        }));
        return { rows, variants, total, next_cursor: next && encodeCursor(scope, next) };
      });
      const known = await withLabKnowledge(context.services, source, variants, rows, context.signal);
      return ok({ variants: known, ...found, warnings } satisfies VariantPage);
    },
  );

const facets = ({ path, params, open }: TableOwner): Route =>
  route(
    {
      ...READ,
      params,
      path: `${path}/variants/facets`,
      summary: 'How many of the matching variants have each gene, consequence, ClinVar class and so on',
      description:
        'Gives the 100 commonest values of each facet. A row counts for every gene and term of its transcripts.',
      query: FilterQuery,
      replies: { 200: FacetsSchema },
    },
    async (context) => {
      const source = await open(context);
      const { filter, warnings } = await resolveFilter(context, source, context.query);
      const counted = await querySource(context, source, (statement) => readFacets(statement, filter));
      return ok({ ...counted, warnings } satisfies Facets);
    },
  );

const summary = ({ path, params, open }: TableOwner): Route =>
  route(
    {
      ...READ,
      params,
      path: `${path}/variants/summary`,
      summary: 'Counts and histograms for quality control',
      query: FilterQuery,
      replies: { 200: SummarySchema },
    },
    async (context) => {
      const source = await open(context);
      const { filter, warnings } = await resolveFilter(context, source, context.query);
      const tumour = source.jobs.at(0)?.samples.find(({ role }) => role === 'tumor')?.name;
      const counted = await querySource(context, source, (statement) =>
        readSummary(statement, filter, tumour),
      );
      return ok({ ...counted, warnings } satisfies Summary);
    },
  );

/** The routes that list, count and export the rows of a variant table. */
export function tableRoutes(owner: TableOwner): Route[] {
  return [page, facets, summary, exportRoute].map((routeOf) => routeOf(owner));
}

const JOB: TableOwner = {
  path: '/jobs/:id',
  noun: 'job',
  params: JobParams,
  row: VariantSchema,
  open: async (context) => jobSource(context, await ownJob(context, context.params.id)),
};

/** The detail comes after the others, since its `:row_id` would take their names. */
export const variantRoutes: Route[] = [...tableRoutes(JOB), detailRoute, fieldsRoute];
