import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { messageOf, Problem } from '../../../common/problem.js';
import { BLOCK_HEADER_BYTES, blockSize, END_OF_FILE } from '../bgzf/block.js';
import { isGzip } from '../sniff.js';

const OUTPUT_CHUNK_BYTES = 256 * 1024;

/** The bytes as they are, or inflated where they begin like gzip. */
export async function* decompressed(input: AsyncIterable<Buffer>, name: string): AsyncGenerator<Buffer> {
  const { head, whole } = await peek(input, BLOCK_HEADER_BYTES);
  if (!isGzip(head)) return yield* whole;
  const compressed = Readable.from(blockSize(head) === null ? whole : requiringEndMarker(whole, name), {
    highWaterMark: 2,
  });
  try {
    yield* pipeline(compressed, createGunzip({ chunkSize: OUTPUT_CHUNK_BYTES }), () => {});
  } catch (error) {
    const isZlibError = String((error as NodeJS.ErrnoException).code).startsWith('Z_');
    throw isZlibError ? damagedFile(name, messageOf(error)) : error;
  }
}

/** At least the first `length` bytes, where there are that many, and then the input as if it were unread. */
export async function peek(
  input: AsyncIterable<Buffer>,
  length: number,
): Promise<{ head: Buffer; whole: AsyncIterable<Buffer> }> {
  const iterator = input[Symbol.asyncIterator]();
  let head: Buffer = Buffer.alloc(0);
  while (head.length < length) {
    const next = await iterator.next();
    if (next.done) break;
    head = Buffer.concat([head, next.value]);
  }
  async function* whole(): AsyncGenerator<Buffer> {
    try {
      yield head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head, whole: whole() };
}

/** BGZF that was cut between two blocks is valid gzip. Only its missing end marker shows the loss. */
export async function* requiringEndMarker(
  input: AsyncIterable<Buffer>,
  name: string,
): AsyncGenerator<Buffer> {
  let tail: Buffer = Buffer.alloc(0);
  for await (const chunk of input) {
    tail = Buffer.concat([tail, chunk.subarray(-END_OF_FILE.length)]).subarray(-END_OF_FILE.length);
    yield chunk;
  }
  if (!tail.equals(END_OF_FILE)) throw damagedFile(name, 'no BGZF end marker');
}

export function damagedFile(name: string, cause: string): Problem {
  return new Problem(
    'invalid_reference_source',
    `${name} is cut short or corrupt (${cause}). Fetch it again.`,
  );
}
