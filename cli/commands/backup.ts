import { cp, mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { varloomHome } from '../../common/paths.js';
import { Problem } from '../../common/problem.js';
import { bundlesDirectory } from '../../genomics/reference/library.js';
import { readServiceSettings } from '../../runtime/settings.js';
import { openBlobStore, openStores, type Stores } from '../../runtime/stores.js';
import type { BlobStore } from '../../storage/blobs/blob-store.js';
import { FolderBlobStore } from '../../storage/blobs/folder-store.js';
import { SHARED_BUNDLE_PREFIXES } from '../../storage/bundles/bundle-catalog.js';
import { isEmpty, openDatabase } from '../../storage/database.js';
import { JOBS_PREFIX } from '../../storage/jobs/job.js';
import { pathExists } from '../../storage/local-files.js';
import {
  BLOBS_FOLDER,
  BUNDLES_FOLDER,
  DUMP_FILE,
  sealBackup,
  verifyBackup,
} from '../backup/backup-folder.js';
import { runPostgresTool } from '../backup/postgres-tools.js';
import { withDatabaseUrl } from '../with-stores.js';

async function copyBlobs(from: BlobStore, to: BlobStore, prefixes: string[]): Promise<void> {
  for (const key of (await Promise.all(prefixes.map((prefix) => from.list(prefix)))).flat()) {
    try {
      await to.write(key, await from.read(key));
    } catch (error) {
      // The service may be running, and removes work files and deleted jobs as it goes.
      if (await from.exists(key)) throw error;
    }
  }
}

async function copyFolder(from: string, to: string): Promise<void> {
  if (await pathExists(from)) await cp(from, to, { recursive: true, force: false });
}

async function backUp(folder: string, options: { bundles: boolean }): Promise<void> {
  const home = varloomHome();
  await mkdir(folder, { recursive: true, mode: 0o700 });
  if ((await readdir(folder)).length > 0)
    throw new Problem('conflict', `${folder} is not empty. Name a new folder.`);
  // The database comes first, so every file that it lists is already in the blob store.
  await withDatabaseUrl((url) =>
    runPostgresTool('pg_dump', url, ['--format=custom', `--file=${join(folder, DUMP_FILE)}`]),
  );
  const prefixes = [JOBS_PREFIX, ...(options.bundles ? SHARED_BUNDLE_PREFIXES : [])];
  await copyBlobs(
    await openBlobStore(home, readServiceSettings()),
    new FolderBlobStore(join(folder, BLOBS_FOLDER)),
    prefixes,
  );
  if (options.bundles) await copyFolder(bundlesDirectory(home), join(folder, BUNDLES_FOLDER));
  await sealBackup(folder);
  console.error(`Backed up to ${folder}`);
}

async function restore(folder: string): Promise<void> {
  const home = varloomHome();
  await verifyBackup(folder);
  const [saved, blobs] = [
    new FolderBlobStore(join(folder, BLOBS_FOLDER)),
    await openBlobStore(home, readServiceSettings()),
  ];
  await withDatabaseUrl(async (url) => {
    const database = openDatabase(url);
    if (!(await isEmpty(database).finally(() => database.end()))) {
      throw new Problem(
        'conflict',
        'The database is not empty. Restore into a new home or a new database, before starting Varloom on it.',
      );
    }
    // The database comes last and in one transaction, so a restore that is cut short can be run again.
    await copyBlobs(saved, blobs, [JOBS_PREFIX, ...SHARED_BUNDLE_PREFIXES]);
    await copyFolder(join(folder, BUNDLES_FOLDER), bundlesDirectory(home));
    await runPostgresTool('pg_restore', url, ['--single-transaction', join(folder, DUMP_FILE)]);
    const stores = await openStores(url);
    await settleJobs(stores, await saved.list(JOBS_PREFIX)).finally(() => stores.database.end());
  });
  console.error(`Restored ${folder}`);
}

/** Jobs made or deleted while the backup ran are in only one of its two halves. */
async function settleJobs({ jobs, sweeps }: Stores, savedKeys: string[]): Promise<void> {
  const withBlobs = [...new Set(savedKeys.map((key) => key.split('/')[1]))];
  const known = await jobs.statusesOf(withBlobs);
  for (const jobId of withBlobs) if (!known.has(jobId)) await sweeps.schedule(jobId);
  for (const jobId of await jobs.withFilesOtherThan(savedKeys)) {
    console.error(
      `Job ${jobId} lacks files in this backup, as one deleted meanwhile would. It was left out.`,
    );
    await sweeps.deleteJob(jobId);
  }
}

export function register(program: Command): void {
  program
    .command('backup')
    .description(
      'copy the database, the files and the reference bundles to a new folder; the service may be running',
    )
    .argument('<folder>')
    .option('--no-bundles', 'leave out the reference bundles')
    .action(backUp);
  program
    .command('restore')
    .description('load a backup into an empty database and blob store')
    .argument('<folder>')
    .action(restore);
}
