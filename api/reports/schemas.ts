import { z } from 'zod';
import type { JobReport } from '../../cases/reports/job-report.js';
import type { Layout } from '../../cases/reports/layout/blocks.js';
import { type CaseDraft, type IssuedReport, LEFT_OUT_CODES, OUTCOMES } from '../../cases/reports/report.js';
import { MAX_TEXT_LENGTH } from '../../cases/reviews/review-request.js';
import { ASSEMBLIES } from '../../common/assembly.js';
import { CASE_TYPES } from '../../storage/cases/case.js';
import { REPORT_FORMATS } from '../../common/report-file.js';
import {
  belowDepth,
  ExonCoverageSchema,
  GeneCoverageSchema,
  SampleCoverageSchema,
} from '../calling/coverage-schema.js';
import { HpoTermSchema } from '../cases/schemas.js';
import { ReferenceSchema, WarningSchema } from '../jobs/schemas.js';
import { tumourReportFields } from '../tumour/schemas.js';
import { decimal, text } from '../variants/row-schema.js';
import { PedigreeSchema } from '../workbench/schemas.js';
import { FindingSchema, sourceRelease } from './finding-schema.js';

const texts = z.array(z.string());
const prose = z.string().trim().max(MAX_TEXT_LENGTH).nullable();

export const UncoveredSchema = z.object({
  sample: z.string(),
  below_depth: z.int(),
  bases: z.int(),
  region_count: z.int(),
  regions: z
    .array(z.object({ chrom: z.string(), start: z.int(), end: z.int(), mean_depth: decimal }))
    .describe('The first of `region_count`.'),
});

const PersonSchema = z
  .object({
    id: z.string(),
    patient_id: text,
    relationship: z.enum(['proband', 'mother', 'father', 'relative']),
    sex: z.enum(['female', 'male']).nullable(),
    affected: z.boolean().nullable(),
    samples: texts,
  })
  .meta({ id: 'ReportedPerson' });

const LeftOutSchema = z
  .object({
    finding_id: z.string(),
    gene: text,
    name: text.describe("A job's report gives neither this nor `gene` where the patient has not opted in."),
    classification: z.string(),
    code: z.enum(LEFT_OUT_CODES),
    reason: z.string(),
  })
  .meta({ id: 'LeftOut' });

const content = z.object({
  case_id: z.string(),
  case_name: z.string(),
  type: z.enum(CASE_TYPES),
  assembly: z.enum(ASSEMBLIES).nullable(),
  laboratory: z.object({ name: z.string(), letterhead: texts }),
  patient: PersonSchema.nullable().describe('Null for a job of several samples that has no pedigree.'),
  people: z.array(PersonSchema),
  indication: text,
  indication_genes: texts,
  panels: z.array(z.object({ name: z.string(), version: text })),
  phenotype_terms: texts,
  hpo_terms: z.array(HpoTermSchema),
  excluded_terms: texts,
  excluded_hpo_terms: z.array(HpoTermSchema),
  tumour_type: text,
  ...tumourReportFields,
  secondary: z.object({ consent: z.boolean().nullable(), gene_list: z.string() }),
  result: z.object({
    outcome: z.enum(OUTCOMES),
    headline: z.string(),
    conclusion: z.string(),
    conclusion_by: text.describe('Null while the conclusion is the generated one.'),
  }),
  findings: z.array(FindingSchema).describe('By section, and then the most severe first.'),
  left_out: z
    .array(LeftOutSchema)
    .describe('What was signed and is not printed. It is for the laboratory alone.'),
  failed_checks: z.array(WarningSchema),
  incomplete: z.array(WarningSchema).describe('Why it cannot be issued yet.'),
  methods: texts,
  limitations: texts,
  sources: z
    .array(z.object({ layer: z.string(), ...sourceRelease }))
    .describe('What the jobs were annotated with.'),
  uncovered_regions: z
    .array(UncoveredSchema)
    .nullable()
    .describe('Null, for unknown, unless the variants were called here from reads.'),
  gene_coverage: z
    .array(
      SampleCoverageSchema.extend({
        below_depth: belowDepth,
        genes: z.array(GeneCoverageSchema.extend({ exons_with_gaps: z.array(ExonCoverageSchema) })),
      }),
    )
    .nullable()
    .describe('Of the genes that were asked about or have a finding. Null where it was not measured.'),
  synthetic: z.boolean(),
  reviewers: texts,
  disclaimer: z.string(),
  job_ids: texts,
  created_at: z.string(),
  warnings: z.array(WarningSchema).describe('For the laboratory, and not to be printed.'),
});

const layout = z
  .looseObject({})
  .optional()
  .describe('The pages as text, in the shapes that the workbench draws.');

export const ReportSchema = content.extend({
  job_id: z.string(),
  sample_name: z.string(),
  sample_type: text,
  samples: texts.describe(
    "The pedigree's members, or the patient's samples. Findings give only their calls.",
  ),
  pedigree: PedigreeSchema.nullable(),
  reference: ReferenceSchema.nullable(),
  secondary_findings: z
    .object({ gene_list: z.string(), findings: z.array(FindingSchema) })
    .nullable()
    .describe('Null unless the case opts in. These are not in `findings`.'),
  layout,
}) satisfies z.ZodType<JobReport>;

const nextVersion = content.extend({
  version: z.int(),
  amends: text.describe('The `report_id` of the version before.'),
  changes: texts.describe('How it differs from that version.'),
  fingerprint: z.string().describe('Changes whenever anything that is printed does.'),
});

export const DraftSchema = nextVersion
  .extend({ layout })
  .meta({ id: 'DraftReport' }) satisfies z.ZodType<CaseDraft>;

const stamp = {
  report_id: z.string(),
  number: z.string().describe("The same for all versions of a case's report."),
  reason: text,
  issued_by: z.string(),
  issued_at: z.iso.datetime(),
};

export const IssuedReportSchema = nextVersion
  .extend({ ...stamp, format_version: z.int() })
  .meta({ id: 'IssuedReport' }) satisfies z.ZodType<IssuedReport>;

export const ReportVersionSchema = z
  .object({
    ...stamp,
    case_id: z.string(),
    version: z.int(),
    superseded_by: text.describe('The `report_id` of the next version.'),
    sha256: z.record(z.enum(REPORT_FORMATS), z.string()),
  })
  .meta({ id: 'ReportVersion' });

export const ReportListSchema = z.object({ reports: z.array(ReportVersionSchema) });

export const DraftEditsSchema = z.strictObject({
  conclusion: prose.optional().describe('Null brings back the generated text.'),
  interpretations: z.record(z.string().max(100), prose).optional().describe('By `finding_id`.'),
});

export const IssueRequestSchema = z.strictObject({
  reason: prose.optional().describe('Why it is amended. Required from version 2 on, and printed.'),
  fingerprint: z
    .string()
    .max(100)
    .optional()
    .describe('That of the draft that was read. If the draft has changed since, it is not issued.'),
});

export type Report = Omit<z.infer<typeof ReportSchema>, 'layout'> & { layout?: Layout };
export type DraftView = CaseDraft & { layout?: Layout };
export type ReportVersion = z.infer<typeof ReportVersionSchema>;
export type ReportList = z.infer<typeof ReportListSchema>;
