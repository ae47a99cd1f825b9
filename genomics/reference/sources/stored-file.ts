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
  /** The day on which its server says that it last changed. */
  readonly published: string | null;
  /** Its path on this machine, once it is downloaded. */
  localPath(onBytes?: ByteCounter): Promise<string>;
  /** From `start` to the end. `onBytes` is told how far the reading or fetching has come. */
  read(onBytes?: ByteCounter, start?: number): AsyncIterable<Buffer>;
  /** From `start` up to, but not including, `end` or the end of the file. */
  range(start: number, end: number): AsyncIterable<Buffer>;
  release(): Promise<void>;
}

const CHUNK_BYTES = 256 * 1024;
/** Up to this size a file is known by its content, so the same sources give the same bundle id anywhere. */
const HASHED_UP_TO_BYTES = 2 * 2 ** 30;

export async function localFile(
  path: string,
  signal: AbortSignal,
  knownVersion?: string,
): Promise<StoredFile> {
  const status = await stat(path).catch(() => null);
  if (!status?.isFile())
    throw new Problem('invalid_reference_source', `There is no file at ${path}. Check the path.`);
  const { size, mtimeMs } = status;
  return {
    name: basename(path),
    size,
    version:
      knownVersion ??
      (size > HASHED_UP_TO_BYTES ? `${size} ${mtimeMs}` : await hashOfFile(path, 'sha256', signal)),
    published: null,
    scratchBytes: 0,
    localPath: async () => path,
    read: (onBytes, start = 0) => counted(readLocal(path, signal, start), onBytes, start),
    range: (start, end) =>
      createReadStream(path, { signal, start, end: end - 1, highWaterMark: CHUNK_BYTES }),
    release: async () => {},
  };
}

export async function* readLocal(path: string, signal: AbortSignal, start = 0): AsyncGenerator<Buffer> {
  yield* createReadStream(path, { signal, start, highWaterMark: CHUNK_BYTES });
}

export async function* counted(
  chunks: AsyncIterable<Buffer>,
  onBytes?: ByteCounter,
  start = 0,
): AsyncGenerator<Buffer> {
  let position = start;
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
