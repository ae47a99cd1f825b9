import { z } from 'zod';
import type { NamedField } from '../../genomics/rows/field.js';
import { isExportable } from '../../genomics/rows/flat-row.js';
import { CALL_FIELD_LIST, ROW_FIELD_LIST } from '../../genomics/rows/row.js';
import { ok, route } from '../http/route.js';
import { FilterQuery } from './filter-query.js';
import { text } from './row-schema.js';

const FieldSchema = z.object({
  name: z.string().describe('Its column in an export.'),
  label: z.string(),
  description: text,
  path: z
    .array(z.string())
    .nullable()
    .describe('Where a row, or a genotype, has it. Null if only exports do.'),
  csq: text.describe("Its name in the VCF's CSQ, where a reference layer adds it there."),
  sort: text,
  filters: z.array(z.string()),
});

const FieldListSchema = z.object({
  fields: z.array(FieldSchema),
  call_fields: z.array(FieldSchema),
  filters: z.array(z.object({ name: z.string(), label: z.string(), description: text })),
});

export type FieldList = z.infer<typeof FieldListSchema>;

function fieldView({
  column,
  label,
  description,
  path,
  hidden,
  csq,
  sort,
  filters = [],
}: NamedField): FieldList['fields'][number] {
  return {
    name: column,
    label,
    description: description ?? null,
    path: hidden ? null : path,
    csq: csq ?? null,
    sort: sort ?? null,
    filters: filters.map(({ name }) => name),
  };
}

export const fieldsRoute = route(
  {
    method: 'get',
    path: '/api/fields',
    tag: 'Variants',
    summary: "The fields of a variant's row and the filters, with their labels",
    replies: { 200: FieldListSchema },
  },
  async () =>
    ok({
      fields: ROW_FIELD_LIST.filter(isExportable).map(fieldView),
      call_fields: CALL_FIELD_LIST.filter(isExportable).map(fieldView),
      filters: Object.entries(FilterQuery.shape).map(([name, schema]) => ({
        name,
        label: schema.meta()?.title ?? name,
        description: schema.description ?? null,
      })),
    } satisfies FieldList),
);
