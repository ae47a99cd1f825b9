import { Problem } from '../../../common/problem.js';
import { plainDigits, plainText } from '../table/cells.js';
import { lines, type TextSource } from '../text/lines.js';

/** 1-based, with both ends included. */
export interface BedRecord {
  chrom: string;
  start: number;
  end: number;
  name: string | null;
  /** Its line in the file, from 1. */
  line: number;
}

const NO_REGION = /^("?#|track\b|browser\b|sep=|[\s,;"]*$)/;
const PLAIN_ROW = /^([\w.-]+)\t(\d+)\t(\d+)(?:\t([^\t"]*)(?:\t|$)|$)/;
const CHROMOSOME = /^(chr)?(\d+|[XYM]|MT)$/i;
/** Of titles and column headers, above the first region. */
const MAX_HEADING_LINES = 10;

/** Reads BED, also as a spreadsheet saves it: under a title and a header row, with commas or semicolons. */
export async function* readBed(source: TextSource): AsyncGenerator<BedRecord> {
  const notBed = (line: number): Problem => {
    const detail = `Line ${line} of ${source.name} is not BED. It needs a contig, a start from 0 and an end.`;
    return new Problem('invalid_reference_source', detail, { line });
  };
  const headings: number[] = [];
  let lineNumber = 0;
  let hasRegions = false;
  for await (const text of lines(source)) {
    // Older Macs end a line with a carriage return alone.
    for (const line of text.split('\r')) {
      lineNumber++;
      if (NO_REGION.test(line)) continue;
      const [chrom, start = '', end = '', name] = PLAIN_ROW.exec(line)?.slice(1) ?? cellsOf(line);
      const [first, last] = [start, end].map((cell) =>
        /^\d+$/.test(plainDigits(cell)) ? Number(plainDigits(cell)) : NaN,
      );
      if (first <= last) {
        hasRegions = true;
        yield {
          chrom,
          start: first + 1,
          end: last,
          name: name && name !== '.' ? name.trim() : null,
          line: lineNumber,
        };
        continue;
      }
      const isDamagedRegion =
        CHROMOSOME.test(chrom) || /^\w+:\d/.test(chrom) || [start, end].every((cell) => /^-?\d/.test(cell));
      if (hasRegions || isDamagedRegion) throw notBed(lineNumber);
      if (headings.push(lineNumber) > MAX_HEADING_LINES) throw notBed(headings[0]);
    }
  }
  if (!hasRegions && headings.length > 0) throw notBed(headings[0]);
}

/** The first separator in the line parts its cells, so that a comma in a later one stays text. */
function cellsOf(line: string): string[] {
  const row = line.replace(/^[\s,;]+/, '');
  const separator = /^(?:"[^"]*"|[^\s,;|]+) *([\t,;|])/.exec(row)?.[1] ?? ' ';
  const cell = new RegExp(` *(?:"([^"]*)" *|([^${separator}]*))(?:[${separator}]|$)`, 'g');
  return [...row.matchAll(cell)].map(([, quoted, bare]) => plainText((quoted ?? bare).trim()));
}
