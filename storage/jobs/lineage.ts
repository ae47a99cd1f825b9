import type { Job } from './job.js';

/** A reanalysis job's `details.reanalysis`. */
export interface Lineage {
  earlier_job_id: string;
  /** The job that the file first came with. */
  first_job_id: string;
}

export function lineageOf(job: Job): Lineage | null {
  return (job.details.reanalysis as Lineage | undefined) ?? null;
}

/** The same for a job and all its reanalyses. */
export function firstJobId(job: Job): string {
  return lineageOf(job)?.first_job_id ?? job.id;
}
