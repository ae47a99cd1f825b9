import { existsSync, readdirSync, statSync } from 'node:fs';
import { mkdir, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { sum } from '../../../common/statistics.js';
import { Problem } from '../../../common/problem.js';
import type { LayerInputs } from './draft-bundle.js';
import { cacheDirectory } from './cache-folders.js';
import { layerNamed } from './registry.js';

/** The finished layers, and the downloads of the one layer that is being built. */
export function estimateDiskBytes(layers: ReadonlyMap<string, LayerInputs>): number {
  const built = [...layers].flatMap(([name, { sources }]) =>
    sources.map(({ bytes }) => bytes * (layerNamed(name)?.download?.keptShare ?? 1)),
  );
  const downloads = [...layers.values()].map(({ sources }) =>
    sum(sources.map(({ scratchBytes }) => scratchBytes)),
  );
  return sum(built) + Math.max(...downloads);
}

/** What earlier installs left counts as done, so that one can be resumed on a disk that it has mostly filled. */
export async function requireDiskSpace(home: string, bytes: number): Promise<void> {
  await mkdir(home, { recursive: true });
  const { bavail, bsize } = await statfs(home);
  const free = bavail * bsize;
  if (bytes <= free || bytes <= free + directoryBytes(cacheDirectory(home))) return;
  throw new Problem(
    'disk_full',
    `This bundle needs about ${formatBytes(bytes)}, and ${home} has ${formatBytes(free)} free. ` +
      'Free some space, point VARLOOM_HOME at a larger disk, or choose a smaller profile.',
  );
}

export function directoryBytes(directory: string): number {
  const entries = existsSync(directory) ? readdirSync(directory, { recursive: true, encoding: 'utf8' }) : [];
  const statuses = entries.map((entry) => statSync(join(directory, entry), { throwIfNoEntry: false }));
  return sum(statuses.map((status) => (status?.isFile() ? status.size : 0)));
}

export function formatBytes(bytes: number): string {
  const units = ['B', 'kB', 'MB', 'GB', 'TB'];
  const power = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${Number((bytes / 1000 ** power).toPrecision(3))} ${units[power]}`;
}
