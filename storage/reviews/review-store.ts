import { type Queryable, toJson } from '../database.js';
import type { Review } from './verdict.js';

const COLUMNS = `revision, status, reviewer, via, comment, changes, classification_before, classification, section,
  condition, reviewed_at`;

/** The history of each verdict. PostgreSQL refuses to alter an entry. */
export class ReviewStore {
  constructor(private readonly database: Queryable) {}

  async append(id: string, verdictId: string, review: Review): Promise<void> {
    const { revision, status, reviewer, via, comment, changes, section, condition, reviewed_at } = review;
    await this.database.query(
      `INSERT INTO reviews (id, verdict_id, ${COLUMNS}) VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)`,
      [
        ...[id, verdictId, revision, status, reviewer, via, comment, toJson(changes)],
        ...[review.classification_before, review.classification, section, condition, reviewed_at],
      ],
    );
  }

  async has(id: string): Promise<boolean> {
    return (await this.database.query('SELECT FROM reviews WHERE id = $1', [id])).rowCount === 1;
  }

  /** Oldest first. */
  async history(verdictId: string): Promise<Review[]> {
    const text = `SELECT ${COLUMNS} FROM reviews WHERE verdict_id = $1 ORDER BY revision`;
    return (await this.database.query<Review>(text, [verdictId])).rows;
  }

  /**
   * Puts a job's reviews in line, and holds off the deletion of the job and the case. A deletion locks in this same
   * order, which avoids a deadlock. False where either is gone.
   */
  async lockOwners(jobId: string | null, caseId: string | null): Promise<boolean> {
    const lock = async (text: string, id: string | null): Promise<boolean> =>
      id === null || (await this.database.query(text, [id])).rowCount === 1;
    return (
      (await lock('SELECT FROM cases WHERE id = $1 FOR KEY SHARE', caseId)) &&
      lock('SELECT FROM jobs WHERE id = $1 FOR NO KEY UPDATE', jobId)
    );
  }
}
