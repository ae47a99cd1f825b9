import OpenAI, { APIError } from 'openai';
import { z } from 'zod';
import type { ClassificationResult } from '../result.js';
import { PROMPT_VERSION, promptFor } from './prompt.js';
import { parseReply, replyJsonSchema } from './reply.js';
import type { ModelSettings } from './settings.js';
import type { AttemptOutcome, CaseText, ModelAttempt, ModelTask } from './types.js';

export interface Question extends ModelTask {
  /** The rules' answer. */
  result: ClassificationResult;
  text: CaseText;
}

type Ending = Omit<ModelAttempt, 'prompt_version'>;

const LONGEST_REPLY = 100_000;
/** A call that hangs must leave time for another. */
const SHARE_OF_BUDGET = 2 / 3;
/** Billing faults come as 429, and no retry cures them. */
const QUOTA_CODES = /quota|balance|spend_limit|billing/;

const completionSchema = z.object({
  model: z.string().max(200).optional().catch(undefined),
  usage: z.object({ prompt_tokens: z.int(), completion_tokens: z.int() }).optional().catch(undefined),
  choices: z
    .array(
      z.object({
        finish_reason: z.string().nullish(),
        message: z.object({ content: z.string().nullish(), refusal: z.string().nullish() }),
      }),
    )
    .min(1),
});

function outcomeOf({
  finish_reason,
  message,
}: z.output<typeof completionSchema>['choices'][0]): AttemptOutcome {
  if (message.refusal || finish_reason === 'content_filter') return 'refused';
  if (finish_reason === 'length') return 'cut_off';
  const text = message.content ?? '';
  return text.length <= LONGEST_REPLY && parseReply(text) ? 'answered' : 'malformed';
}

function endingOfCompletion(body: unknown): Ending {
  const completion = completionSchema.safeParse(body).data;
  if (!completion) return { outcome: 'malformed' };
  const [choice] = completion.choices;
  return {
    outcome: outcomeOf(choice),
    served_model: completion.model,
    reply: (choice.message.refusal || choice.message.content)?.slice(0, LONGEST_REPLY),
    usage: completion.usage,
  };
}

function retryAfterMs(headers: Headers | undefined): number | undefined {
  const header = headers?.get('retry-after') ?? '';
  const waits = [
    Number(headers?.get('retry-after-ms')),
    Number(header) * 1000,
    Date.parse(header) - Date.now(),
  ];
  return waits.find((wait) => wait > 0 && Number.isFinite(wait));
}

/** The server's message is not kept: it can quote the key. */
function endingOfError(error: unknown): Ending {
  if (error instanceof SyntaxError) return { outcome: 'malformed' };
  if (!(error instanceof APIError) || error.status === undefined) return { outcome: 'unreachable' };
  const { status, code, type, headers } = error;
  const answer = { http_status: status, retry_after_ms: retryAfterMs(headers) };
  if (status === 429)
    return { outcome: QUOTA_CODES.test(`${code} ${type}`) ? 'quota_exhausted' : 'rate_limited', ...answer };
  return {
    outcome: status >= 500 || status === 408 || status === 409 ? 'server_error' : 'rejected',
    ...answer,
  };
}

async function call(settings: ModelSettings, question: Question, signal?: AbortSignal): Promise<Ending> {
  const { OPENAI_API_KEY: apiKey, OPENAI_BASE_URL: baseURL } = settings;
  if (apiKey === undefined && baseURL === undefined) return { outcome: 'no_key' };
  const { model, budgetMs, result, text } = question;
  // Local servers ignore the key, but the package wants one.
  const client = new OpenAI({ apiKey: apiKey ?? 'unused', baseURL, maxRetries: 0, logLevel: 'off' });
  const schema = replyJsonSchema(result.classification_type);
  const messages = promptFor(result, text);
  // The package's own time-out ends with the headers; this one covers the body too.
  const timeout = AbortSignal.timeout(Math.round(budgetMs * SHARE_OF_BUDGET));
  try {
    const completion = await client.chat.completions.create(
      {
        model,
        messages,
        store: false,
        response_format: {
          type: 'json_schema',
          json_schema: { name: 'variant_reading', strict: true, schema },
        },
      },
      { timeout: budgetMs, signal: signal ? AbortSignal.any([signal, timeout]) : timeout },
    );
    return endingOfCompletion(completion);
  } catch (error) {
    signal?.throwIfAborted();
    return timeout.aborted ? { outcome: 'timed_out' } : endingOfError(error);
  }
}

/** One call, with no retry. Whatever the server does is an outcome; only `signal` makes it throw. */
export async function askOnce(
  settings: ModelSettings,
  question: Question,
  signal?: AbortSignal,
): Promise<ModelAttempt> {
  return { ...(await call(settings, question, signal)), prompt_version: PROMPT_VERSION };
}
