import { excerpt, invalidVariant } from '../../variant/hgvs/name.js';

const MISSING = /^(|\.|-|NA|N\/A|#N\/A|NaN|null|none)$/i;
const GROUPED_DIGITS = /^\d{1,3}(?:([,.' ’])\d{2,3})(?:\1\d{2,3})*$/;
const SCIENTIFIC = /^\d(?:[.,]\d+)?e\+?\d+$/i;
const MONTH = '(?:jan|feb|m[aä]r|mrz|apr|may|jun|jul|aug|sept?|o[ck]t|nov|de[cz])';
const DATE = new RegExp(
  String.raw`^(?:\d{1,2}[-. ]+${MONTH}(?:-\d+)?|${MONTH}[- ]\d{2}|\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}(?: [\d:]+)?)$`,
  'i',
);
const LOCATION = /^([\w.]+):([\d,]+)(?:\s*[-–]\s*([\d,]+))?$/;

export function isMissing(cell: string): boolean {
  return MISSING.test(cell);
}

/** A cell without the wrapping that keeps a spreadsheet from converting it, and without invisible characters. */
export function plainText(cell: string): string {
  if (/^\w*$/.test(cell)) return cell;
  return cell
    .normalize('NFKC')
    .replace(/\p{Cf}/gu, '')
    .replace(/^="(.*)"$|^'(.*)$/, '$1$2')
    .replace(/^[\p{Pd}\u2212]$/u, '-');
}

/** Whole numbers come back from spreadsheets and data frames as 29.0, 29,00 or 1,200. Other text stays as it is. */
export function plainDigits(cell: string): string {
  const whole = cell.replace(/[.,]0{1,2}$/, '');
  return GROUPED_DIGITS.test(whole) && /\d{3}$/.test(whole) ? whole.replace(/\D/g, '') : whole;
}

/** A count of reads, or null. `40.000` may be forty. */
export function parseCount(cell: string): string | null {
  const digits = plainDigits(cell);
  return /^\d{1,9}$/.test(digits) && !/^\d{1,3}\.000$/.test(cell) ? digits : null;
}

export function parsePosition(cell: string): number {
  if (SCIENTIFIC.test(cell)) {
    throw invalidVariant(
      `The position ${cell} is in scientific notation and may have lost digits. Format the column as whole numbers and export it again.`,
    );
  }
  if (/^\d{1,3}\.000$/.test(cell)) {
    throw invalidVariant(
      `The dot in the position ${cell} may mark thousands or decimals. Write it without one.`,
    );
  }
  const digits = plainDigits(cell);
  if (/^\d{1,10}$/.test(digits) && Number(digits) > 0 && Number(digits) < 2 ** 31) return Number(digits);
  throw invalidVariant(`"${excerpt(cell)}" is not a position. Give a whole number, counted from 1.`);
}

/** The parts of `1:230710049-230710058`. */
export function splitLocation(cell: string): [chrom: string, start: string, end: string] | null {
  const match = LOCATION.exec(cell);
  return match && [match[1], match[2], match[3] ?? ''];
}

/** Spreadsheets turn symbols such as MARCH1 and SEPT2 into dates. */
export function looksLikeDate(cell: string): boolean {
  return DATE.test(cell);
}
