import { Dictionary } from './dictionary.js';

export type ValueType = 'VARCHAR' | 'INTEGER' | 'BIGINT' | 'DOUBLE' | 'BOOLEAN';

/** Every column, and every item of a list, may be null. */
export interface ColumnSchema {
  name: string;
  type: ValueType;
  /** Makes a list of texts, by cutting each cell at this byte. */
  separator?: number;
  /** Makes a list of this many numbers. */
  length?: number;
}

export function isList({ separator, length }: ColumnSchema): boolean {
  return separator !== undefined || length !== undefined;
}

/** Gathers one column of a row group, row after row. A row that is passed over is null, and costs nothing. */
export class Column {
  /** 1 for each row that has a cell. */
  readonly present: Uint8Array;
  /** Texts are held as their numbers in it. */
  readonly dictionary = new Dictionary();
  private cells = new Float64Array(0);
  private count = 0;

  constructor(
    readonly schema: ColumnSchema,
    mostRows: number,
  ) {
    this.present = new Uint8Array(mostRows);
  }

  /** Those of the rows that have a cell. */
  get values(): Float64Array {
    return this.cells.subarray(0, this.count);
  }

  /** A list of numbers takes one call for each item, with NaN for null. */
  addNumber(row: number, value: number): void {
    if (this.count === 0) this.allocate();
    this.present[row] = 1;
    this.cells[this.count++] = value;
  }

  /** The span must be UTF-8. */
  addText(row: number, bytes: Uint8Array, start: number, end: number): void {
    this.addNumber(row, this.dictionary.idOf(bytes, start, end));
  }

  /** Gives the row the last cell that the group has. Not for lists of numbers. */
  repeat(row: number): void {
    this.addNumber(row, this.cells[this.count - 1]);
  }

  startGroup(): void {
    this.present.fill(0);
    this.dictionary.clear();
    this.count = 0;
  }

  private allocate(): void {
    if (this.cells.length === 0)
      this.cells = new Float64Array(this.present.length * (this.schema.length ?? 1));
  }
}
