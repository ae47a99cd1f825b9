import { existsSync } from 'node:fs';
import { checkBundle } from '../../genomics/reference/checksums/bundle-check.js';
import { localTree } from '../../genomics/reference/checksums/seal.js';
import { copyBundle } from '../../genomics/reference/install/copy-bundle.js';
import { bundleDirectory } from '../../genomics/reference/library.js';
import type { BlobStore } from '../../storage/blobs/blob-store.js';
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
  { blobs, backup }: RepairSite,
  jobs: JobStore,
  damaged: DamagedFile[],
): Promise<DamagedFile[]> {
  const left: DamagedFile[] = [];
  // A VCF is listed before its index, so it is whole again by the time that the index is made from it.
  for (const file of damaged) {
    if (backup !== undefined && (await copyIfIntact(blobsOfBackup(backup), blobs, file)))
      console.error(`${describeFault(file)} It was taken from the backup.`);
    else if (await rebuildIndex(jobs, blobs, file)) console.error(`${describeFault(file)} It was rebuilt.`);
    else left.push(file);
  }
  return left;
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
