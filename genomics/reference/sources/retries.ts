import { setTimeout } from 'node:timers/promises';
import { Problem } from '../../../common/problem.js';
import { readSettings } from '../../../common/settings.js';
import { referenceSettings } from '../settings.js';

const FIRST_PAUSE_SECONDS = 0.5;
const LONGEST_PAUSE_SECONDS = 60;

/** Waits before the next try, or throws the error where it is final or has come too often in a row. */
export async function pauseOrThrow(
  error: unknown,
  earlierFailures: number,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted();
  const retries = readSettings(referenceSettings).VARLOOM_REFERENCE_RETRIES;
  if (!(error instanceof Problem && error.retryable) || earlierFailures >= retries) throw error;
  const seconds = error.data.retryAfterSeconds ?? FIRST_PAUSE_SECONDS * 2 ** earlierFailures;
  await setTimeout(1000 * Math.min(seconds, LONGEST_PAUSE_SECONDS), undefined, { signal });
}

export async function withRetries<Result>(
  attempt: () => Promise<Result>,
  signal: AbortSignal,
): Promise<Result> {
  for (let failures = 0; ; failures++) {
    try {
      return await attempt();
    } catch (error) {
      await pauseOrThrow(error, failures, signal);
    }
  }
}
