import { z } from 'zod';
import { ASSEMBLIES } from '../../common/assembly.js';
import { INHERITANCE_MODES } from '../../common/inheritance.js';
import { CLASSIFICATION_TYPES } from './codes.js';

const MAX_ALLELE_LENGTH = 10_000;
const MAX_TEXT_LENGTH = 20_000;
const MAX_PHENOTYPE_TERMS = 100;

const allele = z.string().min(1).max(MAX_ALLELE_LENGTH);

const gene = z.string().trim().min(1).max(50);

/** What a tumour's report names by its genes. */
const alterationSchemas = [
  z.strictObject({ gene, alteration: z.enum(['amplification', 'deletion']) }),
  z.strictObject({ fusion: z.array(gene).length(2).describe("The 5' gene, then the 3' gene.") }),
] as const;
export type AlterationData = z.output<(typeof alterationSchemas)[number]>;

export const variantDataSchema = z
  .union(
    [
      z.strictObject({
        chrom: z.string().min(1).max(100),
        pos: z.int().positive(),
        ref: allele,
        alt: allele,
      }),
      z.strictObject({ rsid: z.string().min(1).max(30) }),
      z.strictObject({ hgvs: z.string().min(1).max(MAX_ALLELE_LENGTH) }),
      ...alterationSchemas,
    ],
    {
      error:
        'give exactly one of { chrom, pos, ref, alt } (pos an integer, the rest text), { rsid } or { hgvs }; or for amp { gene, alteration: amplification or deletion } or { fusion: [two genes] }',
    },
  )
  .describe(
    'The variant, by coordinates, rsID or HGVS; for amp also an amplification, a homozygous deletion or a fusion.',
  );

/** What a caller or a reviewer can say of the disease that an ACMG class is for. */
export const conditionChoiceSchema = z.strictObject({
  condition: z
    .string()
    .trim()
    .min(1)
    .max(200)
    .optional()
    .describe(
      "For acmg: a MONDO, OMIM or Orphanet id of one of the gene's diseases. A result lists them in `conditions`.",
    ),
  inheritance: z.enum(INHERITANCE_MODES).optional().describe("For acmg. Default: the disease's own."),
});

export const classificationRequestSchema = z.strictObject({
  variant_data: variantDataSchema,
  classification_type: z.enum(CLASSIFICATION_TYPES),
  assembly: z.enum(ASSEMBLIES).default('GRCh38'),
  phenotype_terms: z
    .array(z.string().max(500))
    .max(MAX_PHENOTYPE_TERMS)
    .default([])
    .describe('HPO ids or plain descriptions; for amp, the tumour type.'),
  ...conditionChoiceSchema.shape,
  description: z.string().max(MAX_TEXT_LENGTH).optional().describe('Free text for the model.'),
  additional_context: z.string().max(MAX_TEXT_LENGTH).optional().describe('Free text for the model.'),
  model: z.string().min(1).max(200).optional().describe("One of GET /api/models; default: the operator's."),
  use_clinvar_assertion: z
    .boolean()
    .default(true)
    .describe("False hides ClinVar's record of this very variant from every criterion and from the model."),
});

export type ClassificationRequest = z.output<typeof classificationRequestSchema>;
