import { type Queryable, toJson } from '../database.js';
import type { Interpretation } from '../reviews/verdict.js';

/** What a reviewer wrote for a case's report as a whole. */
export class DraftStore {
  constructor(private readonly database: Queryable) {}

  async conclusion(caseId: string): Promise<Interpretation | null> {
    const { rows } = await this.database.query('SELECT conclusion FROM report_drafts WHERE case_id = $1', [
      caseId,
    ]);
    return rows[0]?.conclusion ?? null;
  }

  async setConclusion(caseId: string, conclusion: Interpretation | null): Promise<void> {
    await (conclusion === null
      ? this.database.query('DELETE FROM report_drafts WHERE case_id = $1', [caseId])
      : this.database.query(
          'INSERT INTO report_drafts VALUES ($1, $2) ON CONFLICT (case_id) DO UPDATE SET conclusion = $2',
          [caseId, toJson(conclusion)],
        ));
  }
}
