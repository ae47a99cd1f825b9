import type { AttemptOutcome, ModelAttempt } from './types.js';

const FIRST_DELAY_MS = 500;
const MOST_ATTEMPTS = 5;
/** These cost tokens, so they get fewer tries. */
const MOST_UNUSABLE_REPLIES = 3;

const OUTAGES: AttemptOutcome[] = ['rate_limited', 'server_error', 'unreachable', 'timed_out'];
const UNUSABLE_REPLIES: AttemptOutcome[] = ['cut_off', 'malformed'];

/** How long to wait before the next attempt, or null where there should be none. */
export function retryDelayMs(attempts: ModelAttempt[], remainingMs: number): number | null {
  const last = attempts.at(-1)!;
  if (!OUTAGES.includes(last.outcome) && !UNUSABLE_REPLIES.includes(last.outcome)) return null;
  const unusable = attempts.filter(({ outcome }) => UNUSABLE_REPLIES.includes(outcome));
  if (attempts.length >= MOST_ATTEMPTS || unusable.length >= MOST_UNUSABLE_REPLIES) return null;
  const delay = Math.ceil(last.retry_after_ms ?? FIRST_DELAY_MS * 2 ** (attempts.length - 1));
  return delay < remainingMs ? delay : null;
}
