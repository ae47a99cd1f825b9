import { pipeline, Readable, type Transform } from 'node:stream';
import { createGunzip, createInflateRaw } from 'node:zlib';
import { messageOf, Problem } from '../../../common/problem.js';
import { blockSize, END_OF_FILE } from '../bgzf/block.js';

const OUTPUT_CHUNK_BYTES = 256 * 1024;

const ZIP = {
  signature: 'PK\x03\x04',
  headerBytes: 30,
  methodAt: 8,
  deflated: 8,
  nameLengthAt: 26,
  extraLengthAt: 28,
};

/** The bytes as they are, or inflated where they begin like gzip. Of a zip archive, its first file. */
export async function* decompressed(input: AsyncIterable<Buffer>, name: string): AsyncGenerator<Buffer> {
  const { head, whole } = await peek(input, ZIP.headerBytes);
  const options = { chunkSize: OUTPUT_CHUNK_BYTES };
  if (head[0] === 0x1f && head[1] === 0x8b) {
    yield* inflated(
      blockSize(head) === null ? whole : requiringEndMarker(whole, name),
      createGunzip(options),
      name,
    );
  } else if (head.length >= ZIP.headerBytes && head.indexOf(ZIP.signature) === 0) {
    if (head.readUInt16LE(ZIP.methodAt) !== ZIP.deflated) {
      throw new Problem(
        'invalid_reference_source',
        `${name} is a zip archive that does not begin with a deflated file. Unpack it first.`,
      );
    }
    const start =
      ZIP.headerBytes + head.readUInt16LE(ZIP.nameLengthAt) + head.readUInt16LE(ZIP.extraLengthAt);
    yield* inflated(skipping(whole, start), createInflateRaw(options), name);
  } else yield* whole;
}

async function* inflated(
  input: AsyncIterable<Buffer>,
  inflater: Transform,
  name: string,
): AsyncGenerator<Buffer> {
  try {
    yield* pipeline(Readable.from(input, { highWaterMark: 2 }), inflater, () => {});
  } catch (error) {
    const isZlibError = String((error as NodeJS.ErrnoException).code).startsWith('Z_');
    throw isZlibError ? damagedFile(name, messageOf(error)) : error;
  }
}

async function* skipping(input: AsyncIterable<Buffer>, bytes: number): AsyncGenerator<Buffer> {
  let left = bytes;
  for await (const chunk of input) {
    if (left < chunk.length) yield chunk.subarray(left);
    left = Math.max(0, left - chunk.length);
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
