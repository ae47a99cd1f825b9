import type { z } from 'zod';
import { parseReply } from './prompt-format.js';
import type { AttemptOutcome, ModelAttempt, TokenUsage } from './types.js';

const FAILURES: Record<Exclude<AttemptOutcome, 'answered'>, string> = {
  rate_limited: "The model's server is limiting requests",
  server_error: "The model's server failed",
  unreachable: "The model's server could not be reached",
  timed_out: 'The model did not answer in time',
  cut_off: "The model's reply was cut off",
  malformed: "The model's reply was not the JSON that was asked for",
  refused: 'The model refused to answer',
  quota_exhausted: "The model's account has run out of credit",
  rejected: "The model's server rejected the request; the operator should check the key and the model's name",
  no_key: 'Neither OPENAI_API_KEY nor OPENAI_BASE_URL is set',
  prompt_cut:
    "The model's server read only part of the prompt; the operator should raise its context length (for Ollama, OLLAMA_CONTEXT_LENGTH)",
  over_budget: 'The account has spent its tokens for today',
  prompt_too_long:
    "The prompt does not fit the model's context; the operator should raise its context length",
};

export function totalUsage(attempts: ModelAttempt[]): TokenUsage | null {
  const counted = attempts.flatMap(({ usage }) => usage ?? []);
  if (counted.length === 0) return null;
  const sum = (kind: keyof TokenUsage): number => counted.reduce((total, usage) => total + usage[kind], 0);
  return { prompt_tokens: sum('prompt_tokens'), completion_tokens: sum('completion_tokens') };
}

/** Null where no attempt was answered. */
export function replyOf<Reply>(readable: z.ZodType<Reply>, attempts: ModelAttempt[]): Reply | null {
  return parseReply(readable, attempts.find(({ outcome }) => outcome === 'answered')?.reply ?? '');
}

/** A sentence without its full stop. */
export function whyUnanswered(attempts: ModelAttempt[]): string {
  const last = attempts.at(-1);
  const cause = FAILURES[last === undefined || last.outcome === 'answered' ? 'timed_out' : last.outcome];
  return last?.http_status ? `${cause} (HTTP ${last.http_status})` : cause;
}
