import { setTimeout as sleep } from 'node:timers/promises';
import { withAdvice } from './advice.js';
import { promptFor } from './prompt.js';
import type { Prompt } from './prompt-format.js';
import { retryDelayMs } from './retries.js';
import type { ModelSettings } from './settings.js';
import type { AdvisedResult, ModelAttempt, ModelTask, Question } from './types.js';

/** Asks until there is an answer, no reason to try again, or no time left. */
export async function askWithRetries(
  settings: ModelSettings,
  task: ModelTask,
  prompt: Prompt,
  signal?: AbortSignal,
): Promise<ModelAttempt[]> {
  // Loaded here, so that a run with no model never pays for the package.
  const { askOnce } = await import('./chat.js');
  const endsAt = Date.now() + task.budgetMs;
  const deadline = AbortSignal.timeout(task.budgetMs);
  const ended = signal ? AbortSignal.any([signal, deadline]) : deadline;
  const attempts: ModelAttempt[] = [];
  try {
    for (let delay: number | null = 0; delay !== null; delay = retryDelayMs(attempts, endsAt - Date.now())) {
      await sleep(delay, undefined, { signal: ended });
      attempts.push(await askOnce(settings, task, prompt, ended));
    }
  } catch (error) {
    if (!deadline.aborted) throw error;
  }
  return attempts;
}

/** Asks the model and weighs its reply, where there is no Temporal to do the retrying. */
export async function consultModel(settings: ModelSettings, question: Question): Promise<AdvisedResult> {
  return withAdvice(question, await askWithRetries(settings, question, promptFor(question)));
}
