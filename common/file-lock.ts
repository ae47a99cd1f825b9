import { mkdir } from 'node:fs/promises';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { lock } from 'proper-lockfile';

export interface LockOptions {
  /** Gives up waiting. */
  signal?: AbortSignal;
  /** When a dead holder's lock lapses. It must exceed the longest time that `work` blocks the event loop. */
  staleMs?: number;
}

const POLL_MS = 100;

/** Runs `work` while no other process holds the lock at `path`. */
export async function withFileLock<Result>(
  path: string,
  work: () => Promise<Result>,
  options: LockOptions = {},
): Promise<Result> {
  await mkdir(dirname(path), { recursive: true });
  const release = await acquire(path, options);
  try {
    return await work();
  } finally {
    await release().catch(() => {});
  }
}

async function acquire(
  path: string,
  { signal, staleMs = 10_000 }: LockOptions,
): Promise<() => Promise<void>> {
  for (;;) {
    try {
      return await lock(path, { realpath: false, stale: staleMs, update: 2000, onCompromised: () => {} });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
      await sleep(POLL_MS, undefined, { signal });
    }
  }
}
