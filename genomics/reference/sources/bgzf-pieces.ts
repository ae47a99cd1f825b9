import { promisify } from 'node:util';
import { isMainThread } from 'node:worker_threads';
import { gunzip, gunzipSync } from 'node:zlib';
import { messageOf } from '../../../common/problem.js';
import { BLOCK_HEADER_BYTES, blockSize, END_OF_FILE } from '../../formats/bgzf/block.js';
import { wholeBlockGroups } from '../../formats/bgzf/reader.js';
import { damagedFile } from '../../formats/text/decompress.js';
import type { TextPiece } from '../layer.js';

const PIECES_IN_FLIGHT = isMainThread ? 3 : 1;

/** The text of a BGZF file, whose bytes begin at the block with the offset `from`. */
export async function* bgzfPieces(
  stored: AsyncIterable<Buffer>,
  from: number,
  name: string,
): AsyncGenerator<TextPiece> {
  const inFlight: Promise<TextPiece>[] = [];
  let pending: Buffer = Buffer.alloc(0);
  let position = from;
  let ended = false;
  for await (const chunk of stored) {
    pending = Buffer.concat([pending, chunk]);
    for (const { blocks, textBytes } of wholeBlockGroups(pending)) {
      pending = pending.subarray(blocks.length);
      position += blocks.length;
      ended = blocks.subarray(-END_OF_FILE.length).equals(END_OF_FILE);
      const piece = inflate(blocks, textBytes, ended ? null : position, name);
      // A failure is reported when its turn comes, and must not count as unhandled until then.
      piece.catch(() => {});
      if (inFlight.push(piece) >= PIECES_IN_FLIGHT) yield await inFlight.shift()!;
    }
    if (pending.length >= BLOCK_HEADER_BYTES && blockSize(pending) === null)
      throw damagedFile(name, 'a broken BGZF block');
  }
  for (const piece of inFlight) yield await piece;
  if (!ended || pending.length > 0) throw damagedFile(name, 'no BGZF end marker');
}

/** The main thread inflates beside its parsing. Pool threads already fill the cores, and outnumber libuv's four. */
async function inflate(
  blocks: Buffer,
  textBytes: number,
  resumeAt: number | null,
  name: string,
): Promise<TextPiece> {
  const options = { chunkSize: textBytes + 64, maxOutputLength: textBytes + 64 };
  try {
    return {
      text: isMainThread ? await promisify(gunzip)(blocks, options) : gunzipSync(blocks, options),
      resumeAt,
    };
  } catch (error) {
    throw damagedFile(name, messageOf(error));
  }
}
