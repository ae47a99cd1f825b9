import { type Block, joinColumns, NO_BYTES, type TableShape } from './block.js';
import { packNumbers } from './number-column.js';
import { packTexts } from './text-column.js';

export interface EncodedBlock {
  partition: number;
  firstKey: number;
  lastKey: number;
  rows: number;
  bytes: Buffer;
}

export interface SavedRows {
  partitions: Uint32Array;
  keys: Uint32Array;
  numbers: (Uint32Array | null)[];
  texts: string[][];
}

/** Rows on their way into blocks, held by column. A column that is never set costs nothing. */
export class RowBuffer {
  length = 0;
  private partitions: Uint32Array = new Uint32Array(1024);
  private keys: Uint32Array = new Uint32Array(1024);
  private readonly numbers: (Uint32Array | null)[];
  private readonly texts: string[][];

  constructor(private readonly shape: TableShape) {
    this.numbers = new Array(shape.numberColumns).fill(null);
    this.texts = Array.from({ length: shape.textColumns }, () => []);
  }

  /** Starts a row whose numbers are 0 and whose texts are empty. */
  add(partition: number, key: number): void {
    if (this.length === this.keys.length) this.replaceColumns(doubled);
    this.partitions[this.length] = partition;
    this.keys[this.length++] = key;
    for (const texts of this.texts) texts.push('');
  }

  setNumber(column: number, value: number): void {
    if (value !== 0) (this.numbers[column] ??= new Uint32Array(this.keys.length))[this.length - 1] = value;
  }

  setText(column: number, text: string): void {
    this.texts[column][this.length - 1] = text;
  }

  copy(partition: number, block: Block, row: number): void {
    this.add(partition, block.keys[row]);
    for (let column = 0; column < this.numbers.length; column++)
      this.setNumber(column, block.number(column, row));
    for (let column = 0; column < this.texts.length; column++) this.setText(column, block.text(column, row));
  }

  save(): SavedRows {
    const [partitions, keys, ...numbers] = [this.partitions, this.keys, ...this.numbers].map(
      (values) => values && values.slice(0, this.length),
    );
    return { partitions: partitions!, keys: keys!, numbers, texts: this.texts };
  }

  restore({ partitions, keys, numbers, texts }: SavedRows): void {
    keys.forEach((key, row) => {
      this.add(partitions[row], key);
      numbers.forEach((values, column) => this.setNumber(column, values?.[row] ?? 0));
      texts.forEach((values, column) => this.setText(column, values[row]));
    });
  }

  /** Sorts the rows, equal keys in their order of arrival, and encodes all but at least `keep` of them. */
  drain(keep: number): EncodedBlock[] {
    const { partitions, keys, length } = this;
    const order: number[] = [];
    for (let row = 0; row < length; row++) order.push(row);
    order.sort((a, b) => partitions[a] - partitions[b] || keys[a] - keys[b]);

    const blocks: EncodedBlock[] = [];
    let start = 0;
    while (start < length) {
      const end = this.blockEnd(order, start);
      if (end > length - keep) break;
      blocks.push(this.encode(order.slice(start, end)));
      start = end;
    }
    const kept = order.slice(start);
    this.replaceColumns((values) => {
      values.set(gather(values, kept));
      return values.fill(0, kept.length, length);
    });
    this.texts.forEach((texts, column) => (this.texts[column] = kept.map((row) => texts[row])));
    this.length = kept.length;
    return blocks;
  }

  private blockEnd(order: readonly number[], start: number): number {
    const { partitions, keys } = this;
    let end = start + 1;
    while (end < order.length && partitions[order[end]] === partitions[order[start]]) {
      if (end - start >= this.shape.blockRows && keys[order[end]] !== keys[order[end - 1]]) break;
      end++;
    }
    return end;
  }

  private encode(rows: readonly number[]): EncodedBlock {
    const gaps = gather(this.keys, rows);
    const firstKey = gaps[0];
    const lastKey = gaps[gaps.length - 1];
    for (let row = gaps.length - 1; row > 0; row--) gaps[row] -= gaps[row - 1];
    gaps[0] = 0;
    const bytes = joinColumns([
      packNumbers(gaps),
      ...this.numbers.map((values) => (values === null ? NO_BYTES : packNumbers(gather(values, rows)))),
      ...this.texts.map((texts) => packTexts(rows.map((row) => texts[row]))),
    ]);
    return { partition: this.partitions[rows[0]], firstKey, lastKey, rows: rows.length, bytes };
  }

  private replaceColumns(replace: (values: Uint32Array) => Uint32Array): void {
    this.partitions = replace(this.partitions);
    this.keys = replace(this.keys);
    this.numbers.forEach((values, column) => (this.numbers[column] = values && replace(values)));
  }
}

function doubled(values: Uint32Array): Uint32Array {
  const larger = new Uint32Array(2 * values.length);
  larger.set(values);
  return larger;
}

function gather(values: Uint32Array, rows: readonly number[]): Uint32Array {
  const gathered = new Uint32Array(rows.length);
  for (let at = 0; at < rows.length; at++) gathered[at] = values[rows[at]];
  return gathered;
}
