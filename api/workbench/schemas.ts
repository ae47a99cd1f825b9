import { z } from 'zod';
import { CLASSIFICATION_TYPES } from '../../genomics/classification/codes.js';
import { CHANGE_KINDS } from '../../storage/variant-tables/changes.js';
import type { ClassifiedVerdict } from '../../storage/reviews/verdict.js';
import { CheckSchema, HpoTermSchema } from '../cases/schemas.js';
import { GenotypeSchema, text, VariantSchema } from '../variants/row-schema.js';
import { warnings } from '../variants/schemas.js';
import { SvVerdictSchema } from '../reviews/structural-schemas.js';

const sampleName = z.string().min(1).max(255);

export const FamilyMemberSchema = z.strictObject({
  sample: sampleName.describe('The name of a sample column.'),
  father: sampleName.nullable().default(null),
  mother: sampleName.nullable().default(null),
  sex: z.enum(['female', 'male']).nullable().default(null),
  affected: z.boolean().nullable().default(null).describe('Null for unknown.'),
});

export const PedigreeSchema = z.object({ proband: z.string(), members: z.array(FamilyMemberSchema) });

export const CaseSchema = z.object({
  phenotype_terms: z.array(z.string()).describe('As they were given.'),
  hpo_terms: z.array(HpoTermSchema).describe('What they were understood to mean.'),
  indication_genes: z.array(z.string()),
  secondary_findings: z.boolean(),
  pedigree: PedigreeSchema.nullable(),
  checks: z.array(CheckSchema),
  warnings,
});

export const VerdictSchema = z
  .object({
    classification_id: z.string(),
    job_id: text,
    case_id: text,
    classification_type: z.enum(CLASSIFICATION_TYPES),
    classification: z.string(),
    status: z.enum(['approved', 'overridden']),
    reviewer: text,
    comment: text,
    reviewed_at: z.string(),
  })
  .meta({ id: 'Verdict' });

export function verdictView(verdict: ClassifiedVerdict): z.infer<typeof VerdictSchema> {
  return VerdictSchema.parse({ ...verdict, reviewed_at: verdict.reviewed_at.toISOString() });
}

export const SeenBeforeSchema = z.object({
  carriers: z.array(
    z.object({
      job_id: z.string(),
      case_id: text,
      sample_name: z.string(),
      row_id: z.int(),
      sample: text,
      genotype: GenotypeSchema.nullable(),
    }),
  ),
  verdicts: z.array(VerdictSchema).describe('The newest first.'),
  sv_verdicts: z
    .array(SvVerdictSchema)
    .describe('On the same structural event in other rows, the newest first.'),
  jobs_searched: z.int().describe('All of them are counted on the first page.'),
  next_cursor: text,
  warnings,
});

export const ChangesSchema = z.object({
  earlier_job_id: z.string(),
  changes: z.array(
    z.object({
      kinds: z.array(z.enum(CHANGE_KINDS)),
      before: VariantSchema.nullable(),
      after: VariantSchema,
      verdict: VerdictSchema.nullable().describe(
        "The case's own verdict on the allele, or else the account's latest.",
      ),
      sv_verdict: SvVerdictSchema.nullable().describe(
        'The latest on this structural variant, of this job or an earlier one.',
      ),
      contradicts_verdict: z
        .boolean()
        .nullable()
        .describe('Whether ClinVar now disagrees with that verdict. Null where either is missing.'),
    }),
  ),
  total: z.int(),
  next_cursor: text,
});

export type CaseView = z.infer<typeof CaseSchema>;
export type SeenBefore = z.infer<typeof SeenBeforeSchema>;
export type Changes = z.infer<typeof ChangesSchema>;
