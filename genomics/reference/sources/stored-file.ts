import { createHash } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { Problem } from '../../../common/problem.js';

export type ByteCounter = (position: number) => void;

/** A provider's file as it is stored, on this machine or on a server. */
export interface StoredFile {
  readonly name: string;
  readonly size: number | null;
  /** Changes when the file does. */
  readonly version: string;
  /** How much disk space reading it whole takes, until `release`. */
  readonly scratchBytes: number;
  /** From the beginning. `onBytes` is told how far the reading or fetching has come. */
  read(onBytes?: ByteCounter): AsyncIterable<Buffer>;
  /** From `start` up to, but not including, `end` or the end of the file. */
  range(start: number, end: number): AsyncIterable<Buffer>;
  release(): Promise<void>;
}

const CHUNK_BYTES = 256 * 1024;
/** Up to this size a file is known by its content, so the same sources give the same bundle id anywhere. */
const HASHED_UP_TO_BYTES = 2 * 2 ** 30;

export async function localFile(path: string, signal: AbortSignal): Promise<StoredFile> {
  const status = await stat(path).catch(() => null);
  if (!status?.isFile())
    throw new Problem('invalid_reference_source', `There is no file at ${path}. Check the path.`);
  const { size, mtimeMs } = status;
  return {
    name: basename(path),
    size,
    version: size > HASHED_UP_TO_BYTES ? `${size} ${mtimeMs}` : await hashOfFile(path, 'sha256', signal),
    scratchBytes: 0,
    read: (onBytes) => counted(readLocal(path, signal), onBytes),
    range: (start, end) =>
      createReadStream(path, { signal, start, end: end - 1, highWaterMark: CHUNK_BYTES }),
    release: async () => {},
  };
}

export async function* readLocal(path: string, signal: AbortSignal): AsyncGenerator<Buffer> {
  yield* createReadStream(path, { signal, highWaterMark: CHUNK_BYTES });
}

export async function* counted(chunks: AsyncIterable<Buffer>, onBytes?: ByteCounter): AsyncGenerator<Buffer> {
  let position = 0;
  for await (const chunk of chunks) {
    position += chunk.length;
    onBytes?.(position);
    yield chunk;
  }
}

export async function hashOfFile(path: string, algorithm: string, signal: AbortSignal): Promise<string> {
  const hash = createHash(algorithm);
  for await (const chunk of readLocal(path, signal)) hash.update(chunk);
  return hash.digest('hex');
}
