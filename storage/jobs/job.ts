import type { Assembly } from '../../common/assembly.js';
import type { JobState, JobStatus } from '../../common/job-state.js';
import type { ProblemData } from '../../common/problem.js';
import type { Warning } from '../../common/warning.js';

export const JOB_KINDS = ['upload', 'cloud_url', 'calling', 'reanalysis'] as const;
export const FILE_KINDS = ['original', 'vcf', 'index', 'parquet', 'alignment', 'qc'] as const;

export type JobKind = (typeof JOB_KINDS)[number];

/** What the user asked for, under the API's names. */
export interface JobOptions {
  sample_name: string;
  assembly: Assembly;
  sample_type: string | null;
  notes: string | null;
  split_by_sample: boolean;
  snv_annotation: boolean;
  enable_pathogenicity_scoring: boolean;
  sv_annotation: boolean;
}

export interface JobInput {
  /** The request's field, such as `file` or `sample_1_r1`. It also names the blob. */
  field: string;
  /** The name under which the original is listed. */
  name: string;
  sample?: string;
  /** Where to download it. It may hold a signature, so it is never shown or logged. */
  url?: string;
}

export interface JobFile {
  name: string;
  kind: (typeof FILE_KINDS)[number];
  sample: string | null;
  bytes: number;
  sha256: string;
  blobKey: string;
}

export interface Sample {
  /** The name of its column in the VCF. */
  name: string;
  relationship: string | null;
  sex: string | null;
  role: string | null;
}

export interface Job {
  id: string;
  accountId: string;
  accountName: string;
  kind: JobKind;
  options: JobOptions;
  inputs: JobInput[];
  webhookUrl: string | null;
  /** The bundle that was current when the job was accepted; null if it needs none. */
  bundleId: string | null;
  reference: Record<string, unknown> | null;
  attempt: number;
  startedAttempt: number;
  status: JobStatus;
  state: JobState;
  /** How far the running activity says it is, between two states. */
  stepProgress: { step: string; fraction: number } | null;
  counts: Record<string, unknown> | null;
  /** By the step that gave them, so that a repeated step replaces its own. */
  warnings: Record<string, Warning[]>;
  /** Facts by topic that belong to one kind of job, such as `calling` or `table`. Shown to the user. */
  details: Record<string, unknown>;
  error: ProblemData | null;
  samples: Sample[];
  files: JobFile[];
  createdAt: Date;
  updatedAt: Date;
}

export const JOBS_PREFIX = 'jobs';

/** Layout 1 of a job's blobs. Every stored file's key is also in the database, so a later layout can differ. */
export const jobKeys = {
  all: (jobId: string): string => `${JOBS_PREFIX}/${jobId}`,
  input: (jobId: string, field: string): string => `${JOBS_PREFIX}/${jobId}/inputs/${field}`,
  result: (jobId: string, name: string): string => `${JOBS_PREFIX}/${jobId}/results/${name}`,
  /** What steps hand to each other. Kept after a failure for the retry, and otherwise removed at the end. */
  work: (jobId: string, ...path: string[]): string => [`${JOBS_PREFIX}/${jobId}/work`, ...path].join('/'),
};

/** The result for all samples, once there is one. */
export function mainFile(job: Job, kind: 'vcf' | 'parquet'): JobFile | undefined {
  return job.files.find((file) => file.kind === kind && file.sample === null);
}
