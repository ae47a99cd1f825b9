import { setTimeout as sleep } from 'node:timers/promises';
import { withAdvice } from './advice.js';
import { askOnce, type Question } from './ask.js';
import { retryDelayMs } from './retries.js';
import type { ModelSettings } from './settings.js';
import type { AdvisedResult, ModelAttempt } from './types.js';

/** Asks the model and weighs its reply, where there is no Temporal to do the retrying. */
export async function consultModel(settings: ModelSettings, question: Question): Promise<AdvisedResult> {
  const endsAt = Date.now() + question.budgetMs;
  const deadline = AbortSignal.timeout(question.budgetMs);
  const attempts: ModelAttempt[] = [];
  try {
    for (let delay: number | null = 0; delay !== null; delay = retryDelayMs(attempts, endsAt - Date.now())) {
      await sleep(delay);
      attempts.push(await askOnce(settings, question, deadline));
    }
  } catch (error) {
    if (!deadline.aborted) throw error;
  }
  return withAdvice(question, attempts);
}
