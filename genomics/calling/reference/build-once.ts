import { existsSync } from 'node:fs';
import { mkdir, mkdtemp, open, readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import lockfile from 'proper-lockfile';
import { Problem } from '../../../common/problem.js';

/** A holder renews its lock twice in this time, so an older lock belongs to a process that died. */
const STALE_LOCK_MS = 15_000;
const POLL_MS = 100;

/**
 * Makes `directory` unless it exists. One process builds, under another name, while the others wait, so a
 * folder that exists is complete. `build` fills the folder that it is given, and stops on the signal.
 */
export async function buildOnce(
  directory: string,
  build: (unfinished: string, signal: AbortSignal) => Promise<unknown>,
  signal?: AbortSignal,
): Promise<void> {
  const lockLost = new AbortController();
  await mkdir(dirname(directory), { recursive: true });
  while (!existsSync(directory)) {
    const release = await tryLock(directory, lockLost);
    if (release === null) {
      await setTimeout(POLL_MS, undefined, { signal });
      continue;
    }
    try {
      const stop = AbortSignal.any(signal ? [signal, lockLost.signal] : [lockLost.signal]);
      if (!existsSync(directory)) await buildAndPublish(directory, (unfinished) => build(unfinished, stop));
    } finally {
      if (!lockLost.signal.aborted) await release();
    }
  }
}

async function tryLock(directory: string, lockLost: AbortController): Promise<(() => Promise<void>) | null> {
  try {
    return await lockfile.lock(directory, {
      realpath: false,
      stale: STALE_LOCK_MS,
      onCompromised: () =>
        lockLost.abort(new Problem('unavailable', 'Another process took over building the index.')),
    });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ELOCKED') return null;
    throw error;
  }
}

async function buildAndPublish(
  directory: string,
  build: (unfinished: string) => Promise<unknown>,
): Promise<void> {
  const parent = dirname(directory);
  const prefix = `${basename(directory)}.unfinished-`;
  for (const entry of await readdir(parent)) {
    if (entry.startsWith(prefix)) await rm(join(parent, entry), { recursive: true, force: true });
  }
  const unfinished = await mkdtemp(join(parent, prefix));
  try {
    await build(unfinished);
    for (const entry of await readdir(unfinished)) await flush(join(unfinished, entry));
    await rename(unfinished, directory);
  } finally {
    await rm(unfinished, { recursive: true, force: true });
  }
}

/** Without this, a power cut could leave a published index with empty files. */
async function flush(path: string): Promise<void> {
  const file = await open(path, 'r');
  await file.sync().finally(() => file.close());
}
