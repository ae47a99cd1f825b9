import { z } from 'zod';
import { IMPACTS, TERMS } from '../../genomics/consequence/terms.js';
import { INHERITANCE_MODES } from '../../genomics/inheritance/patterns.js';
import { ZYGOSITIES } from '../../genomics/rows/zygosity.js';
import { IMPACT_OF as STRUCTURAL_IMPACTS } from '../../genomics/structural/genes/outcome.js';
import type { Region } from '../../storage/variant-tables/filter.js';
import {
  CLINVAR_BY_GRAVITY,
  type Sort,
  SORT_FIELDS,
  type SortField,
} from '../../storage/variant-tables/sorting.js';
import { textInteger } from '../http/validation.js';

const LONGEST_LIST = 1000;
const LONGEST_NAME = 255;
const LARGEST_POSITION = 2 ** 40;
export const STRUCTURAL_TYPES = ['DEL', 'DUP', 'INS', 'INV', 'BND', 'CNV'] as const;

/** A comma before exactly three digits belongs to a position, as in `17:43,044,295`. */
const REGION_SEPARATOR = /,(?!\d{3}(?![\w:]))/;

const name = z.string().min(1).max(LONGEST_NAME);

/** Values parted by commas, or the parameter given several times. */
export function listParameter<Item>(
  item: z.ZodType<Item>,
  { separator = /,/, longest = LONGEST_LIST } = {},
): z.ZodOptional<z.ZodType<Item[]>> {
  const split = (value: unknown): unknown[] =>
    [value]
      .flat()
      .flatMap((one) =>
        typeof one === 'string' ? one.split(separator).flatMap((part) => part.trim() || []) : one,
      );
  return z.preprocess(split, z.array(item).min(1, 'needs a value').max(longest)).optional();
}

/** Letter case, and a space for an underscore, do not matter: `Likely pathogenic` is `likely_pathogenic`. */
function choice<const Value extends string>(values: readonly Value[], error?: string): z.ZodType<Value> {
  const plain = (text: string): string => text.toLowerCase().replaceAll(' ', '_');
  const spelled = (given: unknown): unknown =>
    values.find((value) => typeof given === 'string' && plain(value) === plain(given)) ?? given;
  return z.preprocess(spelled, z.enum(values, { error }));
}

function decimal(most = Number.MAX_VALUE) {
  const error =
    most === Number.MAX_VALUE ? 'expected a number from 0 up' : `expected a number from 0 to ${most}`;
  const toNumber = (value: unknown): unknown =>
    typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
  return z.preprocess(toNumber, z.number({ error }).min(0, { error }).max(most, { error })).optional();
}

const count = (most = 2 ** 31 - 1) => textInteger(0, most).optional();
const flag = z.union([z.boolean(), z.stringbool()], { error: 'expected true or false' }).optional();

const region = name.transform((text, context): Region => {
  const [, chrom, first, last] = /^(\S+?)(?::(\d[\d,]*)(?:-(\d[\d,]*))?)?$/.exec(text) ?? [];
  const position = (digits: string): number => Number(digits.replaceAll(',', ''));
  const [start, end] =
    first === undefined ? [0, LARGEST_POSITION] : [position(first), position(last ?? first)];
  const isMangled = chrom === undefined || (first === undefined && chrom.includes(':'));
  if (isMangled || start > end || end > LARGEST_POSITION) {
    context.addIssue({
      code: 'custom',
      message: 'expected chrom, chrom:pos or chrom:start-end, with start up to end',
    });
  }
  return { chrom, start, end };
});

const consequence = choice(
  [...TERMS, ...Object.keys(STRUCTURAL_IMPACTS)],
  'expected a Sequence Ontology term, such as missense_variant',
);

/** What can be saved as a filter. In JSON, numbers, booleans and lists may be given as such. */
export const FilterSchema = z.strictObject({
  gene: listParameter(name).describe('Symbols, former symbols, or HGNC, Ensembl or NCBI gene ids.'),
  panel: listParameter(name).describe('Names of gene panels. With `gene`, the genes of both count.'),
  region: listParameter(region, { separator: REGION_SEPARATOR }).describe(
    '`17`, `chr17:43045700` or `17:43044295-43125483`.',
  ),
  id: listParameter(name).describe("Values of the file's ID column."),
  consequence: listParameter(consequence).describe(
    'On any transcript; with `gene` or `impact`, on the same one.',
  ),
  impact: listParameter(choice(IMPACTS)),
  max_af: decimal(1).describe(
    "gnomAD's frequency and, of a structural variant, also half of DGV's share of carriers. An unknown frequency passes.",
  ),
  max_homozygotes: count().describe('Homozygotes in gnomAD. An unknown count passes.'),
  keep_clinvar_pathogenic: flag.describe(
    'Pathogenic and likely pathogenic variants, by ClinVar or by structural rank, pass `max_af` and `max_homozygotes`. Default: true.',
  ),
  clinvar: listParameter(choice(CLINVAR_BY_GRAVITY)).describe(
    'A joint class such as Pathogenic/Likely pathogenic answers to either half.',
  ),
  min_clinvar_stars: count(4),
  min_alphamissense: decimal(1),
  min_revel: decimal(1),
  min_spliceai: decimal(1),
  max_sift: decimal(1),
  min_qual: decimal(),
  pass_only: flag.describe('Only records whose FILTER is PASS or not set.'),
  sample: name
    .optional()
    .describe(
      'Alleles that this sample carries. The call filters are then about it; without, about any one carrier.',
    ),
  zygosity: listParameter(choice(ZYGOSITIES)),
  min_depth: count(),
  min_gq: count(),
  min_allele_fraction: decimal(1),
  max_allele_fraction: decimal(1),
  sv_type: listParameter(choice(STRUCTURAL_TYPES)),
  min_sv_rank: textInteger(1, 5).optional().describe('From 1, benign, to 5, pathogenic.'),
  min_sv_length: count(),
  annotated: flag.describe('False gives the rows that were left unannotated.'),
  inheritance: z
    .enum(INHERITANCE_MODES)
    .optional()
    .describe("For `sample`, or else for the pedigree's proband."),
  keep_missing_calls: flag.describe(
    "A relative's missing call does not rule a variant out. Default: true, but false for `de_novo`.",
  ),
});

export const FilterQuery = FilterSchema.extend({
  saved_filter: name
    .optional()
    .describe('The name of a saved filter. Parameters given beside it replace its own.'),
});

export type FilterParameters = z.output<typeof FilterQuery>;

export const sortParameter = z
  .enum(SORT_FIELDS.flatMap((field) => [field, `-${field}` as const]))
  .default('position')
  .describe('A leading `-` puts the highest or gravest first. Unknown values come last.')
  .transform((text): Sort => ({
    field: text.replace('-', '') as SortField,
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
