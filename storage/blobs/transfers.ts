import { createHash } from 'node:crypto';
import { open, symlink } from 'node:fs/promises';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import pLimit from 'p-limit';
import type { BlobStore } from './blob-store.js';

export interface Digest {
  bytes: number;
  sha256: string;
}

const PARALLEL_TRANSFERS = 4;

export async function digestOfFile(path: string, signal?: AbortSignal): Promise<Digest> {
  const hash = createHash('sha256');
  // One buffer for all reads: a stream's fresh ones keep the garbage collector busier than the hash.
  const buffer = Buffer.allocUnsafe(1 << 20);
  const file = await open(path);
  try {
    for (let bytes = 0; ;) {
      signal?.throwIfAborted();
      const { bytesRead } = await file.read(buffer, 0, buffer.length, bytes);
      if (bytesRead === 0) return { bytes, sha256: hash.digest('hex') };
      hash.update(buffer.subarray(0, bytesRead));
      bytes += bytesRead;
    }
  } finally {
    await file.close();
  }
}

export function writeJson(blobs: BlobStore, key: string, value: unknown): Promise<void> {
  return blobs.write(key, Readable.from([Buffer.from(JSON.stringify(value))]));
}

export async function readJson<Value>(blobs: BlobStore, key: string): Promise<Value> {
  return (await json(await blobs.read(key))) as Value;
}

/** Some files, by name, and the two places between which they travel. */
export interface FileSet {
  prefix: string;
  directory: string;
  files: string[];
}

/** Moves files from the folder to the prefix. */
export async function publishFiles(
  blobs: BlobStore,
  { prefix, directory, files }: FileSet,
  signal?: AbortSignal,
): Promise<void> {
  await pLimit(PARALLEL_TRANSFERS).map(new Set(files), (file) =>
    blobs.publish(`${prefix}/${file}`, join(directory, file), signal),
  );
}

/** Makes blobs of the prefix appear in the folder, as links that are only to be read. */
export async function linkFiles(
  blobs: BlobStore,
  { prefix, directory, files }: FileSet,
  signal?: AbortSignal,
): Promise<void> {
  await pLimit(PARALLEL_TRANSFERS).map(new Set(files), async (file) =>
    symlink(await blobs.localPath(`${prefix}/${file}`, signal), join(directory, file)),
  );
}
