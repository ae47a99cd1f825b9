import { Problem } from '../../common/problem.js';
import type { ModelAttempt } from '../../genomics/classification/model/types.js';
import { RESULT_FORMAT_VERSION } from '../../genomics/classification/result.js';
import { type Queryable, toJson } from '../database.js';
import {
  type Classification,
  type ClassificationStatus,
  type Headline,
  type Outcome,
  outcomeColumns,
  type Owned,
  type ReviewStatus,
} from './classification.js';

export interface ListedClassification extends Pick<Classification, 'id' | 'jobId' | 'batchId' | 'createdAt'> {
  headline: Headline;
  reviewStatus: ReviewStatus;
}

export interface ListFilter {
  jobId?: string;
  batchId?: string;
  reviewStatus?: ReviewStatus;
  limit: number;
  after?: { createdAt: Date; id: string };
}

const IDENTITY = 'id, job_id AS "jobId", batch_id AS "batchId", created_at AS "createdAt"';
const UNFINISHED = `status IN ('queued', 'running')`;

export class ClassificationStore {
  constructor(private readonly database: Queryable) {}

  async create(fresh: Owned & Pick<Classification, 'request' | 'modelTask'>): Promise<void> {
    const { id, accountId, jobId, request, modelTask } = fresh;
    await this.database.query(
      `INSERT INTO classifications (id, account_id, job_id, status, request, model_task)
       VALUES ($1, $2, $3, 'queued', $4, $5)`,
      [id, accountId, jobId, JSON.stringify(request), JSON.stringify(modelTask)],
    );
  }

  async find(id: string, { lock = false } = {}): Promise<Classification | null> {
    const { rows } = await this.database.query<Classification>(
      `SELECT ${IDENTITY}, account_id AS "accountId", status, request, model_task AS "modelTask",
         model_attempts AS "modelAttempts", result, error, revision, refused_signal AS "refusedSignal"
       FROM classifications WHERE id = $1 ${lock ? 'FOR UPDATE' : ''}`,
      [id],
    );
    if ((rows[0]?.result?.format_version ?? 0) > RESULT_FORMAT_VERSION)
      throw new Problem('conflict', 'A newer Varloom made this classification. Upgrade to read it.');
    return rows[0] ?? null;
  }

  async isUnfinished(id: string): Promise<boolean> {
    const text = `SELECT FROM classifications WHERE id = $1 AND ${UNFINISHED}`;
    return (await this.database.query(text, [id])).rowCount === 1;
  }

  /** Does nothing unless it is still at `from`, so that a step that runs twice cannot undo a review. */
  async advance(
    id: string,
    from: ClassificationStatus,
    to: ClassificationStatus,
    outcome: Outcome,
  ): Promise<void> {
    await this.database.query(
      `UPDATE classifications SET status = $3, result = $4, headline = $5, error = $6, model_attempts = '[]'
       WHERE id = $1 AND status = $2`,
      [id, from, to, ...outcomeColumns(outcome)],
    );
  }

  /** Attempts gather here until the result takes them over. */
  async addModelAttempt(id: string, attempt: ModelAttempt): Promise<void> {
    await this.database.query(
      `UPDATE classifications SET model_attempts = model_attempts || $2::jsonb WHERE id = $1 AND status = 'running'`,
      [id, toJson([attempt])],
    );
  }

  /** Completed ones, newest first. */
  async list(
    accountId: string,
    filter: ListFilter,
  ): Promise<{ listed: ListedClassification[]; total: number }> {
    const matching = `FROM classifications WHERE account_id = $1 AND status = 'completed'
      AND ($2::text IS NULL OR job_id = $2) AND ($3::text IS NULL OR batch_id = $3)
      AND ($4::text IS NULL OR review_status = $4)`;
    const values = [accountId, filter.jobId, filter.batchId, filter.reviewStatus];
    const [page, count] = await Promise.all([
      this.database.query<ListedClassification>(
        `SELECT ${IDENTITY}, headline, review_status AS "reviewStatus" ${matching}
           AND ($5::timestamptz IS NULL OR (created_at, id) < ($5, $6))
         ORDER BY created_at DESC, id DESC LIMIT $7`,
        [...values, filter.after?.createdAt, filter.after?.id, filter.limit],
      ),
      this.database.query(`SELECT count(*) AS total ${matching}`, values),
    ]);
    return { listed: page.rows, total: count.rows[0].total };
  }

  /** With its reviews and its verdict. Its workflow is left to the reconciler. */
  async remove(id: string): Promise<void> {
    await this.database.query(
      `WITH deleted AS (DELETE FROM classifications WHERE id = $1 RETURNING id)
       DELETE FROM verdicts WHERE classification_id IN (SELECT id FROM deleted)`,
      [id],
    );
  }

  /** Takes back a request that will get no answer, unless it has just got one. */
  async withdraw(id: string): Promise<boolean> {
    const text = `DELETE FROM classifications WHERE id = $1 AND status <> 'completed'`;
    return (await this.database.query(text, [id])).rowCount === 1;
  }
}
