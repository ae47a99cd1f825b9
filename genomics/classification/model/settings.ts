import { z } from 'zod';
import { invalidField } from '../../../common/problem.js';
import { commaList, readSettings, wholeNumber } from '../../../common/settings.js';
import type { ModelTask } from './types.js';

export const modelSettings = z.object({
  VARLOOM_MODELS: commaList().describe(
    'The models that a classification may ask, separated by commas; the first is the default. Default: none, so no text leaves.',
  ),
  OPENAI_API_KEY: z.string().optional().describe("The model server's key."),
  OPENAI_BASE_URL: z
    .url({ protocol: /^https?$/, error: 'expected an http or https URL' })
    .optional()
    .describe("A server that speaks OpenAI's Chat Completions, with its `/v1`. Default: OpenAI."),
  VARLOOM_MODEL_DEADLINE_SECONDS: wholeNumber(45, 2).describe(
    "How long a classification waits for the model, retries included, before it gives the rules' answer.",
  ),
  VARLOOM_MODEL_REASONING_EFFORT: z
    .string()
    .regex(/^[a-z]+$/, 'expected one word, such as low')
    .optional()
    .describe(
      "How long a reasoning model thinks, such as `low`. The values are the model's own. Default: not sent.",
    ),
  VARLOOM_MODEL_TOKENS_PER_DAY: wholeNumber(2_000_000, 0).describe(
    'The tokens that each account may spend in a day (UTC) on papers, notes and drafts.',
  ),
  VARLOOM_MODEL_READS_NOTES: z
    .stringbool({ error: 'expected true or false' })
    .default(false)
    .describe('Whether clinical notes, which can name the patient, may be sent to the model.'),
});

export type ModelSettings = z.output<typeof modelSettings>;

export function readModelSettings(env: NodeJS.ProcessEnv = process.env): ModelSettings {
  return readSettings(modelSettings, env);
}

/** Kept back from the deadline, so that the rules' answer arrives within it. */
const ANSWER_MS = 1000;

/** The model that a request gets, or null where there is none. Refuses a name that is not offered. */
export function modelTaskFor(settings: ModelSettings, named: string | undefined): ModelTask | null {
  const offered = settings.VARLOOM_MODELS;
  if (named !== undefined && !offered.includes(named)) {
    const cure =
      offered.length > 0
        ? `Choose from: ${offered.join(', ')}`
        : 'None is configured: leave it out, or ask the operator to set VARLOOM_MODELS';
    throw invalidField('model', `is not one of the models offered. ${cure}`);
  }
  const model = named ?? offered.at(0);
  const budgetMs = settings.VARLOOM_MODEL_DEADLINE_SECONDS * 1000 - ANSWER_MS;
  return model === undefined ? null : { model, budgetMs };
}
