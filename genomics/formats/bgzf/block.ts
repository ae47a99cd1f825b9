import { constants, crc32, deflateRawSync } from 'node:zlib';
import type { ByteWriter } from '../byte-writer.js';

/** The most text that a block holds, chosen so that even incompressible text fits in 64 KiB. */
export const BLOCK_TEXT_BYTES = 0xff00;
export const BLOCK_HEADER_BYTES = 18;
const BLOCK_FOOTER_BYTES = 8;

/** The empty block that ends every complete file. */
export const END_OF_FILE = Buffer.from('1f8b08040000000000ff0600424302001b0003000000000000000000', 'hex');

export type Deflate = (text: Uint8Array) => Uint8Array;

export const zlibDeflate: Deflate = (text) => deflateRawSync(text, { level: constants.Z_BEST_SPEED });

/** Appends one block holding `text`, which is at most `BLOCK_TEXT_BYTES` long. */
export function writeBlock(out: ByteWriter, text: Uint8Array, deflate: Deflate): void {
  const deflated = deflate(text);
  const size = BLOCK_HEADER_BYTES + deflated.length + BLOCK_FOOTER_BYTES;
  out.reserve(size);
  out.copy(END_OF_FILE, 0, BLOCK_HEADER_BYTES - 2);
  out.length = out.buffer.writeUInt16LE(size - 1, out.length);
  out.bytes(deflated);
  out.uint32(crc32(text));
  out.uint32(text.length);
}

/** The size of the block that starts at `start`, or null where no BGZF header is there. */
export function blockSize(bytes: Buffer, start = 0): number | null {
  if (start + BLOCK_HEADER_BYTES > bytes.length) return null;
  const isGzipWithExtra = bytes.readUInt32BE(start) === END_OF_FILE.readUInt32BE(0);
  if (!isGzipWithExtra || bytes.readUInt32BE(start + 12) !== END_OF_FILE.readUInt32BE(12)) return null;
  const size = bytes.readUInt16LE(start + 16) + 1;
  return size >= END_OF_FILE.length ? size : null;
}

/** How much text the block that ends at `end` says that it holds. */
export function textSizeOfBlock(bytes: Buffer, end: number): number {
  return bytes.readUInt32LE(end - 4);
}

/** A place in a BGZF file as one number: the block's offset times 65,536, plus the offset in its text. */
export function virtualOffset(blockOffset: number, offsetInText: number): number {
  return blockOffset * 0x10000 + offsetInText;
}
