import type { Queryable } from '../database.js';

const CHECK_EVERY = '10 seconds';
const FAILURES_KEPT_FOR = '24 hours';
const MOST_A_ROUND = 50;

/** What the reconciler has to do for classifications. */
export class ChoreStore {
  constructor(private readonly database: Queryable) {}

  takeUnfinishedClassifications(): Promise<string[]> {
    return this.takeForChecking('classifications', `status IN ('queued', 'running') AND batch_id IS NULL`);
  }

  takeUnfinishedBatches(): Promise<string[]> {
    return this.takeForChecking('classification_batches', 'done < total');
  }

  /** A request that failed is kept only for whoever is still to ask how it went. */
  async forgetOldFailures(): Promise<void> {
    await this.database.query(
      `DELETE FROM classifications
       WHERE status = 'failed' AND batch_id IS NULL AND checked_at < now() - interval '${FAILURES_KEPT_FOR}'`,
    );
  }

  async workflowsToErase(): Promise<string[]> {
    const { rows } = await this.database.query(
      `SELECT workflow_id FROM workflow_sweeps LIMIT ${MOST_A_ROUND}`,
    );
    return rows.map((row) => row.workflow_id);
  }

  async markErased(workflowId: string): Promise<void> {
    await this.database.query('DELETE FROM workflow_sweeps WHERE workflow_id = $1', [workflowId]);
  }

  private async takeForChecking(table: string, unfinished: string): Promise<string[]> {
    const { rows } = await this.database.query(
      `UPDATE ${table} SET checked_at = now() WHERE id IN (
         SELECT id FROM ${table} WHERE ${unfinished} AND checked_at < now() - interval '${CHECK_EVERY}'
         ORDER BY checked_at LIMIT ${MOST_A_ROUND} FOR UPDATE SKIP LOCKED)
       RETURNING id`,
    );
    return rows.map((row) => row.id);
  }
}
