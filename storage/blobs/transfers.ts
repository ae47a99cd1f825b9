import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { dirname, join } from 'node:path';
import { Readable } from 'node:stream';
import { json } from 'node:stream/consumers';
import pLimit from 'p-limit';
import { filesUnder } from '../local-files.js';
import type { BlobStore } from './blob-store.js';

export interface Digest {
  bytes: number;
  sha256: string;
}

const PARALLEL_TRANSFERS = 4;

export async function digestOfFile(path: string, signal?: AbortSignal): Promise<Digest> {
  const hash = createHash('sha256');
  let bytes = 0;
  for await (const chunk of createReadStream(path, { signal, highWaterMark: 1 << 20 })) {
    hash.update(chunk);
    bytes += chunk.length;
  }
  return { bytes, sha256: hash.digest('hex') };
}

export function writeJson(blobs: BlobStore, key: string, value: unknown): Promise<void> {
  return blobs.write(key, Readable.from([Buffer.from(JSON.stringify(value))]));
}

export async function readJson<Value>(blobs: BlobStore, key: string): Promise<Value> {
  return (await json(await blobs.read(key))) as Value;
}

/** Moves every file of a local folder to the same name under the prefix. */
export async function publishDirectory(blobs: BlobStore, prefix: string, directory: string, signal?: AbortSignal): Promise<void> {
  const publish = (file: string): Promise<void> => blobs.publish(`${prefix}/${file}`, join(directory, file), signal);
  await pLimit(PARALLEL_TRANSFERS).map(await filesUnder(directory), publish);
}

/** A local folder that holds these files of the prefix. */
export async function localDirectory(blobs: BlobStore, prefix: string, files: string[], signal?: AbortSignal): Promise<string> {
  const paths = await pLimit(PARALLEL_TRANSFERS).map(files, (file) => blobs.localPath(`${prefix}/${file}`, signal));
  return files[0].split('/').reduce((path) => dirname(path), paths[0]);
}
