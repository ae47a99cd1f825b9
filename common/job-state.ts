export const JOB_STATUSES = [
  'upload_pending',
  'queued',
  'running',
  'paused',
  'completed',
  'failed',
  'cancelled',
] as const;
export const STEP_STATUSES = ['pending', 'running', 'completed', 'failed', 'cancelled'] as const;

export type JobStatus = (typeof JOB_STATUSES)[number];

export interface StepState {
  name: string;
  status: (typeof STEP_STATUSES)[number];
  /** From 0 to 1. */
  progress: number;
  started_at: string | null;
  finished_at: string | null;
}

/** What the `status` query answers, and what the workflow copies to PostgreSQL. */
export interface JobState {
  job_id: string;
  status: JobStatus;
  step: string | null;
  progress: number;
  steps: StepState[];
  /** A pause was asked for, and takes effect when the running work is done. */
  pause_requested: boolean;
  error_code: string | null;
}

/** Names one run of a job. A retry is a new attempt, and an older attempt can no longer change the job. */
export interface JobRef {
  jobId: string;
  attempt: number;
}

/** A job workflow's argument: ids and counts only. Its activities read the rest from PostgreSQL. */
export interface JobStart extends JobRef {
  firstStatus: 'upload_pending' | 'queued';
  /** The positions, among the job's inputs, of those to download. */
  downloads: number[];
  annotates: boolean;
  /** Absent from the histories of the first release, which so replay without that step. */
  callsStructural?: boolean;
  hasWebhook: boolean;
  /** How many shards, samples or regions may be on a task queue at once. */
  parallelism: number;
  /** Absent from the histories of the first release, whose jobs keep to one history. */
  shardsPerHistory?: number;
  /** Whether the namespace has our search attributes. */
  searchable: boolean;
}

export function isFinished(status: JobStatus): boolean {
  return status === 'completed' || status === 'failed' || status === 'cancelled';
}

export function overallProgress(steps: StepState[]): number {
  const done = steps.reduce((sum, step) => sum + step.progress, 0);
  return steps.length === 0 ? 0 : Math.floor((1000 * done) / steps.length) / 1000;
}
