import { createHash } from 'node:crypto';
import { open, stat } from 'node:fs/promises';
import type { Readable } from 'node:stream';
import { Problem } from '../../common/problem.js';
import type { BlobStore, ByteRange } from './blob-store.js';
import { digestOfFile } from './transfers.js';

/** A blob, with the checksum that was made when it was written. */
export interface RecordedBlob {
  blobKey: string;
  sha256: string;
}

const REMEMBERED_COPIES = 10_000;
/** Up to this size a download waits for the check, and so damage can be answered with a problem document. */
const CHECKED_FIRST_BYTES = 256 * 2 ** 20;
/** A file's times move in ticks, so a write just after the last one may leave them as they were. */
const CLOCK_TICK_MS = 20;

/** For each local copy, what it looked like when it was hashed, and the hash. */
const hashed = new Map<string, { state: string; sha256: Promise<string> }>();

/**
 * A path from which to read the blob, whose content matches its checksum. A copy is hashed once, and again
 * whenever the file system says that it has changed. A damaged copy of a remote blob is fetched anew.
 */
export async function checkedPath(
  blobs: BlobStore,
  blob: RecordedBlob,
  signal?: AbortSignal,
): Promise<string> {
  for (let fetches = blobs.remote ? 2 : 1; fetches > 0; fetches--) {
    try {
      const path = await blobs.localPath(blob.blobKey, signal);
      if ((await sha256OfCopy(path)) === blob.sha256) return path;
    } catch (error) {
      if (!(await blobs.exists(blob.blobKey))) throw damagedBlob(blob, 'is missing');
      if (!blobs.remote || fetches === 1) throw error;
    }
    await blobs.forgetCopy(blob.blobKey);
  }
  throw damagedBlob(blob);
}

/** A blob or a range of it, for a download. Only a range of a large blob goes unchecked. */
export async function readChecked(
  blobs: BlobStore,
  blob: RecordedBlob & { bytes: number },
  range?: ByteRange,
): Promise<AsyncIterable<Buffer>> {
  const isSmall = blob.bytes <= CHECKED_FIRST_BYTES;
  if (!isSmall && !(await blobs.exists(blob.blobKey))) throw damagedBlob(blob, 'is missing');
  const content = isSmall
    ? (await open(await checkedPath(blobs, blob))).createReadStream({ ...range, highWaterMark: 1 << 18 })
    : await blobs.read(blob.blobKey, range);
  return range ? content : checkedContent(content, blob);
}

/** The whole blob. Its last piece is held back until the checksum is known, so a damaged one never ends well. */
export async function* checkedContent(content: Readable, blob: RecordedBlob): AsyncGenerator<Buffer> {
  const hash = createHash('sha256');
  let held: Buffer | undefined;
  for await (const chunk of content) {
    if (held) yield held;
    hash.update((held = chunk));
  }
  if (hash.digest('hex') !== blob.sha256) throw damagedBlob(blob);
  if (held) yield held;
}

export function damagedBlob(
  { blobKey }: Pick<RecordedBlob, 'blobKey'>,
  fault = 'differs from its checksum',
): Problem {
  return new Problem(
    'data_damaged',
    `The stored file ${blobKey} ${fault}. The operator can run "varloom verify --repair", which rebuilds it or takes it from a backup.`,
  );
}

async function sha256OfCopy(path: string): Promise<string> {
  const { ino, size, ctimeNs, ctimeMs } = await stat(path, { bigint: true });
  const state = `${ino} ${size} ${ctimeNs}`;
  const known = hashed.get(path);
  if (known?.state === state) return known.sha256;
  const sha256 = digestOfFile(path).then((digest) => digest.sha256);
  if (Math.abs(Date.now() - Number(ctimeMs)) > CLOCK_TICK_MS) {
    hashed.set(path, { state, sha256 });
    sha256.catch(() => hashed.delete(path));
    if (hashed.size > REMEMBERED_COPIES) hashed.delete(hashed.keys().next().value!);
  }
  return sha256;
}
