import { Problem } from '../../common/problem.js';
import type { AdvisedResult, ModelAttempt } from '../../genomics/classification/model/types.js';
import { RESULT_FORMAT_VERSION } from '../../genomics/classification/result.js';
import { AuditLog } from '../audit/audit-log.js';
import { type Queryable, toJson } from '../database.js';
import {
  type Classification,
  type ClassificationStatus,
  type Headline,
  headlineOf,
  type Outcome,
  outcomeColumns,
  type Owned,
  type ReviewStatus,
} from './classification.js';

export interface ListedClassification extends Pick<
  Classification,
  'id' | 'jobId' | 'caseId' | 'batchId' | 'createdAt'
> {
  headline: Headline;
  reviewStatus: ReviewStatus;
}

export interface ListFilter {
  jobId?: string;
  caseId?: string;
  batchId?: string;
  reviewStatus?: ReviewStatus;
  limit: number;
  after?: { createdAt: Date; id: string };
}

const IDENTITY =
  'id, job_id AS "jobId", case_id AS "caseId", batch_id AS "batchId", created_at AS "createdAt"';

export class ClassificationStore {
  constructor(private readonly database: Queryable) {}

  async create(fresh: Owned & Pick<Classification, 'request' | 'modelTask'>): Promise<void> {
    const { id, accountId, jobId, caseId, request, modelTask } = fresh;
    await this.database.query(
      `INSERT INTO classifications (id, account_id, job_id, case_id, status, request, model_task)
       VALUES ($1, $2, $3, $4, 'queued', $5, $6)`,
      [id, accountId, jobId, caseId, JSON.stringify(request), JSON.stringify(modelTask)],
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

  /** Call it in the transaction of the review. */
  async noteReview(
    id: string,
    status: ReviewStatus,
    request: Classification['request'],
    result: AdvisedResult,
  ): Promise<void> {
    await this.database.query(
      `UPDATE classifications SET review_status = $2, request = $3, result = $4, headline = $5,
         revision = revision + 1, refused_signal = NULL
       WHERE id = $1`,
      [id, status, ...[request, result, headlineOf(result)].map((value) => JSON.stringify(value))],
    );
  }

  /** A signal has no answer, so why it was refused is kept where its sender can read it. */
  async noteRefusedSignal(id: string, detail: string): Promise<void> {
    const { rows } = await this.database.query(
      'UPDATE classifications SET refused_signal = $2 WHERE id = $1 RETURNING account_id',
      [id, toJson({ at: new Date().toISOString(), detail })],
    );
    const action = 'classification.review_refused';
    for (const { account_id: accountId } of rows)
      await new AuditLog(this.database).record({ accountId, action, subject: id });
  }

  /** Completed ones, newest first. */
  async list(
    accountId: string,
    filter: ListFilter,
  ): Promise<{ listed: ListedClassification[]; total: number }> {
    const matching = `FROM classifications WHERE account_id = $1 AND status = 'completed'
      AND ($2::text IS NULL OR job_id = $2) AND ($3::text IS NULL OR batch_id = $3)
      AND ($4::text IS NULL OR review_status = $4)
      AND ($5::text IS NULL OR case_id = $5
        OR (case_id IS NULL AND job_id IN (SELECT job_id FROM case_jobs WHERE case_id = $5)))`;
    const values = [accountId, filter.jobId, filter.batchId, filter.reviewStatus, filter.caseId];
    const [page, count] = await Promise.all([
      this.database.query<ListedClassification>(
        `SELECT ${IDENTITY}, headline, review_status AS "reviewStatus" ${matching}
           AND ($6::timestamptz IS NULL OR (created_at, id) < ($6, $7))
         ORDER BY created_at DESC, id DESC LIMIT $8`,
        [...values, filter.after?.createdAt, filter.after?.id, filter.limit],
      ),
      this.database.query(`SELECT count(*) AS total ${matching}`, values),
    ]);
    return { listed: page.rows, total: count.rows[0].total };
  }

  /** With its reviews and its verdict. Its workflow is left to the reconciler. */
  async remove(id: string): Promise<void> {
    await this.database.query('DELETE FROM classifications WHERE id = $1', [id]);
  }

  /** Takes back a request that will get no answer, unless it has just got one. */
  async takeBack(id: string): Promise<boolean> {
    const text = `DELETE FROM classifications WHERE id = $1 AND status <> 'completed'`;
    return (await this.database.query(text, [id])).rowCount === 1;
  }
}
