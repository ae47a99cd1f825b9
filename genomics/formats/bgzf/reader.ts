import { type FileHandle, open } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { promisify } from 'node:util';
import { createGunzip, gunzip } from 'node:zlib';
import { Problem } from '../../../common/problem.js';
import { isGzip } from '../sniff.js';
import { BLOCK_HEADER_BYTES, blockSize, textSizeOfBlock } from './block.js';

export interface TextChunk {
  text: Buffer;
  /** The whole BGZF blocks that inflate to `text`, where the file is BGZF. */
  blocks: Buffer | null;
  /** The share of the file that has been read. */
  progress: number;
}

const READ_BYTES = 1 << 20;
const CHUNK_TEXT_BYTES = 250_000;
const CHUNKS_IN_FLIGHT = 4;
const MAX_BLOCK_TEXT_BYTES = 1 << 16;

/**
 * A file's text, whether it is plain, gzip (of any number of members) or BGZF. Inflating runs beside the
 * caller, on libuv's threads. A cut or corrupt stream throws once the text before the fault has been given.
 */
export async function* readInflated(path: string): AsyncGenerator<TextChunk> {
  const file = await open(path);
  try {
    const { size } = await file.stat();
    const head = await readAt(file, 0, BLOCK_HEADER_BYTES);
    if (blockSize(head) !== null) yield* readBgzf(file, size);
    else if (isGzip(head)) yield* readGzip(file, 0, size);
    else yield* readRaw(file, 0, size);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'Z_BUF_ERROR') throw truncated('its compressed stream stops before its end');
    throw code?.startsWith('Z_') ? corrupt(message) : error;
  } finally {
    await file.close();
  }
}

async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.allocUnsafe(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}

async function* readRaw(file: FileHandle, start: number, size: number): AsyncGenerator<TextChunk> {
  for (let position = start; position < size;) {
    const text = await readAt(file, position, Math.min(READ_BYTES, size - position));
    if (text.length === 0) throw truncated('it shrank while it was being read');
    position += text.length;
    yield { text, blocks: null, progress: position / size };
  }
}

async function* readGzip(file: FileHandle, start: number, size: number): AsyncGenerator<TextChunk> {
  const inflater = createGunzip({ chunkSize: CHUNK_TEXT_BYTES });
  const compressed = async function* (): AsyncGenerator<Buffer> {
    for await (const { text } of readRaw(file, start, size)) yield text;
  };
  for await (const text of pipeline(Readable.from(compressed(), { highWaterMark: 1 }), inflater, () => {})) {
    yield { text, blocks: null, progress: (start + inflater.bytesWritten) / size };
  }
  // zlib stops without a word at a zero byte after a member, which is padding only if nothing follows it.
  for await (const { text } of readRaw(file, start + inflater.bytesWritten, size)) {
    if (text.some((byte) => byte !== 0)) throw corrupt('data follows a run of zero bytes');
  }
}

async function* readBgzf(file: FileHandle, size: number): AsyncGenerator<TextChunk> {
  const inFlight: Promise<TextChunk>[] = [];
  let position = 0;
  let endsWithEmptyBlock = false;
  for (let advanced = true; advanced;) {
    const bytes = await readAt(file, position, READ_BYTES);
    advanced = false;
    for (const { blocks, textBytes } of wholeBlockGroups(bytes)) {
      advanced = true;
      position += blocks.length;
      endsWithEmptyBlock = textSizeOfBlock(blocks, blocks.length) === 0;
      const chunk = inflateBlocks(blocks, textBytes, position / size);
      // A failure is reported when its turn comes, and must not count as unhandled until then.
      chunk.catch(() => {});
      if (inFlight.push(chunk) >= CHUNKS_IN_FLIGHT) yield await inFlight.shift()!;
    }
  }
  for (const chunk of inFlight) yield await chunk;

  const rest = await readAt(file, position, BLOCK_HEADER_BYTES);
  if (rest.length === 0) {
    if (!endsWithEmptyBlock) throw truncated('it lacks the end marker that bgzip writes');
  } else if (rest.length < BLOCK_HEADER_BYTES || blockSize(rest) !== null) {
    throw truncated('its last compressed block is incomplete');
  } else if (isGzip(rest)) {
    yield* readGzip(file, position, size);
  } else {
    throw corrupt(`no compressed block starts at byte ${position}`);
  }
}

/** The whole blocks with which the bytes begin, in groups that are each worth one call to zlib. */
export function* wholeBlockGroups(bytes: Buffer): Generator<{ blocks: Buffer; textBytes: number }> {
  let start = 0;
  let end = 0;
  let textBytes = 0;
  for (
    let size = blockSize(bytes);
    size !== null && end + size <= bytes.length;
    size = blockSize(bytes, end)
  ) {
    end += size;
    textBytes += Math.min(textSizeOfBlock(bytes, end), MAX_BLOCK_TEXT_BYTES);
    if (textBytes < CHUNK_TEXT_BYTES) continue;
    yield { blocks: bytes.subarray(start, end), textBytes };
    start = end;
    textBytes = 0;
  }
  if (end > start) yield { blocks: bytes.subarray(start, end), textBytes };
}

async function inflateBlocks(blocks: Buffer, textBytes: number, progress: number): Promise<TextChunk> {
  const room = textBytes + 64;
  const text = await promisify(gunzip)(blocks, { chunkSize: room, maxOutputLength: room }).catch(
    (error: Error) => {
      throw corrupt(error.message);
    },
  );
  if (text.length !== textBytes) throw corrupt('a block does not have the size that it states');
  return { text, blocks, progress };
}

function truncated(cause: string): Problem {
  return new Problem('truncated_file', `The file is truncated: ${cause}. Copy or compress it again.`);
}

function corrupt(cause: string): Problem {
  return new Problem('invalid_file', `The compressed file is corrupt (${cause}). Copy or compress it again.`);
}
