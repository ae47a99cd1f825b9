import { z } from 'zod';
import { IMPACTS } from '../../genomics/consequence/terms.js';
import type { VariantRow } from '../../genomics/rows/row.js';
import { ZYGOSITIES } from '../../genomics/rows/zygosity.js';
import type { StructuralVariant } from '../../genomics/structural/annotation.js';
import { CLINVAR_BY_GRAVITY } from '../../storage/variant-tables/sorting.js';
import { STRUCTURAL_TYPES } from './filter-query.js';

export const text = z.string().nullable();
export const whole = z.int().nullable();
export const decimal = z.number().nullable();

const lookupStatus = z
  .enum(['found', 'absent', 'not_covered', 'not_installed'])
  .nullable()
  .describe('Only `absent` says that the allele is not there. Null where nothing was looked up.');

const score = z.object({
  score: z.number(),
  acmg: text.describe('The calibrated strength, such as `PP3_Moderate`.'),
});

export const SiftSchema = z.object({
  prediction: z.enum(['tolerated', 'deleterious', 'tolerated_low_confidence', 'deleterious_low_confidence']),
  score: z.number(),
  source: z.enum(['ensembl', 'gnomad']),
});

export const GenotypeSchema = z
  .object({
    gt: text.describe('This allele is `1`. Another alternate allele is `.`, never `0`.'),
    dp: whole,
    ad: z.tuple([whole, whole]).nullable().describe('Reads of the reference and of this allele.'),
    gq: whole,
    allele_fraction: decimal,
    phase_set: whole.describe('PS, where it is a number. Phased calls can be compared only within one set.'),
    zygosity: z.enum(ZYGOSITIES),
  })
  .meta({ id: 'Genotype' });

const details = z.array(z.looseObject({}));

/** Only the members that filters use are spelled out here; the structural annotator's type has them all. */
export const StructuralSchema = z
  .looseObject({
    type: z.enum(STRUCTURAL_TYPES),
    end: z.int(),
    length: whole,
    genes: details,
    dgv_af: decimal,
    gnomad_af: decimal,
    clinvar: details,
    regulatory: details,
    rank: z.int().min(1).max(5),
    reasons: details,
  })
  .meta({ id: 'StructuralVariant' }) as z.ZodType as z.ZodType<StructuralVariant>;

export const VariantSchema = z
  .object({
    row_id: z.int().describe('Names the row within its job.'),
    chrom: text.describe(
      'As the file spells it. Null, like `pos`, `ref` and `alt`, for a table row that names no allele.',
    ),
    pos: whole,
    ref: text,
    alt: text,
    id: text,
    qual: decimal,
    filter: text,
    low_confidence: z.literal(true).nullable().describe("Set where Varloom's own calling doubts the call."),
    origin: text.describe(
      'Of a tumour-only call: `likely_germline`, `possibly_germline` or `likely_somatic`.',
    ),
    genotypes: z.record(z.string(), GenotypeSchema),
    gene: text,
    genes: z.array(z.string()).nullable().describe('Of every transcript.'),
    transcript: text,
    consequence: z.array(z.string()).nullable(),
    impact: z.enum(IMPACTS).nullable(),
    hgvsc: text,
    hgvsp: text,
    partner_hgvsc: text.describe("The same name on the other provider's accession, where MANE pairs them."),
    partner_hgvsp: text,
    amino_acids: text,
    on_mane_select: z
      .object({
        transcript: z.string(),
        consequence: z.array(z.string()).readonly(),
        hgvsc: text,
        hgvsp: text,
      })
      .nullable()
      .describe("The allele on its gene's MANE Select transcript, where the row shows another isoform."),
    joint_effects: z
      .array(
        z.object({
          sample: z.string(),
          phase: z.enum(['cis', 'unknown']),
          consequence: z.array(z.string()).readonly(),
          hgvsp: text,
          amino_acids: text,
        }),
      )
      .nullable()
      .describe("What the allele does together with a sample's other alleles in the same codon."),
    sift: SiftSchema.nullable(),
    gnomad: z
      .object({
        af: decimal,
        ac: whole,
        an: whole,
        homozygotes: whole,
        highest_af: decimal,
        filters: z.array(z.string()),
      })
      .nullable(),
    gnomad_status: lookupStatus,
    clinvar: z
      .object({
        significance: text,
        classification: z.enum(CLINVAR_BY_GRAVITY),
        stars: z.int(),
        variation_id: whole,
      })
      .nullable(),
    clinvar_status: lookupStatus,
    pathogenicity: z
      .object({
        alphamissense: score.extend({ class: text }).nullable(),
        revel: score.nullable(),
        spliceai: score.nullable(),
      })
      .nullable(),
    sv: StructuralSchema.nullable(),
    tracks: z.record(z.string(), text).nullable().describe("What the lab's own tracks say of the allele."),
    extra: z.record(z.string(), text).nullable().describe("A table's other columns."),
    has_sequence: z
      .boolean()
      .nullable()
      .describe('False where the bundle lacks the bases, so that only the gene model speaks.'),
    not_annotated: z.object({ code: z.string(), detail: z.string() }).nullable(),
  })
  .meta({ id: 'Variant' }) satisfies z.ZodType<VariantRow>;
