import { createHash } from 'node:crypto';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { subdirectories } from '../../../common/programs.js';
import type { Bundle } from '../../reference/bundle.js';
import { bundleCacheDirectory } from '../../reference/library.js';
import { buildOnce } from './build-once.js';

/** Part of a genome's id, so that a new layout is built afresh and an old one is never misread. */
const CACHE_FORMAT = 2;
const HASHED_BASES = 2 ** 22;

const genomesDirectory = (home: string): string => join(home, 'cache', 'genomes');
const idFile = (folder: string): string => join(folder, 'genome');
const idFolder = (bundleCache: string): string => join(bundleCache, `calling-${CACHE_FORMAT}`);

export function genomeDirectory(home: string, id: string): string {
  return join(genomesDirectory(home), id);
}

/** The same for all bundles with the same sequence, on any machine. It is worked out once for a bundle. */
export async function genomeId(home: string, bundle: Bundle): Promise<string> {
  const bundleCache = bundleCacheDirectory(home, bundle.id);
  await buildOnce(idFolder(bundleCache), async (unfinished) => {
    await writeFile(idFile(unfinished), `${CACHE_FORMAT}-${await hashOf(bundle)}`);
    // Format 1 kept an index for each bundle here.
    await rm(join(bundleCache, 'calling-1'), { recursive: true, force: true });
  });
  return readFile(idFile(idFolder(bundleCache)), 'utf8');
}

async function hashOf({ assembly, genome }: Bundle): Promise<string> {
  const hash = createHash('sha256').update(assembly);
  for (const contig of genome.contigs) {
    const spans = genome.sequenceRegions(contig);
    hash.update(JSON.stringify([contig.name, contig.length, spans]));
    for (const { start, end } of spans) {
      for (let from = start; from <= end; from += HASHED_BASES) {
        hash.update(genome.bytes(contig, from, Math.min(end, from + HASHED_BASES - 1)));
        await setImmediate();
      }
    }
  }
  return hash.digest('hex').slice(0, 32);
}

/** A bundle's note of its genome is removed with the bundle, so a genome goes with the last bundle that used it. */
export async function removeUnusedGenomes(home: string): Promise<void> {
  const cached = subdirectories(genomesDirectory(home));
  const used = await Promise.all(
    subdirectories(bundleCacheDirectory(home, '')).map((bundleCache) =>
      readFile(idFile(idFolder(bundleCache)), 'utf8').catch(() => null),
    ),
  );
  for (const directory of cached)
    if (!used.includes(basename(directory))) await rm(directory, { recursive: true, force: true });
}
