import { z } from 'zod';
import { ASSEMBLIES } from '../../common/assembly.js';
import { JOB_STATUSES, STEP_STATUSES } from '../../common/job-state.js';
import { FILE_KINDS, JOB_KINDS } from '../../storage/jobs/job.js';
import { ProblemSchema } from '../http/problems.js';

const share = z.number().min(0).max(1).describe('From 0 to 1.');
const byReason = z.record(z.string(), z.int());

export const JobParams = z.object({ id: z.string().max(100).describe('The `job_id`.') });

export const WarningSchema = z
  .object({ code: z.string(), message: z.string(), count: z.int().optional(), line: z.int().optional() })
  .meta({ id: 'Warning' });

export const ReferenceSchema = z
  .object({
    id: z.string(),
    assembly: z.enum(ASSEMBLIES),
    synthetic: z.boolean().describe('The made-up demo genome.'),
    partial: z.boolean().describe('Much of the assembly has no sequence in this bundle.'),
    profile: z.string().nullable(),
    created_at: z.string(),
    layers: z.record(
      z.string(),
      z.object({
        version: z.int(),
        sources: z.array(z.looseObject({ name: z.string(), release: z.string().nullable() })),
      }),
    ),
    not_installed: z.array(z.string()),
  })
  .meta({ id: 'Reference' });

export const AcceptedJobSchema = z
  .object({ job_id: z.string(), status: z.enum(JOB_STATUSES), message: z.string() })
  .meta({ id: 'AcceptedJob' });

export const JobSchema = z
  .object({
    job_id: z.string(),
    kind: z.enum(JOB_KINDS),
    status: z.enum(JOB_STATUSES),
    step: z.string().nullable(),
    progress: share,
    steps: z.array(
      z.object({
        name: z.string(),
        status: z.enum(STEP_STATUSES),
        progress: share,
        started_at: z.iso.datetime().nullable(),
        finished_at: z.iso.datetime().nullable(),
      }),
    ),
    pause_requested: z.boolean().describe('The job pauses when the work in hand is done.'),
    attempt: z.int(),
    sample_name: z.string(),
    assembly: z.enum(ASSEMBLIES),
    sample_type: z.string().nullable(),
    notes: z.string().nullable(),
    split_by_sample: z.boolean(),
    snv_annotation: z.boolean(),
    enable_pathogenicity_scoring: z.boolean(),
    sv_annotation: z.boolean(),
    samples: z.array(
      z.object({
        name: z.string(),
        relationship: z.string().nullable(),
        sex: z.string().nullable(),
        role: z.string().nullable(),
      }),
    ),
    files: z.array(
      z.object({
        name: z.string(),
        kind: z.enum(FILE_KINDS),
        sample: z.string().nullable(),
        bytes: z.int(),
        sha256: z.string(),
      }),
    ),
    counts: z
      .looseObject({
        records: z.int(),
        annotated: z.int(),
        passed_through: z.int(),
        rejected: z.int(),
        passed_through_reasons: byReason,
        rejected_reasons: byReason,
      })
      .nullable()
      .describe(
        '`records` = `annotated` + `passed_through` + `rejected`. Null until the results are stored.',
      ),
    warnings: z.array(WarningSchema),
    error: ProblemSchema.nullable(),
    reference: ReferenceSchema.nullable(),
    details: z
      .record(z.string(), z.unknown())
      .describe('By topic, such as `input` (the columns of a table that were used).'),
    created_at: z.iso.datetime(),
    updated_at: z.iso.datetime(),
  })
  .meta({ id: 'Job' });

export const JobPageSchema = z.object({
  jobs: z.array(JobSchema),
  total: z.int(),
  next_cursor: z.string().nullable(),
});

export type AcceptedJob = z.infer<typeof AcceptedJobSchema>;
export type JobView = z.infer<typeof JobSchema>;
export type JobPage = z.infer<typeof JobPageSchema>;
