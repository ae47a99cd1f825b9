import { buffer } from 'node:stream/consumers';
import { gunzipSync } from 'node:zlib';
import { BLOCK_TEXT_BYTES, blockSize, END_OF_FILE, writeBlock, zlibDeflate } from '../bgzf/block.js';
import { ByteWriter } from '../byte-writer.js';

/** Gives the file's bytes from `start` to `end`, both included, or to the file's end if that comes first. */
export type ReadRange = (start: number, end: number) => Promise<AsyncIterable<Buffer>>;

/** A stretch of the contig with this place in the header. It is 1-based, with both ends included. */
export interface BamRegion {
  contigIndex: number;
  start: number;
  end: number;
}

/** One contig's part of a BAI index. Its places in the file are virtual offsets. */
interface ContigIndex {
  bins: { startsAt: number; first: number; last: number }[];
  /** The first read that reaches into each window. */
  windows: number[];
}

const WINDOW_SHIFT = 14;
const METADATA_BIN = 37450;
const MAX_BLOCK_BYTES = 0x10000;

/**
 * A smaller BAM with every read that overlaps the regions, and some beside them. It fetches only those parts of
 * the file. There is at most one region on a contig, and they come in the file's order. Null where the index
 * lists no aligned read.
 */
export function sliceBam(read: ReadRange, bai: Buffer, regions: BamRegion[]): AsyncIterable<Buffer> | null {
  const contigs = parseIndex(bai);
  const firstRead = contigs.find(({ bins }) => bins.length > 0)?.bins.reduce(lowestFirst, Infinity);
  if (firstRead === undefined) return null;
  return (async function* () {
    yield* copyBetween(read, 0, firstRead);
    for (const region of regions) yield* copyBetween(read, ...offsetsOf(contigs[region.contigIndex], region));
    yield END_OF_FILE;
  })();
}

function lowestFirst(lowest: number, { first }: ContigIndex['bins'][number]): number {
  return Math.min(lowest, first);
}

/** Reads are sorted by their starts, so none after the first read of a bin that lies beyond the region is in it. */
function offsetsOf({ bins, windows }: ContigIndex, { start, end }: BamRegion): [from: number, to: number] {
  const window = (start - 1) >> WINDOW_SHIFT;
  if (bins.length === 0 || window >= windows.length) return [0, 0];
  const contigEnd = bins.reduce((highest, { last }) => Math.max(highest, last), 0);
  return [
    Math.max(windows[window], bins.reduce(lowestFirst, Infinity)),
    bins.filter(({ startsAt }) => startsAt > end).reduce(lowestFirst, contigEnd),
  ];
}

/** Whole blocks are copied as they are, and the two at the ends are cut. */
async function* copyBetween(read: ReadRange, from: number, to: number): AsyncGenerator<Buffer> {
  if (from >= to) return;
  const [firstBlock, lastBlock] = [from, to].map((offset) => Math.floor(offset / MAX_BLOCK_BYTES));
  const [skipped, kept] = [from, to].map((offset) => offset % MAX_BLOCK_BYTES);
  const first = await blockAt(read, firstBlock);
  if (firstBlock === lastBlock) return yield deflated(gunzipSync(first).subarray(skipped, kept));
  yield deflated(gunzipSync(first).subarray(skipped));
  if (firstBlock + first.length < lastBlock) yield* await read(firstBlock + first.length, lastBlock - 1);
  if (kept > 0) yield deflated(gunzipSync(await blockAt(read, lastBlock)).subarray(0, kept));
}

async function blockAt(read: ReadRange, position: number): Promise<Buffer> {
  const bytes = await buffer(await read(position, position + MAX_BLOCK_BYTES - 1));
  const size = blockSize(bytes);
  if (size === null) throw new Error(`The BAM's index points to byte ${position}, where no block starts.`);
  return bytes.subarray(0, size);
}

function deflated(text: Buffer): Buffer {
  const out = new ByteWriter();
  for (let at = 0; at < text.length; at += BLOCK_TEXT_BYTES)
    writeBlock(out, text.subarray(at, at + BLOCK_TEXT_BYTES), zlibDeflate);
  return out.buffer.subarray(0, out.length);
}

function parseIndex(bai: Buffer): ContigIndex[] {
  let at = 4;
  const integer = (): number => bai.readUInt32LE((at += 4) - 4);
  const offset = (): number => integer() + integer() * 2 ** 32;
  const list = <Item>(item: () => Item): Item[] => Array.from({ length: integer() }, item);
  return list(() => ({
    bins: list(() => ({ bin: integer(), chunks: list(() => [offset(), offset()]) }))
      .filter(({ bin }) => bin !== METADATA_BIN)
      .map(({ bin, chunks }) => ({ startsAt: binStart(bin), first: chunks[0][0], last: chunks.at(-1)![1] })),
    windows: list(offset),
  }));
}

/** Bins are numbered level by level, and each level has eight times as many as the one above. */
function binStart(bin: number): number {
  let [place, level] = [bin, 0];
  while (place >= 8 ** level) place -= 8 ** level++;
  return place * 2 ** (29 - 3 * level) + 1;
}
