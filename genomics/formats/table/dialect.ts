import { namesVariants } from './headers.js';
import { decodeCell, noHeader } from './text.js';

export interface Dialect {
  delimiter: string;
  /** The lines above the header, and their length in bytes. */
  skippedLines: number;
  skippedBytes: number;
  /** How many of those lines are text with no `#` to mark it as a comment. */
  titleLines: number;
}

interface Line {
  text: string;
  number: number;
  offset: number;
}

/** In the order that breaks a tie. A comma comes after a semicolon because it may be a decimal mark. */
const DELIMITERS = ['\t', ';', ',', '|'];
const SAMPLED_LINES = 100;
const BLANK = /^[\s,;|"]*$/;
const COMMENT = /^"?(#|\/\/|```|sep=)/;

/** Finds the delimiter and the header row in the start of a file, read as Latin-1. */
export function detectDialect(head: string): Dialect {
  const lines = sampleLines(head);
  if (lines.length === 0) throw noHeader();
  const { delimiter, header } = knownHeader(lines) ?? likeliestHeader(lines);
  return {
    delimiter,
    skippedLines: header.number - 1,
    skippedBytes: header.offset,
    titleLines: lines.filter(({ text, number }) => number < header.number && !COMMENT.test(text)).length,
  };
}

function sampleLines(head: string): Line[] {
  const lines: Line[] = [];
  let number = 0;
  let uncommented = 0;
  for (const { 1: text, index: offset } of head.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    number++;
    if (BLANK.test(text) || text.startsWith('##')) continue;
    // Of a run of comments only the last few are kept: one of them may be the header.
    if (uncommented === 0 && lines.length === SAMPLED_LINES) lines.shift();
    lines.push({ text, number, offset });
    if ((uncommented > 0 || !COMMENT.test(text)) && ++uncommented === SAMPLED_LINES) break;
  }
  return lines;
}

/** The first line that names variant columns, unless a line above it is as full and so is no title. */
function knownHeader(lines: Line[]): { delimiter: string; header: Line } | null {
  for (const [index, header] of lines.entries()) {
    for (const delimiter of [...DELIMITERS, ' ']) {
      const cells = filledCells(header, delimiter);
      if (cells.length < 2 || !namesVariants(cells.map(decodeCell))) continue;
      const isTitle = (line: Line) =>
        COMMENT.test(line.text) || filledCells(line, delimiter).length < cells.length;
      const next = lines[index + 1];
      // Prose splits at spaces and commas too, so the next line has to look like a row under these headers.
      const width = next ? cellsOf(next, delimiter).length : cells.length;
      const fits = delimiter === ' ' ? width === cells.length && !/[\t,;]/.test(header.text) : width > 1;
      const isComment = COMMENT.test(header.text) && next && width !== cellsOf(header, delimiter).length;
      if (fits && !isComment && lines.slice(0, index).every(isTitle)) return { delimiter, header };
    }
  }
  return null;
}

/** The delimiter that cuts the most lines to one width, and the first line that mostly fills that width. */
function likeliestHeader(lines: Line[]): { delimiter: string; header: Line } {
  const rows = lines.some(({ text }) => !COMMENT.test(text))
    ? lines.filter(({ text }) => !COMMENT.test(text))
    : lines.slice(-1);
  let best = { delimiter: '\t', width: 1, count: (rows.length - 1) / 2 };
  for (const delimiter of DELIMITERS) {
    const widths = rows.map((line) => cellsOf(line, delimiter).length);
    for (const width of new Set(widths)) {
      const count = widths.filter((other) => other === width).length;
      if (width > 1 && count > best.count) best = { delimiter, width, count };
    }
  }
  const fullest = (delimiter: string) => Math.max(...rows.map((line) => filledCells(line, delimiter).length));
  // Ragged rows agree on no width, but each of them still holds the delimiter.
  const ragged = DELIMITERS.find((delimiter) => rows.every(({ text }) => text.includes(delimiter)));
  const delimiter = best.width === 1 && ragged ? ragged : best.delimiter;
  const half = fullest(delimiter) / 2;
  const first = rows.find((line) => filledCells(line, delimiter).length > half) ?? rows[0];
  const above = lines[lines.indexOf(first) - 1];
  const commentedHeader =
    above?.text.startsWith('#') && best.width > 1 && filledCells(above, delimiter).length === best.width;
  return { delimiter, header: commentedHeader ? above : first };
}

/** A rough cut that is good enough to count and recognise cells. */
function cellsOf({ text }: Line, delimiter: string): string[] {
  const unquoted = text.replace(/"[^"]*"/g, (quoted) => quoted.slice(1, -1).replaceAll(delimiter, '_'));
  return delimiter === ' ' ? unquoted.trim().split(/ +/) : unquoted.split(delimiter);
}

function filledCells(line: Line, delimiter: string): string[] {
  return cellsOf(line, delimiter).filter((cell) => cell.trim() !== '');
}
