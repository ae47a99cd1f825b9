import { findByte } from '../vcf/bytes.js';
import type { Column } from './column.js';
import { Dictionary } from './dictionary.js';
import { ReusedArray } from './reused-array.js';

/** How far down a value is present. A list takes two more levels than a plain value. */
export const DEFINED = { nothing: 0, value: 1, item: 2, itemValue: 3 };

/** A column's part of a row group, as Parquet sees it. */
export interface Leaves {
  /** One for each value and each null. */
  definitions: Uint8Array;
  /** Likewise, with 1 for all but the first item of a list. Null in a column of plain values. */
  repetitions: Uint8Array | null;
  /** Without the nulls. For texts they are numbers in `dictionary`. */
  values: Float64Array;
  dictionary: Dictionary;
}

const DEFINITIONS = new ReusedArray(Uint8Array);
const REPETITIONS = new ReusedArray(Uint8Array);
const VALUES = new ReusedArray(Float64Array);

/** Of the column's first `rows` rows. They are valid until the next call. */
export function leavesOf({ schema, present, values, dictionary }: Column, rows: number): Leaves {
  const definitions = present.subarray(0, rows);
  if (schema.separator !== undefined) return textLists(definitions, values, dictionary, schema.separator);
  if (schema.length !== undefined) return { ...numberLists(definitions, values, schema.length), dictionary };
  return { definitions, repetitions: null, values, dictionary };
}

function numberLists(present: Uint8Array, cells: Float64Array, length: number): Omit<Leaves, 'dictionary'> {
  const levels = cells.length + present.length - cells.length / length;
  const definitions = DEFINITIONS.of(levels).fill(DEFINED.nothing);
  const repetitions = REPETITIONS.of(levels).fill(1);
  const values = VALUES.of(cells.length);
  let count = 0;
  for (let row = 0, level = 0, cell = 0; row < present.length; row++) {
    repetitions[level] = 0;
    if (present[row] === 0) level++;
    else
      for (const end = cell + length; cell < end; cell++) {
        const isNull = Number.isNaN(cells[cell]);
        definitions[level++] = isNull ? DEFINED.item : DEFINED.itemValue;
        if (!isNull) values[count++] = cells[cell];
      }
  }
  return { definitions, repetitions, values: values.subarray(0, count) };
}

/** Each distinct cell is cut once. */
function textLists(present: Uint8Array, cells: Float64Array, whole: Dictionary, separator: number): Leaves {
  const dictionary = new Dictionary();
  const { buffer } = whole.plain;
  const items: number[] = [];
  const firstItems = [0];
  for (let id = 0; id < whole.size; id++) {
    for (let at = whole.startOf(id), end = whole.endOf(id); at <= end; at++)
      items.push(dictionary.idOf(buffer, at, (at = findByte(buffer, separator, at, end))));
    firstItems.push(items.length);
  }
  let count = 0;
  for (let cell = 0; cell < cells.length; cell++)
    count += firstItems[cells[cell] + 1] - firstItems[cells[cell]];

  const levels = count + present.length - cells.length;
  const definitions = DEFINITIONS.of(levels).fill(DEFINED.itemValue);
  const repetitions = REPETITIONS.of(levels).fill(1);
  const values = VALUES.of(count);
  for (let row = 0, level = 0, cell = 0, value = 0; row < present.length; row++) {
    repetitions[level] = 0;
    if (present[row] === 0) definitions[level++] = DEFINED.nothing;
    else {
      const id = cells[cell++];
      for (let item = firstItems[id]; item < firstItems[id + 1]; item++, level++)
        values[value++] = items[item];
    }
  }
  return { definitions, repetitions, values, dictionary };
}
