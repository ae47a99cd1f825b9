import { cp, mkdir, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Command } from 'commander';
import { pathExists } from '../../common/local-files.js';
import { varloomHome } from '../../common/paths.js';
import { Problem } from '../../common/problem.js';
import { bundlesDirectory } from '../../genomics/reference/library.js';
import { readServiceSettings } from '../../runtime/settings.js';
import { openBlobStore, openStores, type Stores } from '../../runtime/stores.js';
import type { BlobStore } from '../../storage/blobs/blob-store.js';
import { SHARED_BUNDLE_PREFIXES } from '../../storage/bundles/bundle-catalog.js';
import { type Database, isEmpty, openDatabase } from '../../storage/database.js';
import { findDamagedFiles, recordedFiles, stillRecorded } from '../../storage/integrity/job-files.js';
import { JOBS_PREFIX } from '../../storage/jobs/job.js';
import { blobsOfBackup, DUMP_FILE, sealBackup, verifyBackup } from '../backup/backup-folder.js';
import { describeFault, inspectBundles, inspectReports } from '../backup/inspection.js';
import { runPostgresTool } from '../backup/postgres-tools.js';
import { repairFiles } from '../backup/repair.js';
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
  const saved = blobsOfBackup(folder);
  const faults = await withDatabase(async (database, url) => {
    const before = await recordedFiles(database);
    // The database comes first, so every file that it lists is already in the blob store.
    await runPostgresTool('pg_dump', url, ['--format=custom', `--file=${join(folder, DUMP_FILE)}`]);
    const dumped = await recordedFiles(database);
    const prefixes = [JOBS_PREFIX, ...(options.bundles ? SHARED_BUNDLE_PREFIXES : [])];
    await copyBlobs(await openBlobStore(home, readServiceSettings()), saved, prefixes);
    if (options.bundles) await copyFolder(bundlesDirectory(home), bundlesDirectory(folder));

    const damaged = await findDamagedFiles(saved, dumped);
    const after = await recordedFiles(database);
    const deleted = new Set([...before, ...dumped].map(({ jobId }) => jobId));
    for (const { jobId } of after) deleted.delete(jobId);
    await sealBackup(folder, [...deleted]);
    return [...stillRecorded(damaged, after).map(describeFault), ...(await inspectReports(database))];
  });
  faults.push(...(await inspectBundles(folder, saved)).flatMap((bundle) => bundle.faults));
  if (faults.length === 0) return console.error(`Backed up to ${folder}`);
  for (const fault of faults) console.error(fault);
  throw new Problem(
    'data_damaged',
    `The backup in ${folder} can be restored, but has no good copy of the files above. Keep your earlier backups, and run "varloom verify --repair --from EARLIER_BACKUP".`,
  );
}

async function restore(folder: string, options: { allowDamage: boolean }): Promise<void> {
  const home = varloomHome();
  const { deleted_jobs: deleted = [] } = await verifyBackup(folder, options);
  const saved = blobsOfBackup(folder);
  const blobs = await openBlobStore(home, readServiceSettings());
  const faults = await withDatabase(async (database, url) => {
    if (!(await isEmpty(database))) {
      throw new Problem(
        'conflict',
        'The database is not empty. Restore into a new home or a new database, before starting Varloom on it.',
      );
    }
    // The database comes last and in one transaction, so a restore that is cut short can be run again.
    await copyBlobs(saved, blobs, [JOBS_PREFIX, ...SHARED_BUNDLE_PREFIXES]);
    await copyFolder(bundlesDirectory(folder), bundlesDirectory(home));
    await runPostgresTool('pg_restore', url, ['--single-transaction', join(folder, DUMP_FILE)]);
    const stores = await openStores(url);
    try {
      await settleJobs(stores, await saved.list(JOBS_PREFIX), deleted);
      const damaged = await findDamagedFiles(blobs, await recordedFiles(database));
      const left = await repairFiles({ home, blobs }, stores.jobs, damaged);
      return [...left.map(describeFault), ...(await inspectReports(database))];
    } finally {
      await stores.database.end();
    }
  });
  faults.push(...(await inspectBundles(home, blobs)).flatMap((bundle) => bundle.faults));
  for (const fault of faults) console.error(fault);
  if (faults.length > 0) {
    console.error(
      'Every job and verdict was kept, but reading a file above gives data_damaged. "varloom verify --repair --from OTHER_BACKUP" replaces them.',
    );
  }
  console.error(`Restored ${folder}`);
}

/** Jobs made or deleted while the backup ran are in only one of its two halves. */
async function settleJobs({ jobs, sweeps }: Stores, savedKeys: string[], deleted: string[]): Promise<void> {
  const withBlobs = [...new Set(savedKeys.map((key) => key.split('/')[1]))];
  const known = await jobs.statusesOf(withBlobs);
  for (const jobId of withBlobs) if (!known.has(jobId)) await sweeps.schedule(jobId);
  for (const jobId of deleted) await sweeps.deleteJob(jobId);
}

/** Unlike `withStores`, it does not migrate. */
function withDatabase<Result>(work: (database: Database, url: string) => Promise<Result>): Promise<Result> {
  return withDatabaseUrl(async (url) => {
    const database = openDatabase(url);
    return work(database, url).finally(() => database.end());
  });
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
    .option('--allow-damage', 'go on where files of the backup have changed since it was made', false)
    .action(restore);
}
