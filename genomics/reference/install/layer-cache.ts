import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, link, mkdir, readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { withFileLock } from '../../../common/file-lock.js';
import { writeAtOnce } from '../../../common/local-files.js';
import { asProblem } from '../../../common/problem.js';
import { findDamage, localTree, sealLayer } from '../checksums/seal.js';
import type { SourceDescription } from '../description.js';
import { readStoredJson } from '../json-file.js';
import { CHECKPOINT_FILE, layersDirectory, RECORD_FILE } from './cache-folders.js';

/** An importer may hold the thread for this long, and cannot renew the lock meanwhile. */
const STALE_LOCK_MS = 60_000;

/** How a layer was built. */
export interface LayerRecord {
  version: number;
  sources: SourceDescription[];
  /** Stands for its whole content. */
  fingerprint: string;
  /** The fingerprint of each layer that the build read, or null for one that it found missing. */
  read: Record<string, string | null>;
}

export function fingerprintOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
}

export function readLayerRecord(directory: string): LayerRecord | null {
  const path = join(directory, RECORD_FILE);
  return existsSync(path) ? readStoredJson(path) : null;
}

export interface CachedBuild {
  /** Names what it is built from, apart from other layers. */
  key: string;

  isFresh(record: LayerRecord): boolean;
  build(directory: string): Promise<LayerRecord>;
  signal: AbortSignal;
}

/**
 * Builds a layer unless an earlier install has, and links its files into `target`. So a second install
 * does only what is new, failed or damaged, and bundles share the disk space of the layers that they share.
 */
export function placeLayer(home: string, target: string, job: CachedBuild): Promise<LayerRecord> {
  const directory = join(layersDirectory(home), job.key);
  return withFileLock(directory, () => buildAndLink(directory, target, job), {
    signal: job.signal,
    staleMs: STALE_LOCK_MS,
  });
}

async function buildAndLink(directory: string, target: string, job: CachedBuild): Promise<LayerRecord> {
  const { damage } = await findDamage(await localTree(directory));
  let record = damage.length === 0 ? readLayerRecord(directory) : null;
  if (record === null || !job.isFresh(record)) {
    const clear = (): Promise<void> => rm(directory, { recursive: true, force: true });
    const hasCheckpoint = (): boolean => existsSync(join(directory, CHECKPOINT_FILE));
    if (!hasCheckpoint()) await clear();
    await mkdir(directory, { recursive: true });
    record = await job.build(directory).catch(async (error) => {
      const problem = asProblem(error);
      const mayPass = job.signal.aborted || problem?.retryable || problem?.code === 'disk_full';
      if (!(mayPass && hasCheckpoint())) await clear();
      throw error;
    });
    await writeAtOnce(join(directory, RECORD_FILE), JSON.stringify(record));
  }
  await sealLayer(directory);
  await linkTree(directory, target);
  return record;
}

/** Hard links, or copies on a file system without them. */
export async function linkTree(from: string, to: string): Promise<void> {
  await mkdir(to, { recursive: true });
  for (const entry of await readdir(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) await linkTree(source, target);
    else await link(source, target).catch(() => copyFile(source, target));
  }
}
