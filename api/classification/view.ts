import { signersOf } from '../../cases/reviews/signers.js';
import { supersessionsAround } from '../../cases/reviews/verdicts.js';
import { Problem } from '../../common/problem.js';
import type { Services } from '../../runtime/services.js';
import {
  type Classification,
  type CompletedClassification,
  isCompleted,
} from '../../storage/classification/classification.js';
import { ClassificationStore } from '../../storage/classification/classification-store.js';
import { ReviewStore } from '../../storage/reviews/review-store.js';
import { ok, type Reply, type RouteContext } from '../http/route.js';
import { EarlierVerdicts } from './earlier-verdicts.js';
import type { AcceptedClassification, ClassificationView } from './schemas.js';

/** Another account's classification gets the same answer as one that does not exist. */
export async function ownClassification(
  { services, caller }: Pick<RouteContext, 'services' | 'caller'>,
  id: string,
): Promise<Classification> {
  const classification = await new ClassificationStore(services.database).find(id);
  if (classification?.accountId === caller.account.id) return classification;
  throw new Problem(
    'not_found',
    'This account has no classification with that id. GET /api/classifications lists them.',
  );
}

async function classificationView(
  services: Services,
  stored: CompletedClassification,
): Promise<ClassificationView> {
  const { id, result } = stored;
  const owner = { job_id: stored.jobId, case_id: stored.caseId };
  const [reviews, earlier, replaced] = await Promise.all([
    new ReviewStore(services.database).history(id),
    new EarlierVerdicts(services, stored.accountId).of(id, result),
    supersessionsAround(services, stored.accountId, stored.revision > 0 ? [owner] : []),
  ]);
  // A review may have come since the result was read, and must not be shown as signing it.
  const signed = reviews.slice(0, stored.revision);
  const history = signed.map((review) => ({
    ...review,
    classification_before: review.classification_before!,
    classification: review.classification!,
    reviewed_at: review.reviewed_at.toISOString(),
  }));
  const last = history.at(-1);
  const { status = 'pending', reviewer = null, reviewed_at = null, comment = null } = last ?? {};
  return {
    classification_id: id,
    status: 'completed',
    ...result,
    warnings: [...result.warnings, ...earlier.warnings],
    review: {
      status,
      revision: history.length,
      reviewer,
      reviewed_at,
      comment,
      section: last?.section ?? null,
      condition: last?.condition ?? null,
      signers: signersOf(signed),
      superseded_by: replaced.get(id)?.id ?? null,
      history,
      refused_signal: stored.refusedSignal,
    },
    earlier_verdicts: earlier.verdicts,
    request: stored.request,
    ...owner,
    batch_id: stored.batchId,
    created_at: stored.createdAt.toISOString(),
  };
}

export function acceptedReply({ id, jobId, status }: Pick<Classification, 'id' | 'jobId' | 'status'>): Reply {
  const location = `/api/classifications/${id}`;
  const body: AcceptedClassification = {
    classification_id: id,
    job_id: jobId,
    status: status === 'running' ? status : 'queued',
    message: `Accepted. The result will be at ${location}.`,
  };
  return { status: 202, headers: { Location: location }, body };
}

/** The result, a 202 while there is none yet, or the problem that the request ended in. */
export async function classificationReply(services: Services, stored: Classification): Promise<Reply> {
  if (stored.error) throw Problem.fromData(stored.error);
  return isCompleted(stored) ? ok(await classificationView(services, stored)) : acceptedReply(stored);
}
