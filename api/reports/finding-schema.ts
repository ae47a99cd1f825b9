import { z } from 'zod';
import { ALLELIC_STATES, type Finding } from '../../cases/reports/report.js';
import { ORIGINS } from '../../genomics/inheritance/origin.js';
import { SECTIONS } from '../../storage/reviews/verdict.js';
import { SvVerdictSchema } from '../reviews/structural-schemas.js';
import { SomaticDetailsSchema } from '../tumour/schemas.js';
import { GenotypeSchema, StructuralSchema, text, whole } from '../variants/row-schema.js';
import { VerdictSchema } from '../workbench/schemas.js';

export const sourceRelease = { name: z.string(), release: text };

const criteria = z.array(
  z.object({ code: z.string(), strength: text, source: z.string(), reason: z.string() }),
);

const ofAnyFinding = {
  finding_id: z.string(),
  section: z.enum(SECTIONS),
  name: z.string(),
  gene: text,
  gene_id: text,
  genes: z.array(z.string()).describe('All that it harms or, if there is none, all that it touches.'),
  chrom: text.describe('Null, like `pos`, `ref` and `alt`, for an alteration that is known only by name.'),
  pos: whole,
  ref: text,
  alt: text,
  consequence: z.array(z.string()),
  condition: z.object({ name: z.string(), id: text, inheritance: text }).nullable(),
  row_id: whole.describe('Null, like `genotypes`, where the case has no data to look in.'),
  filter: text.describe("The call's FILTER."),
  low_confidence: z.literal(true).nullable(),
  genotypes: z
    .record(z.string(), GenotypeSchema)
    .nullable()
    .describe("By person; in a job's report, by sample."),
  call: GenotypeSchema.nullable().describe("The patient's, or the tumour's."),
  zygosity: z.enum(ALLELIC_STATES).nullable(),
  inheritance: z
    .object({ kind: z.enum(ORIGINS), reason: z.string() })
    .nullable()
    .describe('Null where the case names no parent.'),
  origin: z
    .enum(['germline', 'somatic'])
    .nullable()
    .describe('Null for a tumour without a normal sample to tell.'),
  listed_for: text.describe('Of a secondary finding: the disease that its gene is listed for.'),
  reporting_condition: text.describe('Of a secondary finding: what else the gene list asks for.'),
  interpretation: z.string(),
  interpretation_by: text.describe('Null while the interpretation is the generated one.'),
  interpretation_is_draft: z.boolean().describe('A model wrote it, and no reviewer has saved it yet.'),
  reviewer: z.string(),
  comment: text.describe('The last comment that anyone made.'),
  reviewers: z
    .array(
      z.object({ reviewer: z.string(), comment: text, classification: z.string(), reviewed_at: z.string() }),
    )
    .describe('Every review since the last withdrawal, oldest first.'),
  signers: z.array(z.string()).describe('Who has signed the verdict as it now stands.'),
  sources: z.array(z.object(sourceRelease)).describe('The releases that this verdict rested on.'),
};

const SmallFindingSchema = VerdictSchema.extend({
  ...ofAnyFinding,
  transcript: text,
  hgvsc: text,
  hgvsp: text,
  criteria: criteria.describe('Those that are met.'),
  criteria_removed: criteria.describe('Those that a reviewer set aside.'),
  evidence_summary: z.string(),
  model: text,
  somatic: SomaticDetailsSchema.nullable().describe('Null unless it has a tier.'),
}).meta({ id: 'SmallFinding' });

const SvFindingSchema = SvVerdictSchema.extend({
  classification_type: z.literal('sv'),
  ...ofAnyFinding,
  sv: StructuralSchema.nullable().describe('Null for a record that the annotator could not rank.'),
}).meta({ id: 'SvFinding' });

export const FindingSchema = z
  .discriminatedUnion('classification_type', [SmallFindingSchema, SvFindingSchema])
  .meta({ id: 'ReportFinding' }) satisfies z.ZodType<Finding>;
