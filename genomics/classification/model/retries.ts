import type { AttemptOutcome, ModelAttempt } from './types.js';

const FIRST_DELAY_MS = 500;

/** How many attempts may have been made for one more to follow. Those that cost tokens get fewer. */
const ATTEMPTS_ALLOWED: Partial<Record<AttemptOutcome, number>> = {
  rate_limited: 5,
  server_error: 5,
  unreachable: 5,
  timed_out: 5,
  cut_off: 3,
  malformed: 3,
};

/** How long to wait before the next attempt, or null where there should be none. */
export function retryDelayMs(attempts: ModelAttempt[], remainingMs: number): number | null {
  const { outcome, retry_after_ms } = attempts.at(-1)!;
  if (attempts.length >= (ATTEMPTS_ALLOWED[outcome] ?? 0)) return null;
  const delay = Math.ceil(retry_after_ms ?? FIRST_DELAY_MS * 2 ** (attempts.length - 1));
  return delay < remainingMs ? delay : null;
}
