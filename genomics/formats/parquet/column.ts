import { findByte } from '../vcf/bytes.js';
import { Dictionary } from './dictionary.js';

export type ValueType = 'VARCHAR' | 'INTEGER' | 'BIGINT' | 'DOUBLE' | 'BOOLEAN';

/** Every column, and every item of a list, may be null. */
export interface ColumnSchema {
  name: string;
  type: ValueType;
  /** Makes a list of texts, by cutting each cell at this byte. */
  separator?: number;
  /** Makes a list of this many numbers. One whose items are all null is null. */
  length?: number;
}

/** How far down a value is present. A list takes two more levels than a plain value. */
export const DEFINED = { nothing: 0, value: 1, item: 2, itemValue: 3 };

/** A column's part of a row group, as Parquet sees it. */
export interface Leaves {
  /** One for each value and each null. */
  definitions: Uint32Array;
  /** Likewise, with 1 for all but the first item of a list. Null in a column of plain values. */
  repetitions: Uint32Array | null;
  /** Without the nulls. For texts they are numbers in `dictionary`. */
  values: Float64Array;
  dictionary: Dictionary;
}

export function isList({ separator, length }: ColumnSchema): boolean {
  return separator !== undefined || length !== undefined;
}

/** Gathers one column of a row group. A cell that is not set is null, and costs nothing. */
export class Column {
  private readonly width: number;
  /** NaN for null. Empty until a cell is set. */
  private cells = new Float64Array(0);
  private dictionary = new Dictionary();

  constructor(
    readonly schema: ColumnSchema,
    private readonly mostRows: number,
  ) {
    this.width = schema.length ?? 1;
  }

  /** `item` is the place in a list of numbers. */
  setNumber(row: number, value: number, item = 0): void {
    if (this.cells.length === 0) this.cells = new Float64Array(this.mostRows * this.width).fill(NaN);
    this.cells[row * this.width + item] = value;
  }

  /** The span must be UTF-8. */
  setText(row: number, bytes: Uint8Array, start: number, end: number): void {
    this.setNumber(row, this.dictionary.idOf(bytes, start, end));
  }

  /** Not for lists of numbers. */
  repeat(row: number, earlierRow: number): void {
    if (this.cells.length > 0) this.cells[row] = this.cells[earlierRow];
  }

  /** Gives the first `rows` rows, and starts the next group. */
  take(rows: number): Leaves {
    const { dictionary, schema } = this;
    const cells = this.cells.subarray(0, rows * this.width);
    this.dictionary = new Dictionary();
    if (cells.length === 0) {
      const definitions = new Uint32Array(rows);
      return { definitions, repetitions: isList(schema) ? definitions : null, values: cells, dictionary };
    }
    const leaves =
      schema.separator !== undefined
        ? textLists(cells, dictionary, schema.separator)
        : { ...(schema.length ? numberLists(cells, schema.length) : plainValues(cells)), dictionary };
    cells.fill(NaN);
    return leaves;
  }
}

function plainValues(cells: Float64Array): Omit<Leaves, 'dictionary'> {
  const definitions = new Uint32Array(cells.length);
  const values = new Float64Array(cells.length);
  let count = 0;
  for (let row = 0; row < cells.length; row++) {
    if (Number.isNaN(cells[row])) continue;
    definitions[row] = DEFINED.value;
    values[count++] = cells[row];
  }
  return { definitions, repetitions: null, values: values.subarray(0, count) };
}

function numberLists(cells: Float64Array, length: number): Omit<Leaves, 'dictionary'> {
  const definitions = new Uint32Array(cells.length);
  const repetitions = new Uint32Array(cells.length);
  const values = new Float64Array(cells.length);
  let levels = 0;
  let count = 0;
  for (let first = 0; first < cells.length; first += length) {
    const before = count;
    for (let item = 0; item < length; item++) {
      const isNull = Number.isNaN(cells[first + item]);
      definitions[levels + item] = isNull ? DEFINED.item : DEFINED.itemValue;
      repetitions[levels + item] = item === 0 ? 0 : 1;
      if (!isNull) values[count++] = cells[first + item];
    }
    if (count > before) levels += length;
    else definitions[levels++] = DEFINED.nothing;
  }
  return {
    definitions: definitions.subarray(0, levels),
    repetitions: repetitions.subarray(0, levels),
    values: values.subarray(0, count),
  };
}

/** Each distinct cell is cut once. */
function textLists(cells: Float64Array, whole: Dictionary, separator: number): Leaves {
  const dictionary = new Dictionary();
  const { buffer } = whole.plain;
  const items: number[] = [];
  const firstItems = [0];
  for (let id = 0; id < whole.size; id++) {
    for (let at = whole.startOf(id), end = whole.endOf(id); at <= end; at++)
      items.push(dictionary.idOf(buffer, at, (at = findByte(buffer, separator, at, end))));
    firstItems.push(items.length);
  }
  let levels = 0;
  for (let row = 0; row < cells.length; row++)
    levels += Number.isNaN(cells[row]) ? 1 : firstItems[cells[row] + 1] - firstItems[cells[row]];

  const definitions = new Uint32Array(levels);
  const repetitions = new Uint32Array(levels);
  const values = new Float64Array(levels);
  let count = 0;
  for (let row = 0, level = 0; row < cells.length; row++) {
    const id = cells[row];
    if (Number.isNaN(id)) level++;
    else
      for (let item = firstItems[id]; item < firstItems[id + 1]; item++) {
        definitions[level] = DEFINED.itemValue;
        repetitions[level++] = item === firstItems[id] ? 0 : 1;
        values[count++] = items[item];
      }
  }
  return { definitions, repetitions, values: values.subarray(0, count), dictionary };
}
