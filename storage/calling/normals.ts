import type { Sex } from '../../genomics/calling/assay.js';
import type { CallingRequest } from '../../genomics/calling/request.js';
import type { Database } from '../database.js';
import type { Job, JobFile } from '../jobs/job.js';
import type { JobStore } from '../jobs/job-store.js';
import { depthTableOf } from './depth-tables.js';

export interface Normal {
  jobId: string;
  sex: Sex | null;
  /** Its depth in each bin. */
  table: JobFile;
}

export const MAX_NORMAL_JOBS = 100;
const MAX_NORMALS = 30;

/** A job with one of these has depths that say little about others'. */
const UNFIT = ['no_coverage', 'low_coverage', 'contamination', 'sex_mismatch', 'high_duplicate_rate'];

/**
 * The newest samples of the account that can be a job's normals: no tumours, the same bins and sequencer, and not
 * the same reads twice or the job's own. They come from the jobs that it names, or else from all that passed QC.
 */
export async function findNormals(
  { database, jobs }: { database: Database; jobs: JobStore },
  job: Job,
  binsId: string,
): Promise<Normal[]> {
  const { sequencer_type, normal_jobs: named = null } = job.details.calling as CallingRequest;
  const { rows } = await database.query<{ id: string }>(
    `SELECT id FROM jobs
     WHERE account_id = $1 AND kind = 'calling' AND status = 'completed' AND options->>'assembly' = $2
       AND details->'calling'->>'bins_id' = $3 AND details->'calling'->>'sequencer_type' = $4
       AND ($5::text[] IS NULL OR id::text = ANY($5))
     ORDER BY created_at DESC LIMIT $6`,
    [job.accountId, job.options.assembly, binsId, sequencer_type, named, MAX_NORMAL_JOBS],
  );
  const readsOf = ({ files }: Job, label: string): string[] =>
    files.filter(({ kind, sample }) => kind === 'original' && sample === label).map(({ sha256 }) => sha256);
  const seen = new Set(job.samples.flatMap(({ name }) => readsOf(job, name)));
  const normals: Normal[] = [];
  for (const { id } of rows) {
    const earlier = await jobs.find(id);
    if (!earlier || (named === null && earlier.warnings.calling?.some(({ code }) => UNFIT.includes(code))))
      continue;
    for (const { name, role, sex } of earlier.samples) {
      const [table, reads] = [depthTableOf(earlier.files, name, 'bins'), readsOf(earlier, name)];
      if (!table || role === 'tumor' || reads.some((digest) => seen.has(digest))) continue;
      for (const digest of reads) seen.add(digest);
      if (normals.push({ jobId: id, sex: sex as Sex | null, table }) === MAX_NORMALS) return normals;
    }
  }
  return normals;
}
