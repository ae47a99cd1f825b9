import type { Queryable } from '../database.js';

/** How long after its last sign of life an upload, or a deleted job's activity, may still write. */
export const SWEEP_DELAY_SECONDS = 60;

const DUE_LATER = `now() + interval '${SWEEP_DELAY_SECONDS} seconds'`;

/** Remembers job ids whose blobs must go, so that no crash leaves an orphan. */
export class SweepStore {
  constructor(private readonly database: Queryable) {}

  /** Called before an upload's first byte is stored. */
  async schedule(jobId: string): Promise<void> {
    await this.database.query(`INSERT INTO job_sweeps VALUES ($1, ${DUE_LATER}) ON CONFLICT DO NOTHING`, [
      jobId,
    ]);
  }

  async postpone(jobId: string): Promise<void> {
    await this.database.query(
      `UPDATE job_sweeps SET due_at = ${DUE_LATER} WHERE job_id = $1 AND due_at > now()`,
      [jobId],
    );
  }

  /** Schedules the sweep, and keeps it from falling due while `work` runs. */
  async holdOff<Result>(jobId: string, work: () => Promise<Result>): Promise<Result> {
    await this.schedule(jobId);
    const renewal = setInterval(() => this.postpone(jobId).catch(() => {}), (SWEEP_DELAY_SECONDS * 1000) / 4);
    return work().finally(() => clearInterval(renewal));
  }

  /** Deletes a job's rows and schedules the rest, in one statement. */
  async deleteJob(jobId: string): Promise<void> {
    await this.database.query(
      `WITH deleted AS (DELETE FROM jobs WHERE id = $1 RETURNING id)
       INSERT INTO job_sweeps SELECT id, ${DUE_LATER} FROM deleted ON CONFLICT DO NOTHING`,
      [jobId],
    );
  }

  /** For the transaction that makes the job. False if there was no sweep, or it is due and so may have begun. */
  async callOff(connection: Queryable, jobId: string): Promise<boolean> {
    const { rowCount } = await connection.query(
      'DELETE FROM job_sweeps WHERE job_id = $1 AND due_at > clock_timestamp()',
      [jobId],
    );
    return rowCount === 1;
  }

  /** Waits for a transaction that is calling the sweep off. */
  async isScheduled(jobId: string): Promise<boolean> {
    return (
      (await this.database.query('SELECT FROM job_sweeps WHERE job_id = $1 FOR UPDATE', [jobId])).rowCount ===
      1
    );
  }

  async due(): Promise<string[]> {
    const { rows } = await this.database.query(
      `SELECT job_id FROM job_sweeps WHERE due_at < now() - interval '5 seconds' LIMIT 100 FOR UPDATE SKIP LOCKED`,
    );
    return rows.map((row) => row.job_id);
  }

  async finish(jobId: string): Promise<void> {
    await this.database.query('DELETE FROM job_sweeps WHERE job_id = $1', [jobId]);
  }
}
