import { existsSync } from 'node:fs';
import { rebuildResult } from '../../activities/variant-files/rebuild-results.js';
import { asProblem } from '../../common/problem.js';
import { checkBundle } from '../../genomics/reference/checksums/bundle-check.js';
import { localTree } from '../../genomics/reference/checksums/seal.js';
import { copyBundle } from '../../genomics/reference/install/copy-bundle.js';
import { bundleDirectory } from '../../genomics/reference/library.js';
import { scratchOf } from '../../runtime/stores.js';
import type { BlobStore } from '../../storage/blobs/blob-store.js';
import { BundleCatalog } from '../../storage/bundles/bundle-catalog.js';
import { sharedTree, uploadBundle } from '../../storage/bundles/shared-bundles.js';
import { copyIfIntact, type DamagedFile, rebuildIndex } from '../../storage/integrity/job-files.js';
import type { JobStore } from '../../storage/jobs/job-store.js';
import { blobsOfBackup } from './backup-folder.js';
import { type BundleFinding, describeFault } from './inspection.js';

export interface RepairSite {
  home: string;
  blobs: BlobStore;
  /** The folder of a backup from which good copies may be taken. */
  backup?: string;
}

/** Gives the files that could not be repaired. */
export async function repairFiles(
  site: RepairSite,
  jobs: JobStore,
  damaged: DamagedFile[],
): Promise<DamagedFile[]> {
  const { blobs, backup } = site;
  const left: DamagedFile[] = [];
  // Files are listed in the order of their making, so each is whole again before another is derived from it.
  for (const file of damaged) {
    if (backup !== undefined && (await copyIfIntact(blobsOfBackup(backup), blobs, file)))
      console.error(`${describeFault(file)} It was taken from the backup.`);
    else if (await rebuild(site, jobs, file)) console.error(`${describeFault(file)} It was rebuilt.`);
    else left.push(file);
  }
  return left;
}

/** False where the file cannot be derived, or what it comes from is damaged or gone too. */
async function rebuild({ home, blobs }: RepairSite, jobs: JobStore, file: DamagedFile): Promise<boolean> {
  const job = await jobs.find(file.jobId);
  if (job === null) return false;
  const services = { blobs, jobs, bundles: new BundleCatalog(home, blobs) };
  try {
    if (file.kind === 'index') return await rebuildIndex(services, job, file);
    return await scratchOf(home).use((scratch) => rebuildResult(services, job, file, scratch));
  } catch (error) {
    const problem = asProblem(error);
    if (problem === null || problem.retryable || problem.code === 'disk_full') throw error;
    return false;
  }
}

/** Replaces a damaged copy of a bundle by an intact one, from this home, the blob store or the backup. */
export async function repairBundle(
  { home, blobs, backup }: RepairSite,
  { id, shared }: BundleFinding,
): Promise<boolean> {
  const directory = bundleDirectory(home, id);
  if (!existsSync(directory) || (await checkBundle(directory)).damage.length > 0) {
    const copies = [await sharedTree(blobs, id)];
    if (backup !== undefined)
      copies.push(await localTree(bundleDirectory(backup, id)), await sharedTree(blobsOfBackup(backup), id));
    const checks = await Promise.all(copies.map(checkBundle));
    // A copy without checksums may have the very same damage.
    const good = copies.find((_, at) => checks[at].sealed && checks[at].damage.length === 0);
    if (good === undefined) return false;
    await copyBundle(home, id, good);
  }
  if (shared) await uploadBundle(blobs, id, directory);
  console.error(`Bundle ${id} was replaced by an intact copy.`);
  return true;
}
