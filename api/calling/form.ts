import { z } from 'zod';
import { ASSEMBLIES } from '../../common/assembly.js';
import {
  DATA_TYPES,
  PIPELINE_TYPES,
  READ_LAYOUTS,
  RELATIONSHIPS,
  SAMPLE_ROLES,
  SEQUENCER_TYPES,
  SEXES,
} from '../../genomics/calling/assay.js';
import { MAX_LANES } from '../../genomics/calling/request.js';
import { MAX_NORMAL_JOBS } from '../../storage/calling/normals.js';
import { parseJson, textBoolean, textInteger, validate } from '../http/validation.js';
import { caseIdField, webhookUrlField } from '../jobs/submit.js';

export const MAX_SAMPLES = 16;
const MAX_METADATA_DEPTH = 4;

export function commaSeparated(most: number): z.ZodType<string[], string> {
  return z
    .string()
    .transform((text) => [...new Set(text.split(/[\s,]+/).filter(Boolean))])
    .pipe(z.array(z.string().max(100)).min(1).max(most));
}

export const CallingForm = z.strictObject({
  pipeline_type: z.enum(PIPELINE_TYPES),
  sequencer_type: z.enum(SEQUENCER_TYPES),
  data_type: z.enum(DATA_TYPES),
  read_layout: z.enum(READ_LAYOUTS).describe('`pacbio` and `ont` reads are `single`.'),
  sample_count: textInteger(1, MAX_SAMPLES).describe('The length of `samples_metadata`.'),
  sample_name: z.string().trim().min(1).max(255).describe("The job's display name."),
  assembly: z.enum(ASSEMBLIES),
  samples_metadata: z
    .string()
    .describe(
      'A JSON array with an entry for each sample: `index` (from 1), `label` and `inputMode` (`file` or `url`); ' +
        'for germline `relationship` and optionally `sex`; for somatic `sampleRole`; with `url`, `r1Url` and, for paired reads, `r2Url`, ' +
        'or `alignmentUrl` for a BAM or CRAM. Each of the three is a URL, or a list with one for each lane.',
    ),
  snv_annotation: textBoolean.optional().describe('Annotate the calls. Default: false.'),
  sv_calling: textBoolean
    .optional()
    .describe('Also call structural and copy-number variants. Default: false.'),
  sv_annotation: textBoolean.optional().describe('Annotate and rank them. Default: false.'),
  normal_jobs: commaSeparated(MAX_NORMAL_JOBS)
    .optional()
    .describe(
      "Comma-separated ids of the jobs that make an exome's panel of normals. Default: the account's newest with the same targets.",
    ),
  enable_pathogenicity_scoring: textBoolean
    .optional()
    .describe('Add pathogenicity scores. Needs `snv_annotation`. Default: false.'),
  split_by_sample: textBoolean.optional().describe('Also store one VCF for each sample. Default: false.'),
  sample_type: z.string().max(255).optional().describe('Free text, kept with the job.'),
  notes: z.string().max(100_000).optional().describe('Free text, kept with the job.'),
  webhook_url: webhookUrlField,
  case_id: caseIdField,
});

/** Forms fill what was left alone with null or an empty text. */
function optional<Value>(schema: z.ZodType<Value>): z.ZodType<Value | null> {
  return z.preprocess((value) => (value === '' || value === undefined ? null : value), schema.nullable());
}

const laneUrls = optional(
  z.preprocess((urls) => [urls].flat(), z.array(z.string().max(8192)).min(1).max(MAX_LANES)),
);

const SampleEntry = z.strictObject({
  index: textInteger(1, MAX_SAMPLES),
  label: z
    .string()
    .trim()
    .min(1)
    .max(100)
    .regex(/^[^\p{Cc}\p{Cs}]*$/u, 'must not contain a tab, a line break or another control character'),
  inputMode: z.enum(['file', 'url']),
  relationship: optional(z.enum(RELATIONSHIPS)),
  sex: optional(z.enum(SEXES)),
  sampleRole: optional(z.enum(SAMPLE_ROLES)),
  r1Url: laneUrls,
  r2Url: laneUrls,
  alignmentUrl: laneUrls,
});

export type CallingForm = z.output<typeof CallingForm>;
export type SampleEntry = z.output<typeof SampleEntry>;

export function entryField(position: number, key: keyof SampleEntry): string {
  return `samples_metadata[${position}].${key}`;
}

export function parseSampleEntries(text: string): SampleEntry[] {
  const field = 'samples_metadata';
  const metadata = z.object({ [field]: z.array(z.unknown()).max(MAX_SAMPLES).pipe(z.array(SampleEntry)) });
  return validate(metadata, { [field]: parseJson(text, field, MAX_METADATA_DEPTH) }, field)[field];
}
