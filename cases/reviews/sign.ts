import { Problem } from '../../common/problem.js';
import { AuditLog } from '../../storage/audit/audit-log.js';
import type { Queryable } from '../../storage/database.js';
import { ReviewStore } from '../../storage/reviews/review-store.js';
import type { Review, VerdictSubject } from '../../storage/reviews/verdict.js';
import { VerdictStore } from '../../storage/reviews/verdict-store.js';

export interface Signature {
  /** A review with the id of an earlier one is not recorded again. */
  reviewId: string;
  accountId: string;
  reviewer: string;
  keyId: string;
  via: Review['via'];
  requestId?: string;
}

export interface Decision
  extends
    Pick<Review, 'status' | 'comment' | 'changes' | 'classification_before' | 'classification'>,
    Partial<Pick<Review, 'section' | 'condition'>> {
  /** The revision that the reviewer read, if they say. */
  revision?: number;
}

function requireNext({ revision, status }: Decision, last: Review | undefined): void {
  const current = last?.revision ?? 0;
  if (revision !== undefined && revision !== current) {
    const detail = `The review is at revision ${current}, not ${revision}. Read it again before you sign.`;
    throw new Problem('conflict', detail);
  }
  if (status === 'withdrawn' && (last === undefined || last.status === 'withdrawn'))
    throw new Problem('conflict', 'The variant has no verdict to withdraw.');
}

function auditEntryOf(subject: VerdictSubject, { status }: Review): { action: string; subject: string } {
  return subject.classification_type === 'sv'
    ? { action: `sv.${status}`, subject: `${subject.job_id}/variants/${subject.row_id}` }
    : { action: `classification.${status}`, subject: subject.id };
}

/** Writes a review, the verdict that it leaves and the audit entry. The caller's transaction holds the subject's lock. */
export async function sign(
  connection: Queryable,
  subject: VerdictSubject,
  decision: Decision,
  { reviewId, accountId, reviewer, keyId, via, requestId }: Signature,
): Promise<void> {
  const reviews = new ReviewStore(connection);
  const last = (await reviews.history(subject.id)).at(-1);
  requireNext(decision, last);
  const { section = last?.section ?? null, condition = last?.condition ?? null } = decision;
  const revision = (last?.revision ?? 0) + 1;
  const review = { ...decision, revision, section, condition, reviewer, via, reviewed_at: new Date() };
  await new VerdictStore(connection).record(accountId, subject, review);
  await reviews.append(reviewId, subject.id, review);
  const actor = { accountId, keyId, holder: reviewer, requestId };
  await new AuditLog(connection).record({ ...actor, ...auditEntryOf(subject, review) });
}
