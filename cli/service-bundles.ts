import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Assembly } from '../common/assembly.js';
import { varloomHome } from '../common/paths.js';
import { Problem } from '../common/problem.js';
import { readServiceSettings } from '../runtime/settings.js';

/** Where machines share an S3 blob store, makes this home's current bundle theirs too. */
export async function shareCurrentBundle(assembly: Assembly): Promise<void> {
  const settings = readServiceSettings();
  if (!settings.VARLOOM_BLOB_STORE?.startsWith('s3://')) return;
  const [{ openBlobStore }, { BundleCatalog }, { Scratch }] = await Promise.all([
    import('../runtime/stores.js'),
    import('../storage/bundles/bundle-catalog.js'),
    import('../storage/scratch.js'),
  ]);
  const home = varloomHome();
  console.error(`Sharing the bundle through ${settings.VARLOOM_BLOB_STORE}`);
  await new BundleCatalog(
    home,
    await openBlobStore(home, settings),
    new Scratch(join(home, 'scratch')),
  ).share(assembly);
}

/** A running job keeps the bundle that it started with. */
export async function refuseIfJobsNeed(bundleId: string): Promise<void> {
  if (readServiceSettings().DATABASE_URL === undefined && !existsSync(join(varloomHome(), 'postgres')))
    return;
  const { withStores } = await import('./with-stores.js');
  const jobIds = await withStores(({ jobStatus }) => jobStatus.unfinishedUsing(bundleId));
  if (jobIds.length === 0) return;
  throw new Problem(
    'conflict',
    `Unfinished jobs use ${bundleId}, such as ${jobIds[0]}. Wait for them, or cancel them.`,
  );
}
