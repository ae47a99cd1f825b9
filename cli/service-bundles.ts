import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Assembly } from '../common/assembly.js';
import { isFinished } from '../common/job-state.js';
import { varloomHome } from '../common/paths.js';
import { Problem } from '../common/problem.js';
import { readServiceSettings } from '../runtime/settings.js';

/** Where machines share an S3 blob store, makes this home's current bundle theirs too. */
export async function shareCurrentBundle(assembly: Assembly): Promise<void> {
  const settings = readServiceSettings();
  if (!settings.VARLOOM_BLOB_STORE?.startsWith('s3://')) return;
  const [{ openBlobStore }, { BundleCatalog }] = await Promise.all([
    import('../runtime/stores.js'),
    import('../storage/bundles/bundle-catalog.js'),
  ]);
  const home = varloomHome();
  console.error(`Sharing the bundle through ${settings.VARLOOM_BLOB_STORE}`);
  await new BundleCatalog(home, await openBlobStore(home, settings)).share(assembly);
}

/** False in a home that has only ever been used without the service. */
export function hasDatabase(): boolean {
  return readServiceSettings().DATABASE_URL !== undefined || existsSync(join(varloomHome(), 'postgres'));
}

/** The finished jobs that use a bundle. It throws if an unfinished one does, which keeps the bundle that it started with. */
export async function finishedJobsUsing(bundleId: string): Promise<string[]> {
  if (!hasDatabase()) return [];
  const { withStores } = await import('./with-stores.js');
  const using = await withStores(({ jobs }) => jobs.usingBundle(bundleId));
  const unfinished = using.find(({ status }) => !isFinished(status));
  if (unfinished === undefined) return using.map(({ id }) => id);
  throw new Problem(
    'conflict',
    `Unfinished jobs use ${bundleId}, such as ${unfinished.id}. Wait for them, or cancel them.`,
  );
}
