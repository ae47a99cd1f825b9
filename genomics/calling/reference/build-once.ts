import { existsSync } from 'node:fs';
import { mkdtemp, open, readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { withFileLock } from '../../../common/file-lock.js';

const STALE_LOCK_MS = 20_000;

/**
 * Makes `directory` unless it exists. One process builds, under another name, while the others wait, so a
 * folder that exists is complete. `build` fills the folder that it is given.
 */
export async function buildOnce(
  directory: string,
  build: (unfinished: string) => Promise<unknown>,
  signal?: AbortSignal,
): Promise<void> {
  if (existsSync(directory)) return;
  const buildIfMissing = async (): Promise<void> => {
    if (!existsSync(directory)) await buildAndPublish(directory, build);
  };
  await withFileLock(directory, buildIfMissing, { signal, staleMs: STALE_LOCK_MS });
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
