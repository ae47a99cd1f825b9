import { Problem } from '../../common/problem.js';
import { combine } from '../../genomics/classification/combine.js';
import type { AdvisedResult } from '../../genomics/classification/model/types.js';
import type { ReviewerChange } from '../../genomics/classification/result.js';
import { AuditLog } from '../audit/audit-log.js';
import { type Database, inTransaction, type Queryable, toJson } from '../database.js';
import { VerdictStore } from '../workbench/verdict-store.js';
import { type CompletedClassification, headlineOf, isCompleted } from './classification.js';
import { ClassificationStore } from './classification-store.js';
import type { ReviewRequest } from './review-request.js';

/** One verdict in a classification's history, under the API's names. */
export interface Review {
  revision: number;
  status: 'approved' | 'overridden';
  reviewer: string;
  via: 'http' | 'signal';
  comment: string | null;
  changes: ReviewerChange[];
  classification_before: string;
  classification: string;
  reviewed_at: Date;
}

export interface Signature {
  /** A review with the id of an earlier one is not recorded again. */
  reviewId: string;
  reviewer: string;
  keyId: string;
  via: Review['via'];
  requestId?: string;
}

const REVIEW_COLUMNS =
  'revision, status, reviewer, via, comment, changes, classification_before, classification';

/** The result as it would stand. Once criteria change, the summary is the rules' alone: the model did not see them. */
export function withChanges(result: AdvisedResult, changes: ReviewerChange[]): AdvisedResult {
  return changes.length === 0
    ? result
    : combine(result, { changes: [...result.amendments.changes, ...changes] });
}

async function historyOf(
  database: Queryable,
  classificationId: string,
): Promise<(Review & { id: string })[]> {
  const { rows } = await database.query(
    `SELECT id, ${REVIEW_COLUMNS}, reviewed_at FROM classification_reviews WHERE classification_id = $1 ORDER BY revision`,
    [classificationId],
  );
  return rows;
}

async function lockForReview(connection: Queryable, id: string): Promise<CompletedClassification> {
  // A job's deletion locks the job and then its classifications; the same order here avoids a deadlock.
  await connection.query(
    'SELECT FROM jobs WHERE id = (SELECT job_id FROM classifications WHERE id = $1) FOR KEY SHARE',
    [id],
  );
  const classification = await new ClassificationStore(connection).find(id, { lock: true });
  if (classification === null) throw new Problem('not_found', 'The classification was deleted.');
  if (isCompleted(classification)) return classification;
  throw new Problem(
    'conflict',
    `There is no result to review: the classification is ${classification.status}.`,
  );
}

export class ReviewStore {
  constructor(private readonly database: Database) {}

  /** Oldest first. */
  async history(classificationId: string): Promise<Review[]> {
    return (await historyOf(this.database, classificationId)).map(({ id, ...review }) => review);
  }

  async has(reviewId: string): Promise<boolean> {
    const text = 'SELECT FROM classification_reviews WHERE id = $1';
    return (await this.database.query(text, [reviewId])).rowCount === 1;
  }

  /** Writes the history, the new result, the workbench's verdict and the audit entry, or none of them. */
  record(id: string, request: ReviewRequest, signature: Signature): Promise<void> {
    const { reviewId, reviewer, via, keyId, requestId } = signature;
    return inTransaction(this.database, async (connection) => {
      const { accountId, jobId, result: before } = await lockForReview(connection, id);
      const history = await historyOf(connection, id);
      if (history.some((review) => review.id === reviewId)) return;
      if (request.revision !== undefined && request.revision !== history.length) {
        const detail = `The classification is at revision ${history.length}, not ${request.revision}. Read it again before you sign.`;
        throw new Problem('conflict', detail);
      }
      const comment = request.comment || null;
      const changes = request.changes.map((change) => ({ ...change, reason: change.reason || comment! }));
      const result = withChanges(before, changes);
      const { classification } = result;
      const status = request.decision === 'approve' ? 'approved' : 'overridden';
      const { rows } = await connection.query(
        `INSERT INTO classification_reviews (id, classification_id, ${REVIEW_COLUMNS})
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) RETURNING reviewed_at`,
        [
          ...[reviewId, id, history.length + 1, status, reviewer, via, comment],
          ...[toJson(changes), before.classification, classification],
        ],
      );
      await connection.query(
        `UPDATE classifications
         SET result = $2, headline = $3, review_status = $4, revision = revision + 1, refused_signal = NULL
         WHERE id = $1`,
        [id, JSON.stringify(result), JSON.stringify(headlineOf(result)), status],
      );
      await new VerdictStore(connection).record(accountId, {
        ...{ classification_id: id, job_id: jobId, classification, status, reviewer, comment, result },
        reviewed_at: rows[0].reviewed_at,
      });
      const action = `classification.${status}`;
      await new AuditLog(connection).record({
        accountId,
        keyId,
        holder: reviewer,
        action,
        subject: id,
        requestId,
      });
    });
  }

  /** A signal has no answer, so why it was refused is kept where its sender can read it. */
  async noteRefusedSignal(id: string, detail: string): Promise<void> {
    const { rows } = await this.database.query(
      'UPDATE classifications SET refused_signal = $2 WHERE id = $1 RETURNING account_id',
      [id, toJson({ at: new Date().toISOString(), detail })],
    );
    for (const { account_id: accountId } of rows)
      await new AuditLog(this.database).record({
        accountId,
        action: 'classification.review_refused',
        subject: id,
      });
  }
}
