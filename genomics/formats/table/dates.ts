import { format } from 'date-fns/format';
import { isValid } from 'date-fns/isValid';
import { parse } from 'date-fns/parse';
import { Problem } from '../../../common/problem.js';
import { excerpt } from '../../variant/hgvs/name.js';

const PLAIN_FORMS = [
  'yyyy M d',
  'yyyyMMdd',
  'd MMM yy',
  'd MMM yyyy',
  'd MMMM yyyy',
  'MMM d yyyy',
  'MMMM d yyyy',
];
const DAY_FIRST = ['d M yy', 'd M yyyy'];
const MONTH_FIRST = ['M d yy', 'M d yyyy'];
/** A spreadsheet that has lost a cell's format shows the days since this one. */
const SERIAL_ZERO = Date.UTC(1899, 11, 30);

function dateIn(cell: string, forms: string[]): string | null {
  const text = cell
    .replace(/[T ]\d\d?:\d\d.*/, '')
    .replace(/(?<=\d)(st|nd|rd|th)\b/, '')
    .replace(/[\s,./-]+/g, ' ')
    .trim();
  const date = forms
    .map((form) => parse(text, form, new Date()))
    .find((one) => isValid(one) && one.getFullYear() >= 1950 && one.getFullYear() <= 2200);
  return date ? format(date, 'yyyy-MM-dd') : null;
}

/** Reads a column's dates. `03/04/2019` is read only where another cell shows which of the two is the day. */
export function dateReader(column: readonly string[]): (cell: string) => string {
  const cells = [...new Set(column)];
  const shows = (forms: string[], others: string[]): boolean =>
    cells.some((cell) => dateIn(cell, forms) !== null && dateIn(cell, others) === null);
  const [isDayFirst, isMonthFirst] = [shows(DAY_FIRST, MONTH_FIRST), shows(MONTH_FIRST, DAY_FIRST)];
  return (cell) => {
    if (/^[2-6]\d{4}$/.test(cell))
      return new Date(SERIAL_ZERO + Number(cell) * 86_400_000).toISOString().slice(0, 10);
    const [dayFirst, monthFirst] = [dateIn(cell, DAY_FIRST), dateIn(cell, MONTH_FIRST)];
    if (dayFirst === null || monthFirst === null || dayFirst === monthFirst) {
      const date = dayFirst ?? monthFirst ?? dateIn(cell, PLAIN_FORMS);
      if (date !== null) return date;
      throw new Problem('invalid_file', `"${excerpt(cell)}" is not a date. Write it as 2019-03-31.`);
    }
    // Dots are written only where the day comes first.
    if (cell.includes('.')) return dayFirst;
    if (isDayFirst !== isMonthFirst) return isDayFirst ? dayFirst : monthFirst;
    throw new Problem(
      'invalid_file',
      `The date "${excerpt(cell)}" is ambiguous: ${dayFirst} or ${monthFirst}. Write it in one of these forms.`,
    );
  };
}
