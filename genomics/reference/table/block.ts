import type { BlockFile } from '../block-file.js';
import { NumberColumn } from './number-column.js';
import { unpackTexts } from './text-column.js';

export const NO_BYTES = Buffer.alloc(0);

export interface TableShape {
  numberColumns: number;
  textColumns: number;
  /** A block holds about this many rows. */
  blockRows: number;
}

/** Where a block lies in its file. Rows with equal keys share a block. */
export interface BlockEntry {
  firstKey: number;
  lastKey: number;
  rows: number;
  offset: number;
  length: number;
}

/** A block begins with where each column ends. The columns are the gaps between keys, the numbers, the texts. */
export function joinColumns(columns: readonly Buffer[]): Buffer {
  const ends = new Uint32Array(columns.length);
  let end = ends.byteLength;
  columns.forEach((bytes, column) => (ends[column] = end += bytes.length));
  return Buffer.concat([new Uint8Array(ends.buffer), ...columns]);
}

/** Rows in the order of their keys. A column is read from disk when it is first asked for. */
export class Block {
  readonly keys: Int32Array;
  private readonly ends: Uint32Array;
  private readonly numbers: (NumberColumn | null)[];
  private readonly texts: (string[] | null)[];
  private cursor = 0;

  constructor(
    private readonly file: BlockFile,
    readonly entry: BlockEntry,
    { numberColumns, textColumns }: TableShape,
  ) {
    this.ends = new Uint32Array(1 + numberColumns + textColumns);
    file.readInto(new Uint8Array(this.ends.buffer), entry.offset, this.ends.byteLength);
    this.numbers = new Array(numberColumns).fill(null);
    this.texts = new Array(textColumns).fill(null);
    const gaps = new NumberColumn(this.readColumn(0), entry.rows);
    const keys = new Int32Array(entry.rows);
    for (let row = 0, key = entry.firstKey; row < keys.length; row++) keys[row] = key += gaps.at(row);
    this.keys = keys;
  }

  number(column: number, row: number): number {
    return (this.numbers[column] ??= new NumberColumn(this.readColumn(1 + column), this.entry.rows)).at(row);
  }

  text(column: number, row: number): string {
    return (this.texts[column] ??= unpackTexts(this.readColumn(1 + this.numbers.length + column)))[row] ?? '';
  }

  /** The first row whose key is at least `key`. It gallops on from the last answer, for sorted callers. */
  seek(key: number): number {
    const { keys } = this;
    let low = this.cursor > 0 && keys[this.cursor - 1] >= key ? 0 : this.cursor;
    let high = low;
    for (let step = 4; high < keys.length && keys[high] < key; step *= 4) {
      low = high + 1;
      high = Math.min(keys.length, high + step);
    }
    while (low < high) {
      const middle = (low + high) >> 1;
      if (keys[middle] < key) low = middle + 1;
      else high = middle;
    }
    return (this.cursor = low);
  }

  private readColumn(column: number): Buffer {
    const start = column === 0 ? this.ends.byteLength : this.ends[column - 1];
    const length = this.ends[column] - start;
    return length === 0 ? NO_BYTES : this.file.read(this.entry.offset + start, length);
  }
}
