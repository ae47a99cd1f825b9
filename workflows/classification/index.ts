import { defaultPayloadConverter, type RawValue, rawValueTypeInfo } from '@temporalio/common';
import {
  allHandlersFinished,
  condition,
  defineSignal,
  isCancellation,
  proxyLocalActivities,
  setHandler,
  workflowInfo,
} from '@temporalio/workflow';
import type { ClassificationActivities } from '../../activities/classification/index.js';
import { activitiesOn } from '../proxies.js';
import { reviewSignal } from './signals.js';
import { classifiedUpdate } from './updates.js';

/** For a workflow of the first release, which was started without a wait of its own. */
const FIRST_REVIEW_WAIT_SECONDS = 30 * 24 * 3600;

const { applyRules, combineWithModel, recordReviewSignal } = proxyLocalActivities<ClassificationActivities>({
  startToCloseTimeout: '10 minutes',
  retry: { initialInterval: '500 milliseconds', maximumInterval: '10 seconds' },
  localRetryThreshold: '2 seconds',
});

/** Left encoded, because a payload that the SDK cannot decode would stall the workflow for good. */
const encodedReview = defineSignal<[RawValue?]>(reviewSignal.name, {
  typeInfo: { inputTypes: [rawValueTypeInfo] },
});

function decoded(review: RawValue | undefined): unknown {
  try {
    return review && defaultPayloadConverter.fromPayload(review.payload);
  } catch {
    return null;
  }
}

function carryOn(error: unknown): void {
  if (isCancellation(error)) throw error;
}

/** Rules, then the model, then reviews. The request and the result stay in PostgreSQL. */
export async function classification(
  id: string,
  reviewWaitSeconds = FIRST_REVIEW_WAIT_SECONDS,
): Promise<void> {
  const signals: unknown[] = [];
  let isAnswered = false;
  setHandler(encodedReview, (review) => void signals.push(decoded(review)));
  setHandler(classifiedUpdate, () => condition(() => isAnswered));

  const { isClassified, modelBudgetMs } = await applyRules(id);
  const finish = async (): Promise<void> => {
    if (modelBudgetMs !== null) await consultModel(id, modelBudgetMs);
    isAnswered = true;
  };
  // Side by side, so that a verdict sent before there is a result is refused and not held for it.
  await Promise.all([finish(), isClassified && recordReviews(id, signals, reviewWaitSeconds)]);
  await condition(allHandlersFinished);
}

async function consultModel(id: string, budgetMs: number): Promise<void> {
  const { askModel } = activitiesOn<ClassificationActivities>('model', {
    scheduleToCloseTimeout: budgetMs,
    startToCloseTimeout: budgetMs,
    heartbeatTimeout: '10 seconds',
    cancellationType: 'TRY_CANCEL',
  });
  // Each attempt is stored, and the next step turns a failure into a warning.
  await askModel(id).catch(carryOn);
  await combineWithModel(id);
}

/** A review over HTTP needs no workflow, so nothing is lost when the wait has passed. */
async function recordReviews(id: string, signals: unknown[], waitSeconds: number): Promise<void> {
  const { runId } = workflowInfo();
  for (let count = 0; await condition(() => signals.length > 0, 1000 * waitSeconds); count++)
    await recordReviewSignal(id, `${runId}-${count}`, signals.shift()).catch(carryOn);
}

/** Each activity takes a few thousand variants from where the last one stopped. */
export async function classificationBatch(id: string): Promise<void> {
  const { classifyBatchPart } = activitiesOn<ClassificationActivities>('light');
  let remaining: number;
  do remaining = await classifyBatchPart(id);
  while (remaining > 0);
}
