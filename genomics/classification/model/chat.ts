import { APIError } from 'openai';
import type { ChatCompletionCreateParamsNonStreaming } from 'openai/resources/chat/completions';
import { z } from 'zod';
import { modelClient } from './connection.js';
import { charactersOf, jsonSchemaOf, messagesOf, parseReply, type Prompt } from './prompt-format.js';
import type { ModelSettings } from './settings.js';
import type { AttemptOutcome, ModelAttempt, ModelTask, OptionalParameter } from './types.js';

type Ending = Omit<ModelAttempt, 'prompt_version'>;

const LONGEST_REPLY = 100_000;
/** A call that hangs must leave time for another. */
const SHARE_OF_BUDGET = 2 / 3;
const TOO_LONG = /context[ _](length|size|window)|too many tokens|prompt is too long/i;
/** How a server's refusal names each parameter. */
const NAMED: Record<OptionalParameter, RegExp> = {
  store: /\bstore\b/,
  json_schema: /response_format|schema/i,
  reasoning_effort: /reasoning/i,
};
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

/**
 * Some servers drop what does not fit their context window, and say nothing. Text has about four characters a token,
 * so the signs are a low count that stands at a window's size, or a long prompt with a far lower count. A short
 * prompt with a low count is no sign, since some servers leave out the tokens that they had cached.
 */
export function wasCut(characters: number, tokens: number): boolean {
  const window = 2 ** Math.round(Math.log2(tokens));
  const fillsWindow = window >= 512 && Math.abs(tokens - window) <= 4;
  return tokens > 0 && (fillsWindow ? characters > tokens * 4 : characters > Math.max(20_000, tokens * 6));
}

function outcomeOf({ choices, usage }: z.output<typeof completionSchema>, prompt: Prompt): AttemptOutcome {
  const [{ finish_reason, message }] = choices;
  if (usage && wasCut(charactersOf(prompt), usage.prompt_tokens)) return 'prompt_cut';
  if (message.refusal || finish_reason === 'content_filter') return 'refused';
  if (finish_reason === 'length') return 'cut_off';
  const text = message.content ?? '';
  return text.length <= LONGEST_REPLY && parseReply(prompt.readable, text) ? 'answered' : 'malformed';
}

function endingOfCompletion(body: unknown, prompt: Prompt): Ending {
  const completion = completionSchema.safeParse(body).data;
  if (!completion) return { outcome: 'malformed' };
  const [{ message }] = completion.choices;
  return {
    outcome: outcomeOf(completion, prompt),
    served_model: completion.model,
    reply: (message.refusal || message.content)?.slice(0, LONGEST_REPLY),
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

/** It is read but never kept: it can quote the key. */
function complaintOf({ code, type, param, message }: APIError): string {
  return `${code} ${type} ${param} ${message}`;
}

function endingOfError(error: unknown): Ending {
  if (error instanceof SyntaxError) return { outcome: 'malformed' };
  if (!(error instanceof APIError) || error.status === undefined) return { outcome: 'unreachable' };
  const { status, code, type, headers } = error;
  const answer = { http_status: status, retry_after_ms: retryAfterMs(headers) };
  if (status === 429)
    return { outcome: QUOTA_CODES.test(`${code} ${type}`) ? 'quota_exhausted' : 'rate_limited', ...answer };
  if (status === 413 || TOO_LONG.test(complaintOf(error))) return { outcome: 'prompt_too_long', ...answer };
  return {
    outcome: status >= 500 || status === 408 || status === 409 ? 'server_error' : 'rejected',
    ...answer,
  };
}

/** The parameter to leave out next: the one that the server names, or else the first that is still sent. */
function refusedParameter(error: unknown, sent: OptionalParameter[]): OptionalParameter | undefined {
  const isRefusal = error instanceof APIError && (error.status === 400 || error.status === 422);
  if (!isRefusal || TOO_LONG.test(complaintOf(error))) return undefined;
  return sent.find((name) => NAMED[name].test(complaintOf(error))) ?? sent.at(0);
}

function requestOf(
  settings: ModelSettings,
  model: string,
  prompt: Prompt,
  sent: OptionalParameter[],
): ChatCompletionCreateParamsNonStreaming {
  const effort = settings.VARLOOM_MODEL_REASONING_EFFORT as 'low';
  return {
    model,
    messages: messagesOf(prompt),
    ...(sent.includes('store') && { store: false }),
    ...(sent.includes('reasoning_effort') && { reasoning_effort: effort }),
    response_format: sent.includes('json_schema')
      ? {
          type: 'json_schema',
          json_schema: { name: prompt.name, strict: true, schema: jsonSchemaOf(prompt) },
        }
      : { type: 'json_object' },
  };
}

async function call(
  settings: ModelSettings,
  { model, budgetMs }: ModelTask,
  prompt: Prompt,
  signal?: AbortSignal,
): Promise<Ending> {
  if (settings.OPENAI_API_KEY === undefined && settings.OPENAI_BASE_URL === undefined)
    return { outcome: 'no_key' };
  const timeoutMs = Math.round(budgetMs * SHARE_OF_BUDGET);
  const { completions } = modelClient(settings, timeoutMs).chat;
  const timeout = AbortSignal.timeout(timeoutMs);
  const options = { signal: signal ? AbortSignal.any([signal, timeout]) : timeout };
  let sent: OptionalParameter[] = ['store', 'json_schema'];
  if (settings.VARLOOM_MODEL_REASONING_EFFORT) sent.push('reasoning_effort');
  const refused: OptionalParameter[] = [];
  for (;;) {
    try {
      const completion = await completions.create(requestOf(settings, model, prompt, sent), options);
      return {
        ...endingOfCompletion(completion, prompt),
        ...(refused.length > 0 && { refused_parameters: refused }),
      };
    } catch (error) {
      signal?.throwIfAborted();
      if (timeout.aborted) return { outcome: 'timed_out' };
      const parameter = refusedParameter(error, sent);
      if (parameter === undefined) return endingOfError(error);
      refused.push(parameter);
      sent = sent.filter((name) => name !== parameter);
    }
  }
}

/** One attempt, with no retry but without the parameters that the server refuses. Only `signal` makes it throw. */
export async function askOnce(
  settings: ModelSettings,
  task: ModelTask,
  prompt: Prompt,
  signal?: AbortSignal,
): Promise<ModelAttempt> {
  return { ...(await call(settings, task, prompt, signal)), prompt_version: prompt.version };
}
