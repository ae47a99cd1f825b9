import type { Queryable } from '../database.js';
import type { Job } from '../jobs/job.js';
import { firstJobId } from '../jobs/lineage.js';

/** The job that the file first came with, and all its reanalyses before this one. */
export async function earlierAnalysesOf(database: Queryable, job: Job): Promise<string[]> {
  const first = firstJobId(job);
  if (first === job.id) return [];
  const { rows } = await database.query(
    `SELECT id FROM jobs WHERE account_id = $1 AND created_at <= $2 AND id <> $3
       AND (id = $4 OR (kind = 'reanalysis' AND details->'reanalysis'->>'first_job_id' = $4))`,
    [job.accountId, job.createdAt, job.id, first],
  );
  return rows.map((row) => row.id);
}
