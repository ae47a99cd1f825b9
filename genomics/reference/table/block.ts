import type { BlockFile } from '../block-file.js';
import { NumberColumn, type PackedColumn, unpackTexts } from './columns.js';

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

/** For each column: its minimum (4 bytes), the end of its bytes (4) and its width (1). */
const DIRECTORY_ENTRY_BYTES = 9;

/** The columns are the gaps between keys, then the numbers, then the texts. */
export function joinColumns(columns: readonly PackedColumn[]): Buffer {
  const directory = Buffer.alloc(columns.length * DIRECTORY_ENTRY_BYTES);
  let end = directory.length;
  columns.forEach(({ minimum, width, bytes }, column) => {
    const at = column * DIRECTORY_ENTRY_BYTES;
    end += bytes.length;
    directory.writeUInt32LE(minimum, at);
    directory.writeUInt32LE(end, at + 4);
    directory.writeUInt8(width, at + 8);
  });
  return Buffer.concat([directory, ...columns.map(({ bytes }) => bytes)]);
}

/** Rows in the order of their keys. A column is read from disk when it is first asked for. */
export class Block {
  readonly keys: Int32Array;
  private readonly directory: Buffer;
  private readonly numbers: (NumberColumn | null)[];
  private readonly texts: (string[] | null)[];
  private cursor = 0;

  constructor(
    private readonly file: BlockFile,
    readonly entry: BlockEntry,
    { numberColumns, textColumns }: TableShape,
  ) {
    this.directory = file.read(entry.offset, (1 + numberColumns + textColumns) * DIRECTORY_ENTRY_BYTES);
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

  private readColumn(column: number): PackedColumn {
    const { directory } = this;
    const at = column * DIRECTORY_ENTRY_BYTES;
    const start = column === 0 ? directory.length : directory.readUInt32LE(at - DIRECTORY_ENTRY_BYTES + 4);
    return {
      minimum: directory.readUInt32LE(at),
      width: directory[at + 8],
      bytes: this.file.read(this.entry.offset + start, directory.readUInt32LE(at + 4) - start),
    };
  }
}
