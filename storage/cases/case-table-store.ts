import type { Queryable } from '../database.js';

export const CASE_TABLES_PREFIX = 'case-tables';

export interface StoredCaseTable {
  /** A hash of all that it was made from. */
  recipe: string;
  /** The folder of blobs that holds it. */
  prefix: string;
  sha256: string;
}

/** Longer than any table takes to store, so that only one whose maker died is swept. */
const STORING_TIME = '1 hour';

/** Where each case's merged table is, and the blobs of those that are no longer wanted. */
export class CaseTableStore {
  constructor(private readonly database: Queryable) {}

  async find(caseId: string): Promise<StoredCaseTable | null> {
    const { rows } = await this.database.query<StoredCaseTable>(
      'SELECT recipe, prefix, sha256 FROM case_tables WHERE case_id = $1',
      [caseId],
    );
    return rows[0] ?? null;
  }

  async existing(prefixes: readonly string[]): Promise<Set<string>> {
    const text = 'SELECT prefix FROM case_tables WHERE prefix = ANY($1)';
    return new Set((await this.database.query(text, [prefixes])).rows.map(({ prefix }) => prefix));
  }

  /** Call before writing under the prefix, so that no crash leaves an orphan. */
  async expect(prefix: string): Promise<void> {
    await this.database.query(`INSERT INTO blob_sweeps VALUES ($1, now() + interval '${STORING_TIME}')`, [
      prefix,
    ]);
  }

  /** Keeps the table, unless the case has lost one of its jobs meanwhile. */
  async save(caseId: string, jobIds: string[], { recipe, prefix, sha256 }: StoredCaseTable): Promise<void> {
    await this.database.query(
      `WITH saved AS (
         INSERT INTO case_tables (case_id, recipe, prefix, sha256) SELECT id, $3, $4, $5 FROM cases
         WHERE id = $1 AND $2::text[] <@ array(SELECT job_id FROM case_jobs WHERE case_id = $1 FOR SHARE)
         ON CONFLICT (case_id) DO UPDATE SET recipe = $3, prefix = $4, sha256 = $5 RETURNING prefix),
       kept AS (DELETE FROM blob_sweeps WHERE prefix IN (SELECT prefix FROM saved))
       UPDATE blob_sweeps SET due_at = now() WHERE prefix = $4 AND NOT EXISTS (SELECT FROM saved)`,
      [caseId, jobIds, recipe, prefix, sha256],
    );
  }

  async forget(prefix: string): Promise<void> {
    await this.database.query('DELETE FROM case_tables WHERE prefix = $1', [prefix]);
  }

  /** Calls `remove` for each prefix that is due, and then forgets it. */
  async sweep(remove: (prefix: string) => Promise<void>): Promise<void> {
    const { rows } = await this.database.query(
      'SELECT prefix FROM blob_sweeps WHERE due_at <= now() LIMIT 100',
    );
    for (const { prefix } of rows) {
      await remove(prefix);
      await this.database.query('DELETE FROM blob_sweeps WHERE prefix = $1', [prefix]);
    }
  }
}
