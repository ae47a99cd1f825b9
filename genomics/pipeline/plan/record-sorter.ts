import { closeSync, openSync, readSync, rmSync, writeFileSync } from 'node:fs';
import { ByteWriter } from '../../formats/byte-writer.js';
import { NEWLINE } from '../../formats/vcf/bytes.js';
import type { VcfRecord } from '../../formats/vcf/record.js';

/** An entry is the contig's rank, the position and the line's length, as 32-bit numbers, then the line. */
const ENTRY_HEADER_BYTES = 12;
const RUN_BYTES = 32 * 2 ** 20;
/** Shared by the readers of all runs. */
const MERGE_BYTES = 32 * 2 ** 20;
const MERGED_CHUNK_BYTES = 2 ** 18;

/**
 * Sorts records by contig and position in bounded memory: sorted runs go to one scratch file, and are then
 * merged. Records at one position keep their order.
 */
export class RecordSorter {
  private readonly file: number;
  private readonly entries = new ByteWriter();
  private entryStarts: number[] = [];
  private keys: number[] = [];
  private readonly runEnds: number[] = [];

  constructor(
    private readonly scratchPath: string,
    private readonly contigRanks: Map<string, number>,
    private readonly runBytes = RUN_BYTES,
  ) {
    this.file = openSync(scratchPath, 'w+');
  }

  add({ chrom, pos, bytes, start, end }: VcfRecord): void {
    const { entries } = this;
    const rank = this.contigRanks.get(chrom)!;
    this.entryStarts.push(entries.length);
    this.keys.push(sortKey(rank, pos));
    entries.uint32(rank);
    entries.uint32(pos);
    entries.uint32(end - start + 1);
    entries.copy(bytes, start, end);
    entries.byte(NEWLINE);
    if (entries.length >= this.runBytes) this.writeRun();
  }

  /** The lines in order, many at a time. */
  *merge(): Generator<Buffer> {
    this.writeRun();
    const { runEnds } = this;
    const bufferBytes = Math.min(2 ** 20, Math.ceil(MERGE_BYTES / runEnds.length));
    const heap = runEnds
      .map((end, run) => new RunReader(this.file, run, runEnds[run - 1] ?? 0, end, bufferBytes))
      .filter((reader) => reader.advance())
      .sort((first, second) => (first.precedes(second) ? -1 : 1));
    const lines = new ByteWriter();
    while (heap.length > 0) {
      const reader = heap[0];
      lines.copy(reader.buffer, reader.lineStart, reader.lineEnd);
      const next = reader.advance() ? reader : heap.pop()!;
      if (heap.length > 0) siftDown(heap, next);
      if (lines.length < MERGED_CHUNK_BYTES && heap.length > 0) continue;
      yield Buffer.from(lines.view());
      lines.clear();
    }
  }

  close(): void {
    closeSync(this.file);
    rmSync(this.scratchPath, { force: true });
  }

  private writeRun(): void {
    const { entries, entryStarts, keys } = this;
    const order = keys.map((_, index) => index).sort((first, second) => keys[first] - keys[second]);
    const run = new ByteWriter(entries.length);
    for (const index of order)
      run.copy(entries.buffer, entryStarts[index], entryStarts[index + 1] ?? entries.length);
    writeFileSync(this.file, run.view());
    this.runEnds.push((this.runEnds.at(-1) ?? 0) + run.length);
    entries.clear();
    this.entryStarts = [];
    this.keys = [];
  }
}

function sortKey(rank: number, pos: number): number {
  return rank * 2 ** 31 + pos;
}

class RunReader {
  buffer: Buffer = Buffer.alloc(0);
  lineStart = 0;
  lineEnd = 0;
  private key = 0;

  constructor(
    private readonly file: number,
    private readonly run: number,
    private position: number,
    private readonly end: number,
    private readonly bufferBytes: number,
  ) {}

  precedes(other: RunReader): boolean {
    return this.key < other.key || (this.key === other.key && this.run < other.run);
  }

  advance(): boolean {
    if (this.lineEnd === this.buffer.length && this.position === this.end) return false;
    this.require(ENTRY_HEADER_BYTES);
    const lineBytes = this.buffer.readUInt32LE(this.lineEnd + 8);
    this.require(ENTRY_HEADER_BYTES + lineBytes);
    this.key = sortKey(this.buffer.readUInt32LE(this.lineEnd), this.buffer.readUInt32LE(this.lineEnd + 4));
    this.lineStart = this.lineEnd + ENTRY_HEADER_BYTES;
    this.lineEnd = this.lineStart + lineBytes;
    return true;
  }

  /** Reads on until `count` bytes follow the current line. */
  private require(count: number): void {
    const left = this.buffer.length - this.lineEnd;
    if (left >= count) return;
    const wanted = Math.min(Math.max(this.bufferBytes, count - left), this.end - this.position);
    const next = Buffer.allocUnsafe(left + wanted);
    this.buffer.copy(next, 0, this.lineEnd);
    if (readSync(this.file, next, left, wanted, this.position) < wanted)
      throw new Error('A sorted run is cut short.');
    this.position += wanted;
    this.buffer = next;
    this.lineEnd = 0;
  }
}

/** Puts `reader` at the top of the heap and moves it down to its place. */
function siftDown(heap: RunReader[], reader: RunReader): void {
  let at = 0;
  for (let child = 1; child < heap.length; child = 2 * at + 1) {
    if (child + 1 < heap.length && heap[child + 1].precedes(heap[child])) child++;
    if (!heap[child].precedes(reader)) break;
    heap[at] = heap[child];
    at = child;
  }
  heap[at] = reader;
}
