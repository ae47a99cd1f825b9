import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { Problem } from '../../../common/problem.js';

/** A provider's file as it is stored, on this machine or on a server. */
export interface StoredFile {
  readonly name: string;
  readonly size: number | null;
  /** Changes when the file does. */
  readonly version: string;
  /** From the beginning. `onBytes` is told how far the reading or fetching has come. */
  read(onBytes?: (position: number) => void): AsyncIterable<Buffer>;
}

const CHUNK_BYTES = 256 * 1024;
const HASHED_UP_TO_BYTES = 2 * 2 ** 30;

export async function localFile(path: string, signal: AbortSignal): Promise<StoredFile> {
  const status = await stat(path).catch(() => null);
  if (!status?.isFile())
    throw new Problem('invalid_reference_source', `There is no file at ${path}. Check the path.`);
  return {
    name: basename(path),
    size: status.size,
    version:
      status.size > HASHED_UP_TO_BYTES ? `${status.size} ${status.mtimeMs}` : await contentHash(path, signal),
    read: (onBytes) => readLocal(path, signal, onBytes),
  };
}

export async function* readLocal(
  path: string,
  signal: AbortSignal,
  onBytes?: (position: number) => void,
): AsyncGenerator<Buffer> {
  let position = 0;
  for await (const chunk of createReadStream(path, { signal, highWaterMark: CHUNK_BYTES })) {
    onBytes?.((position += chunk.length));
    yield chunk;
  }
}

async function contentHash(path: string, signal: AbortSignal): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of readLocal(path, signal)) hash.update(chunk);
  return hash.digest('hex');
}
