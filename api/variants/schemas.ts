import { z } from 'zod';
import { IMPACTS } from '../../genomics/consequence/terms.js';
import { FACETS } from '../../storage/variant-tables/facets.js';
import { textInteger } from '../http/validation.js';
import { JobParams, WarningSchema } from '../jobs/schemas.js';
import { decimal, text, VariantSchema, whole } from './row-schema.js';

export const RowParams = JobParams.extend({ row_id: textInteger(0, Number.MAX_SAFE_INTEGER) });

export const warnings = z.array(WarningSchema).describe('Such as a filter that had no data to go by.');

const counts = z.array(z.object({ value: z.string(), count: z.int() })).describe('The commonest first.');
const bins = z.array(z.object({ from: z.number(), to: z.number(), count: z.int() }));

export const VariantPageSchema = z.object({
  variants: z.array(VariantSchema),
  total: z.int(),
  next_cursor: text,
  warnings,
});

export const FacetsSchema = z.object({ total: z.int(), facets: z.record(z.enum(FACETS), counts), warnings });

export const SummarySchema = z.object({
  total: z.int(),
  types: counts,
  consequences: counts.describe("By the gravest term of each row's shown transcript."),
  impacts: counts,
  not_annotated: counts,
  transition_transversion_ratio: decimal,
  sample: text.describe('Whose calls the rest describes: `sample`, or else the first.'),
  zygosity: counts,
  median_depth: whole,
  depth: bins.describe('The last bin takes all that is higher too. Empty where the file gives no depths.'),
  allele_fraction: bins,
  warnings,
});

const frequency = { af: decimal, ac: whole, an: whole, homozygotes: whole };
const conditions = z.array(z.object({ name: z.string(), ids: z.array(z.string()) }));
const somatic = z.object({ significance: z.string(), stars: z.int(), conditions }).nullable();
const fields = z.record(z.string(), z.union([z.string(), z.literal(true)]).nullable());

const TranscriptSchema = z.object({
  gene: text,
  gene_id: text,
  transcript: z.string(),
  partner_transcript: text.describe('The identical transcript of the other provider, where MANE pairs them.'),
  biotype: z.string(),
  mane: z.enum(['select', 'plus_clinical']).nullable(),
  canonical: z.boolean(),
  strand: z.literal([1, -1]),
  shown: z.boolean(),
  consequence: z.array(z.string()),
  impact: z.enum(IMPACTS),
  exon: text,
  intron: text,
  hgvsc: text,
  hgvsp: text,
  partner_hgvsc: text,
  partner_hgvsp: text,
  amino_acids: text,
  codons: text,
  distance: whole,
  sift: VariantSchema.shape.sift,
});

export const VariantDetailSchema = z.object({
  variant: VariantSchema,
  hgvsg: text,
  transcripts: z
    .array(TranscriptSchema)
    .nullable()
    .describe('The shown one first. Null without small-variant annotation.'),
  gnomad: z
    .object({
      ...frequency,
      hemizygotes: whole,
      faf95: decimal,
      highest_group: text,
      groups: z.array(z.object({ name: z.string(), ...frequency })),
      filters: z.array(z.string()),
      release: z.string(),
    })
    .nullable(),
  clinvar: z
    .object({
      variation_id: whole,
      significance: text,
      review_status: text,
      stars: z.int(),
      conflicts: z.array(z.object({ significance: z.string(), submissions: z.int() })),
      conditions,
      oncogenicity: somatic,
      somatic_impact: somatic,
      rsids: z.array(z.string()),
      release: z.string(),
    })
    .nullable(),
  record: z
    .object({ alts: z.array(z.string()), info: fields, format: z.record(z.string(), fields) })
    .nullable()
    .describe(
      "The VCF record's INFO and each sample's FORMAT fields, with per-allele lists cut down to this allele.",
    ),
  warnings,
});

export type VariantPage = z.infer<typeof VariantPageSchema>;
export type Facets = z.infer<typeof FacetsSchema>;
export type Summary = z.infer<typeof SummarySchema>;
export type VariantDetail = z.infer<typeof VariantDetailSchema>;
