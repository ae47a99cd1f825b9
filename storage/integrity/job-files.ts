import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import pLimit from 'p-limit';
import { indexVcf } from '../../genomics/formats/tabix/index-vcf.js';
import type { Fault } from '../../genomics/reference/checksums/seal.js';
import type { BlobStore } from '../blobs/blob-store.js';
import { checkedContent, checkedPath, type RecordedBlob } from '../blobs/checked.js';
import { isEmpty, type Queryable } from '../database.js';
import type { Job, JobFile } from '../jobs/job.js';
import type { JobStore } from '../jobs/job-store.js';

export interface RecordedFile extends JobFile {
  jobId: string;
}

export interface DamagedFile extends RecordedFile {
  fault: Fault;
}

const PARALLEL_READS = 4;

/** Every job's files. It reads the schema of any release, since a backup must not migrate the database. */
export async function recordedFiles(database: Queryable): Promise<RecordedFile[]> {
  if (await isEmpty(database)) return [];
  const { rows } = await database.query(
    `SELECT job_id AS "jobId", name, kind, sample, bytes, sha256, blob_key AS "blobKey" FROM job_files ORDER BY position`,
  );
  return rows;
}

/** Reads each file from the store itself, and not from a local copy. */
export async function findDamagedFiles(
  blobs: BlobStore,
  files: readonly RecordedFile[],
): Promise<DamagedFile[]> {
  const found = await pLimit(PARALLEL_READS).map(files, async (file) => {
    const fault = await faultOf(blobs, file);
    return fault === null ? [] : { ...file, fault };
  });
  return found.flat();
}

/** Leaves out what a running service deleted or wrote anew while the files were being read. */
export function stillRecorded(damaged: DamagedFile[], now: readonly RecordedFile[]): DamagedFile[] {
  const identities = new Set(now.map(({ blobKey, sha256 }) => blobKey + sha256));
  return damaged.filter(({ blobKey, sha256 }) => identities.has(blobKey + sha256));
}

/** False where the other store's copy is no better. */
export async function copyIfIntact(from: BlobStore, to: BlobStore, file: RecordedBlob): Promise<boolean> {
  if ((await faultOf(from, file)) !== null) return false;
  await to.write(file.blobKey, Readable.from(checkedContent(await from.read(file.blobKey), file)));
  return true;
}

/** Makes a VCF's index again. False where the index is an alignment's. */
export async function rebuildIndex(
  { jobs, blobs }: { jobs: JobStore; blobs: BlobStore },
  job: Job,
  file: JobFile,
): Promise<boolean> {
  const vcf = job.files.find(({ blobKey }) => blobKey === file.blobKey.replace(/\.(tbi|csi)$/, ''));
  if (vcf?.kind !== 'vcf') return false;
  const { bytes } = await indexVcf(await checkedPath(blobs, vcf));
  await blobs.write(file.blobKey, Readable.from([bytes]));
  const sha256 = createHash('sha256').update(bytes).digest('hex');
  await jobs.record(job.id, { files: [{ ...file, bytes: bytes.length, sha256 }] });
  return true;
}

async function faultOf(blobs: BlobStore, { blobKey, sha256 }: RecordedBlob): Promise<Fault | null> {
  const hash = createHash('sha256');
  try {
    for await (const chunk of await blobs.read(blobKey)) hash.update(chunk);
  } catch (error) {
    if (await blobs.exists(blobKey)) throw error;
    return 'is missing';
  }
  return hash.digest('hex') === sha256 ? null : 'differs from its checksum';
}
