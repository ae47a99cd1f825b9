import type { JobRef, JobState } from '../../common/job-state.js';
import type { ProblemData } from '../../common/problem.js';
import { type Queryable, toJson } from '../database.js';
import type { Job } from './job.js';
import { firstState } from './job-store.js';

const UNFINISHED = `status NOT IN ('completed', 'failed', 'cancelled')`;
const THIS_RUN = `id = $1 AND attempt = $2 AND ${UNFINISHED}`;

/** The copy of each workflow's state. A finished job changes only by a retry. */
export class JobStatusStore {
  constructor(private readonly database: Queryable) {}

  /** A state that arrives after a later one is dropped. */
  async save({ jobId, attempt }: JobRef, state: JobState, revision: number): Promise<void> {
    await this.database.query(
      `UPDATE jobs SET status = $3, state = $4, state_revision = $5, started_attempt = attempt, updated_at = now()
       WHERE ${THIS_RUN} AND state_revision < $5`,
      [jobId, attempt, state.status, toJson(state), revision],
    );
  }

  async saveStepProgress({ jobId, attempt }: JobRef, fraction: number): Promise<void> {
    await this.database.query(
      `UPDATE jobs SET step_progress = jsonb_build_object('step', state->>'step', 'fraction', $3::float) WHERE ${THIS_RUN}`,
      [jobId, attempt, fraction],
    );
  }

  /** Keeps the words of an error, which may quote the user's data and so stay out of the workflow's history. */
  async saveError({ jobId, attempt }: JobRef, error: ProblemData): Promise<void> {
    await this.database.query(`UPDATE jobs SET error = $3 WHERE ${THIS_RUN}`, [
      jobId,
      attempt,
      toJson(error),
    ]);
  }

  async markStarted({ jobId, attempt }: JobRef): Promise<void> {
    await this.database.query('UPDATE jobs SET started_attempt = $2 WHERE id = $1 AND started_attempt < $2', [
      jobId,
      attempt,
    ]);
  }

  /** Opens the next attempt of a failed or cancelled job. False if it is neither. */
  async reopen(job: Job): Promise<boolean> {
    const state = firstState(job);
    const { rowCount } = await this.database.query(
      `UPDATE jobs SET attempt = attempt + 1, status = $2, state = $3, state_revision = 0, step_progress = NULL,
         error = NULL, queued_at = now(), updated_at = now(), checked_at = now()
       WHERE id = $1 AND status IN ('failed', 'cancelled')`,
      [job.id, state.status, toJson(state)],
    );
    return rowCount === 1;
  }

  /**
   * The jobs that have not begun and may: those among the `limit` oldest unfinished ones of their account.
   * Each kind is counted apart, so that an upload never waits for slow downloads or hours of calling.
   */
  async admissible(limit: number, sameAccountAsJob?: string): Promise<string[]> {
    const { rows } = await this.database.query(
      `SELECT id FROM (
         SELECT id, state->>'step' AS step,
           row_number() OVER (PARTITION BY account_id, kind ORDER BY queued_at, id) AS place
         FROM jobs WHERE ${UNFINISHED} AND status <> 'paused'
           AND ($2::text IS NULL OR account_id = (SELECT account_id FROM jobs WHERE id = $2))
       ) AS ranked WHERE place <= $1 AND step IS NULL`,
      [limit, sameAccountAsJob],
    );
    return rows.map(({ id }) => id);
  }

  /** Unfinished jobs that nobody has compared with Temporal lately. Each is handed to one caller. */
  async takeForChecking(limit: number): Promise<string[]> {
    const { rows } = await this.database.query(
      `UPDATE jobs SET checked_at = now() WHERE id IN (
         SELECT id FROM jobs WHERE ${UNFINISHED}
           AND checked_at < now() - CASE WHEN started_attempt < attempt THEN interval '3 seconds' ELSE interval '10 seconds' END
         ORDER BY started_attempt < attempt DESC, checked_at LIMIT $1 FOR UPDATE SKIP LOCKED
       ) RETURNING id`,
      [limit],
    );
    return rows.map(({ id }) => id);
  }
}
