import { join } from 'node:path';
import { BlockFile } from '../block-file.js';
import type { Contig } from '../genome.js';

/**
 * A track is one file for each contig: the offsets of its length classes, then starts, ends and label
 * offsets (32-bit), the numeric columns (64-bit), and the labels. Entries are sorted by length class and then
 * by start, so that a search looks back no further than the longest entry of a class, and can leave whole
 * classes out.
 */
export const LENGTH_CLASSES = 16;

const MAX_LENGTH = 2 ** 30 - 1;
const CACHE_BYTES = 64 * 2 ** 20;

/** Each class holds lengths up to four times those of the one before. */
export function lengthClass(length: number): number {
  return (31 - Math.clz32(length)) >> 1;
}

export function trackFile(directory: string, contigIndex: number): string {
  return join(directory, `${contigIndex}.intervals`);
}

/** The entries of one contig. */
export class ContigTrack<Column extends string> {
  readonly starts: Int32Array;
  readonly ends: Int32Array;
  readonly columns: Record<Column, Float64Array>;
  private readonly classOffsets: Int32Array;
  /** The greatest length in each class; 0 where it is empty. */
  private readonly longest = new Int32Array(LENGTH_CLASSES);
  private readonly labelOffsets: Int32Array;
  private readonly labels: Buffer;

  constructor(
    readonly bytes: Buffer,
    columnNames: readonly Column[],
  ) {
    const memory = bytes.buffer as ArrayBuffer;
    let offset = bytes.byteOffset;
    const take = <View extends Int32Array | Float64Array>(view: View): View => {
      offset += view.byteLength;
      return view;
    };
    this.classOffsets = take(new Int32Array(memory, offset, LENGTH_CLASSES + 1));
    const count = this.classOffsets[LENGTH_CLASSES];
    this.starts = take(new Int32Array(memory, offset, count));
    this.ends = take(new Int32Array(memory, offset, count));
    this.labelOffsets = take(new Int32Array(memory, offset, count + 1));
    offset += offset % 8;
    const columns = columnNames.map((name) => [name, take(new Float64Array(memory, offset, count))]);
    this.columns = Object.fromEntries(columns);
    this.labels = bytes.subarray(offset - bytes.byteOffset);
    for (let at = 0; at < count; at++) {
      const length = this.ends[at] - this.starts[at] + 1;
      if (length > this.longest[lengthClass(length)]) this.longest[lengthClass(length)] = length;
    }
  }

  /** The indexes of the entries that share a base with the range and have a length within the limits. */
  overlapping(start: number, end: number, minLength = 1, maxLength = MAX_LENGTH): number[] {
    const { starts, ends, classOffsets, longest } = this;
    const found: number[] = [];
    const lastClass = lengthClass(Math.min(maxLength, MAX_LENGTH));
    for (let group = lengthClass(Math.max(minLength, 1)); group <= lastClass; group++) {
      const stop = classOffsets[group + 1];
      const earliest = start - longest[group];
      let low = classOffsets[group];
      for (let high = stop; low < high;) {
        const middle = (low + high) >> 1;
        if (starts[middle] < earliest) low = middle + 1;
        else high = middle;
      }
      for (let at = low; at < stop && starts[at] <= end; at++) {
        const length = ends[at] - starts[at] + 1;
        if (ends[at] >= start && length >= minLength && length <= maxLength) found.push(at);
      }
    }
    return found;
  }

  label(index: number): string {
    return this.labels.toString('utf8', this.labelOffsets[index], this.labelOffsets[index + 1]);
  }
}

/** Intervals with numeric columns and a label, loaded a contig at a time into a bounded cache. */
export class Track<Column extends string> {
  private readonly loaded = new Map<Contig, ContigTrack<Column>>();
  private loadedBytes = 0;

  constructor(
    private readonly directory: string,
    private readonly columnNames: readonly Column[],
    private readonly contigIndexes: ReadonlySet<number>,
  ) {}

  /** Null where the contig has no entries. */
  on(contig: Contig): ContigTrack<Column> | null {
    return this.loaded.get(contig) ?? (this.contigIndexes.has(contig.index) ? this.load(contig) : null);
  }

  private load(contig: Contig): ContigTrack<Column> {
    for (const [oldest, { bytes }] of this.loaded) {
      if (this.loadedBytes <= CACHE_BYTES) break;
      this.loaded.delete(oldest);
      this.loadedBytes -= bytes.length;
    }
    const entries = new ContigTrack(
      BlockFile.read(trackFile(this.directory, contig.index)),
      this.columnNames,
    );
    this.loaded.set(contig, entries);
    this.loadedBytes += entries.bytes.length;
    return entries;
  }
}
