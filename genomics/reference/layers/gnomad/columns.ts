import type { Block, TableShape } from '../../table/block.js';
import type { TableWriter } from '../../table/table-writer.js';
import {
  decodeCount,
  decodeFraction,
  encodeCount,
  encodeFraction,
  roundFraction,
  SIGNIFICANT_DIGITS,
} from '../../table/values.js';

export const GROUPS = ['afr', 'ami', 'amr', 'asj', 'eas', 'fin', 'mid', 'nfe', 'sas', 'remaining'];

/** A set of counts takes four columns: AF, AC, AN and homozygotes. */
const COUNTS_WIDTH = 4;

export const COLUMN = {
  filters: 1,
  faf95: 2,
  hemizygotes: 3,
  siftMax: 4,
  revelMax: 5,
  spliceaiMax: 6,
  highestGroupName: 7,
  overall: 8,
  /** Set only where the highest group's counts are not among the groups'. */
  highestGroup: 8 + COUNTS_WIDTH,
  firstGroup: 8 + 2 * COUNTS_WIDTH,
};

export function groupColumn(group: number): number {
  return COLUMN.firstGroup + group * COUNTS_WIDTH;
}

export const SHAPE: TableShape = {
  numberColumns: groupColumn(GROUPS.length),
  textColumns: 1,
  blockRows: 8192,
};

/** NaN where the source states nothing. */
export interface Counts {
  af: number;
  ac: number;
  an: number;
  homozygotes: number;
}

// AF, AC and AN determine each other, so only two are paid for. An AF code up to SIGNIFICANT_DIGITS means
// AC / AN rounded to that many digits. Beside any other AF, AC is stored as its distance from AF * AN.

export function writeCounts(table: TableWriter, column: number, { af, ac, an, homozygotes }: Counts): void {
  const digits = digitsOfRatio(af, ac, an);
  const fraction = digits === 0 ? encodeFraction(af) : 0;
  const expected = fraction !== 0 && an > 0 ? Math.round(decodeFraction(fraction)! * an) : 0;
  table.setNumber(column, fraction === 0 ? digits : fraction + SIGNIFICANT_DIGITS);
  table.setNumber(
    column + 1,
    encodeCount(expected === 0 ? ac : ac >= expected ? 2 * (ac - expected) : 2 * (expected - ac) - 1),
  );
  table.setNumber(column + 2, encodeCount(an));
  table.setNumber(column + 3, encodeCount(homozygotes));
}

/** To how many digits AC / AN must be rounded to give AF, or 0 where no rounding does. */
function digitsOfRatio(af: number, ac: number, an: number): number {
  if (!(an > 0 && ac >= 0 && ac <= an)) return 0;
  if (Number.isNaN(af)) return SIGNIFICANT_DIGITS;
  for (let digits = SIGNIFICANT_DIGITS; digits > 2; digits--) {
    if (roundFraction(ac / an, digits) === af) return digits;
  }
  return 0;
}

export function readAf(block: Block, column: number, row: number): number | null {
  const code = block.number(column, row);
  if (code === 0) return null;
  if (code > SIGNIFICANT_DIGITS) return decodeFraction(code - SIGNIFICANT_DIGITS);
  return roundFraction(decodeCount(block.number(column + 1, row))! / readAn(block, column, row)!, code);
}

export function readAc(block: Block, column: number, row: number): number | null {
  const stored = decodeCount(block.number(column + 1, row));
  if (stored === null || block.number(column, row) <= SIGNIFICANT_DIGITS) return stored;
  const expected = Math.round(readAf(block, column, row)! * (readAn(block, column, row) ?? 0));
  if (expected === 0) return stored;
  return stored % 2 === 0 ? expected + stored / 2 : expected - (stored + 1) / 2;
}

export function readAn(block: Block, column: number, row: number): number | null {
  return decodeCount(block.number(column + 2, row));
}

export function readHomozygotes(block: Block, column: number, row: number): number | null {
  return decodeCount(block.number(column + 3, row));
}
