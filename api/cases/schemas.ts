import { z } from 'zod';
import { ASSEMBLIES } from '../../common/assembly.js';
import { classificationRequestSchema } from '../../genomics/classification/request.js';
import { LARGEST_FAMILY } from '../../genomics/inheritance/pedigree.js';
import { CHECK_VERDICTS, RELATEDNESS_CHECKS } from '../../genomics/inheritance/relatedness.js';
import { CASE_STATUSES, CASE_TYPES, SAMPLE_ROLES } from '../../storage/cases/case.js';
import { JobSchema, WarningSchema } from '../jobs/schemas.js';

const MOST_EXCLUDED_TERMS = 500;
/** The human genome has about 35, so more is a figure in other units or of other sequence. */
const MOST_CODING_MB = 50;

const name = z.string().trim().min(1).max(255);
const text = z.string().nullable();
const sex = z.enum(['female', 'male']);

export const CaseParams = z.object({ id: z.string().max(100).describe("The case's id.") });
export const HpoTermSchema = z.object({ id: z.string(), name: z.string() });
export const geneNames = z.array(z.string().trim().min(1).max(100)).max(10_000);
export const phenotypeTerms = classificationRequestSchema.shape.phenotype_terms.unwrap();
export const excludedTerms = z.array(phenotypeTerms.element).max(MOST_EXCLUDED_TERMS);

const PersonSchema = z.object({
  id: name.describe('Local to the case.'),
  patient_id: name.nullable().describe("The laboratory's own, which names the same person in every case."),
  proband: z.boolean().describe('The first person is the proband unless another is marked.'),
  sex: sex.nullable(),
  affected: z.boolean().nullable().describe('Null for unknown.'),
  mother: name.nullable().describe("A person's id."),
  father: name.nullable(),
  phenotype_terms: phenotypeTerms.describe('HPO ids, names or synonyms of the features that were observed.'),
  excluded_terms: excludedTerms.describe('Those that were looked for and are absent.'),
  sample_names: z.array(name).max(20).describe('Further names by which samples are linked to this person.'),
});

const DetailsSchema = z.object({
  name,
  type: z.enum(CASE_TYPES).describe('Default: germline.'),
  indication: z
    .string()
    .trim()
    .max(2000)
    .nullable()
    .describe('The reason for the test, as the report prints it.'),
  indication_genes: geneNames.describe(
    'The genes that the test was ordered for. A finding in one is never secondary.',
  ),
  panels: z
    .array(name)
    .max(20)
    .describe(
      'Saved gene panels. Their genes join `indication_genes`, and the report prints their versions.',
    ),
  secondary_findings: z.boolean().nullable().describe("The patient's choice. Null until it is recorded."),
  parentage_confirmed: z.boolean().describe('Both parents were confirmed by a test of identity.'),
  tumour_type: z.string().trim().min(1).max(500).nullable(),
  tested_coding_mb: z
    .number()
    .positive()
    .max(MOST_CODING_MB)
    .nullable()
    .describe("The megabases of coding sequence that the tumour's assay covers, for the mutational burden."),
  assignee: name.nullable().describe('Who is working on the case.'),
});

const CaseFields = z.strictObject({
  ...DetailsSchema.partial().shape,
  people: z
    .array(z.strictObject({ ...PersonSchema.partial().shape, id: PersonSchema.shape.id }))
    .min(1)
    .max(LARGEST_FAMILY)
    .optional(),
  ped: z
    .string()
    .optional()
    .describe('The text of a PED file. It sets the family, and keeps what else is known of each person.'),
  proband: name.optional().describe('With `ped`. Default: the first affected child.'),
});

export const NewCase = CaseFields.extend({
  phenopacket: z
    .record(z.string(), z.unknown())
    .optional()
    .describe('A GA4GH Phenopacket or Family, version 2.'),
});

export const CaseChanges = CaseFields.extend({
  revision: z.int().optional().describe('The revision that you read. A stale one is refused with 409.'),
  status: z.enum(CASE_STATUSES).optional(),
});

export const JobLinkRequest = z.strictObject({
  job_id: z.string().max(100),
  samples: z
    .record(
      z.string().max(255),
      z.union([name, z.strictObject({ person: name, role: z.enum(SAMPLE_ROLES).nullish() })]),
    )
    .optional()
    .describe("For each sample of the job, a person's id. Default: link the samples whose names agree."),
});

const SummarySchema = DetailsSchema.pick({
  name: true,
  type: true,
  assignee: true,
  tumour_type: true,
}).extend({
  case_id: z.string(),
  revision: z.int(),
  status: z.enum(CASE_STATUSES),
  proband: PersonSchema.pick({ id: true, patient_id: true }),
  job_count: z.int(),
  days_open: z.int().describe('Whole days, until the case was reported or closed.'),
  created_at: z.string(),
  updated_at: z.string(),
  closed_at: text,
});

export const CheckSchema = z.object({
  check: z.enum([...RELATEDNESS_CHECKS, 'sex', 'contamination']),
  people: z.array(z.string()).describe('A child comes last.'),
  verdict: z.enum(CHECK_VERDICTS),
  sites: z.int(),
  conflicts: z.int().nullable(),
  warning: WarningSchema.nullable(),
});

export const CaseSchema = SummarySchema.extend({
  ...DetailsSchema.shape,
  people: z.array(
    PersonSchema.extend({
      hpo_terms: z.array(HpoTermSchema).describe('What the terms were understood to mean.'),
      excluded_hpo_terms: z.array(HpoTermSchema),
    }),
  ),
  assembly: z.enum(ASSEMBLIES).nullable(),
  jobs: z.array(
    JobSchema.pick({ job_id: true, sample_name: true, status: true, kind: true, created_at: true }).extend({
      current: z
        .boolean()
        .describe('Its variants are those of the case. False once a reanalysis replaces it.'),
      samples: z.array(z.object({ sample: text, person: z.string(), role: z.enum(SAMPLE_ROLES).nullable() })),
    }),
  ),
  checks: z.array(CheckSchema),
  warnings: z.array(WarningSchema).describe('Failed checks, and words that were not understood.'),
}).meta({ id: 'Case' });

export const CasePageSchema = z.object({ cases: z.array(SummarySchema), next_cursor: text });

export type CaseView = z.infer<typeof CaseSchema>;
export type CaseSummary = z.infer<typeof SummarySchema>;
export type CasePage = z.infer<typeof CasePageSchema>;
export type NewCaseBody = z.input<typeof NewCase>;
export type CaseChangesBody = z.input<typeof CaseChanges>;
export type JobLinkBody = z.input<typeof JobLinkRequest>;
