import { join } from 'node:path';
import { checkBundle } from '../../genomics/reference/checksums/bundle-check.js';
import type { FileTree } from '../../genomics/reference/checksums/seal.js';
import { bundleDirectory, bundleIds } from '../../genomics/reference/library.js';
import type { BlobStore } from '../../storage/blobs/blob-store.js';
import { SHARED_BUNDLES, sharedBundleIds, sharedTree } from '../../storage/bundles/shared-bundles.js';
import type { Queryable } from '../../storage/database.js';
import type { DamagedFile } from '../../storage/integrity/job-files.js';
import { ReportStore } from '../../storage/reports/report-store.js';

/** One copy of a bundle, and what is wrong with it. */
export interface BundleFinding {
  id: string;
  /** Whether the copy is the blob store's. */
  shared: boolean;
  sealed: boolean;
  /** A sentence for each damaged file. */
  faults: string[];
}

/** Checks the bundles of a home or a backup, and those in its blob store. */
export async function inspectBundles(home: string, blobs: BlobStore): Promise<BundleFinding[]> {
  const findings: BundleFinding[] = [];
  const inspect = async (id: string, place: string | FileTree): Promise<void> => {
    const { damage, sealed } = await checkBundle(place);
    const shared = typeof place !== 'string';
    const faults = damage.map(
      ({ file, fault }) => `${join(SHARED_BUNDLES, id, file)} ${shared ? 'in the blob store ' : ''}${fault}.`,
    );
    findings.push({ id, shared, sealed, faults });
  };
  for (const id of bundleIds(home)) await inspect(id, bundleDirectory(home, id));
  for (const id of await sharedBundleIds(blobs)) await inspect(id, await sharedTree(blobs, id));
  return findings;
}

/** A database that no release with reports has migrated yet has none. */
export async function inspectReports(database: Queryable): Promise<string[]> {
  const { rows } = await database.query(`SELECT to_regclass('report_files') AS found`);
  if (rows[0].found === null) return [];
  return (await new ReportStore(database).damaged()).map(
    ({ report_id, format }) =>
      `The ${format} file of the issued report ${report_id} is missing or differs from its checksum. Only a restored database has it whole.`,
  );
}

export function describeFault({ blobKey, name, jobId, fault }: DamagedFile): string {
  return `${blobKey} (${JSON.stringify(name)} of job ${jobId}) ${fault}.`;
}
