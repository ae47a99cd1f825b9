import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';

/** Its presence marks a built layer's folder as complete. */
export const RECORD_FILE = 'layer.json';

/** Its presence marks an unfinished folder as worth keeping. The number is its format. */
export const CHECKPOINT_FILE = 'checkpoint.1';

export function cacheDirectory(home: string): string {
  return join(home, 'reference-cache');
}

export function downloadsDirectory(home: string): string {
  return join(cacheDirectory(home), 'downloads');
}

export function layersDirectory(home: string): string {
  return join(cacheDirectory(home), 'layers');
}

/**
 * Runs a removal, then deletes the layers that only it had linked to. What an unfinished install has built was
 * never linked to, and stays.
 */
export function pruneLayersAfter(home: string, removal: () => void): void {
  const layers = layersDirectory(home);
  const isLinked = (key: string): boolean =>
    (statSync(join(layers, key, RECORD_FILE), { throwIfNoEntry: false })?.nlink ?? 0) > 1;
  const linked = (existsSync(layers) ? readdirSync(layers) : []).filter(isLinked);
  removal();
  // A layer links to its parts, whose keys are longer, so it has to go first.
  for (const key of linked.sort((a, b) => a.length - b.length)) {
    if (!isLinked(key) && !existsSync(join(layers, `${key}.lock`)))
      rmSync(join(layers, key), { recursive: true });
  }
}
