import { totalUsage } from '../../genomics/classification/model/attempts.js';
import { askWithRetries } from '../../genomics/classification/model/consult.js';
import { charactersOf, type Prompt } from '../../genomics/classification/model/prompt-format.js';
import { readModelSettings } from '../../genomics/classification/model/settings.js';
import type { ModelAttempt, ModelTask } from '../../genomics/classification/model/types.js';
import { ModelStore } from '../../storage/literature/model-store.js';
import type { Lab } from '../lab.js';

const CHARACTERS_A_TOKEN = 3;

/** Asks within the account's daily tokens. An estimate is set aside first, so that calls side by side cannot overspend. */
export async function askForAccount(
  { database }: Pick<Lab, 'database'>,
  accountId: string,
  task: ModelTask,
  prompt: Prompt,
  signal?: AbortSignal,
): Promise<ModelAttempt[]> {
  const settings = readModelSettings();
  const store = new ModelStore(database, accountId);
  const estimate = Math.ceil(charactersOf(prompt) / CHARACTERS_A_TOKEN);
  if (!(await store.spend(estimate, settings.VARLOOM_MODEL_TOKENS_PER_DAY)))
    return [{ outcome: 'over_budget', prompt_version: prompt.version }];
  const attempts = await askWithRetries(settings, task, prompt, signal);
  const usage = totalUsage(attempts);
  const uncounted = attempts.filter(({ reply }) => reply !== undefined).length * estimate;
  await store.spend((usage ? usage.prompt_tokens + usage.completion_tokens : uncounted) - estimate);
  return attempts;
}
