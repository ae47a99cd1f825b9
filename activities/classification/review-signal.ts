import { reviewClassification } from '../../cases/reviews/review-classification.js';
import { reviewRequestSchema } from '../../cases/reviews/review-request.js';
import { Problem } from '../../common/problem.js';
import type { Services } from '../../runtime/services.js';
import { ClassificationStore } from '../../storage/classification/classification-store.js';
import { toJson } from '../../storage/database.js';

const LONGEST_DETAIL = 1000;

async function record(services: Services, id: string, reviewId: string, signal: unknown): Promise<void> {
  const { database, keys } = services;
  const { data: request, error } = reviewRequestSchema.safeParse(JSON.parse(toJson(signal ?? null)));
  if (error) {
    const faults = error.issues.map(({ path, message }) => `${path.join('.') || 'signal'}: ${message}`);
    throw new Problem('invalid_request', faults.join('; '));
  }
  const accountId = (await new ClassificationStore(database).find(id))?.accountId;
  const key = (await keys.list()).find(
    (held) =>
      held.accountId === accountId && held.reviewer && held.holder === request.reviewer && !held.revokedAt,
  );
  if (key === undefined)
    throw new Problem(
      'reviewer_required',
      "reviewer: must name the holder of one of this account's reviewer keys",
    );
  await reviewClassification(services, id, request, {
    reviewId,
    accountId: key.accountId,
    reviewer: key.holder!,
    keyId: key.id,
    via: 'signal',
  });
}

/** Gives `recorded`, or the code of the refusal, for the workflow's history. */
export async function recordReviewSignal(
  services: Services,
  id: string,
  reviewId: string,
  signal: unknown,
): Promise<string> {
  try {
    await record(services, id, reviewId, signal);
    return 'recorded';
  } catch (error) {
    if (!(error instanceof Problem) || error.retryable) throw error;
    await new ClassificationStore(services.database).noteRefusedSignal(
      id,
      error.message.slice(0, LONGEST_DETAIL),
    );
    return error.code;
  }
}
