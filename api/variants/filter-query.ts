import { z } from 'zod';
import { flagParameter, listParameter, nameParameter as name, textInteger } from '../../common/parameters.js';
import { INHERITANCE_MODES } from '../../genomics/inheritance/patterns.js';
import { FILTER_PARAMETERS } from '../../storage/variant-tables/filter.js';
import type { Bounds } from '../../storage/variant-tables/filters/filter.js';
import { type Sort, SORT_FIELDS } from '../../storage/variant-tables/sorting.js';

export { listParameter };

/** What can be saved as a filter. In JSON, numbers, booleans and lists may be given as such. */
export const FilterSchema = z.strictObject({
  gene: listParameter(name).meta({
    title: 'Genes',
    description: 'Symbols, former symbols, or HGNC, Ensembl or NCBI gene ids.',
  }),
  panel: listParameter(name).meta({
    title: 'Panel',
    description: 'Names of gene panels. With `gene`, the genes of both count.',
  }),
  ...FILTER_PARAMETERS,
  inheritance: z
    .enum(INHERITANCE_MODES)
    .optional()
    .meta({ title: 'Inheritance', description: "For `sample`, or else for the pedigree's proband." }),
  keep_missing_calls: flagParameter.meta({
    title: "Allow a relative's missing call",
    description:
      "A relative's missing call does not rule a variant out. Default: true, but false for `de_novo`.",
  }),
});

export const FilterQuery = FilterSchema.extend({
  saved_filter: name.optional().meta({
    title: 'Saved filter',
    description: 'The name of a saved filter. Parameters given beside it replace its own.',
  }),
});

export type FilterParameters = z.output<typeof FilterQuery> & Bounds;

export const sortParameter = z
  .enum(SORT_FIELDS.flatMap((field) => [field, `-${field}` as const]))
  .default('position')
  .describe('A leading `-` puts the highest or gravest first. Unknown values come last.')
  .transform((text): Sort => ({
    field: text.replace('-', ''),
    descending: text.startsWith('-'),
  }));

export const genotypesParameter = z
  .enum(['all', 'none'])
  .optional()
  .describe('Default: those of `sample`, of the family for `inheritance`, and otherwise all.');

export const pageParameters = {
  limit: textInteger(1, 1000).default(100),
  cursor: z.string().max(2000).optional().describe('The `next_cursor` of the page before.'),
};
