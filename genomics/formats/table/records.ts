import { finished } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { parse } from 'csv-parse';
import { Problem } from '../../../common/problem.js';
import type { Dialect } from './dialect.js';
import type { TableLimits } from './settings.js';
import { decodeCell } from './text.js';

export interface TableRecord {
  /** Decoded and trimmed. */
  cells: string[];
  /** The 1-based line on which it starts. */
  line: number;
  /** The file ends in this record, with no line break after it. */
  unterminated: boolean;
}

interface ParsedRecord {
  raw: string[];
  /** How many empty lines lie above it. */
  emptyLines: number;
}

const SLICE_BYTES = 32 * 1024;
const LINE_BREAKS = /\r\n?|\n/g;

/** The records from the header on, in batches small enough to leave the event loop free. */
export async function* readRecords(
  bytes: AsyncIterable<Buffer>,
  { delimiter, skippedBytes, skippedLines }: Dialect,
  limits: TableLimits,
): AsyncGenerator<TableRecord[]> {
  const parsed: ParsedRecord[] = [];
  const parser = parse({
    // A quote opens a cell also after the space that people type after a comma.
    delimiter: [`${delimiter} `, delimiter],
    encoding: 'latin1',
    record_delimiter: ['\r\n', '\n', '\r'],
    relax_column_count: true,
    relax_quotes: true,
    skip_empty_lines: true,
    on_record: (raw: string[], { empty_lines: emptyLines }) => void parsed.push({ raw, emptyLines }),
  });
  const outcome = finished(parser.resume()).then(
    () => null,
    (error: unknown) => error,
  );
  let line = skippedLines + 1;
  let headerWidth: number | undefined;
  let emptyLinesCounted = 0;
  const passEmptyLines = (emptyLines: number): void => {
    line += emptyLines - emptyLinesCounted;
    emptyLinesCounted = emptyLines;
  };
  const toRecord = ({ raw, emptyLines }: ParsedRecord): TableRecord => {
    passEmptyLines(emptyLines);
    if (raw.length > limits.VARLOOM_MAX_TABLE_COLUMNS) throw tooLarge('columns', 'VARLOOM_MAX_TABLE_COLUMNS');
    const record = { cells: raw.map(decodeCell), line, unterminated: false };
    if (delimiter === ' ') record.cells = record.cells.filter(Boolean);
    headerWidth ??= raw.length;
    for (const cell of raw) {
      const breaks = cell.match(LINE_BREAKS)?.length ?? 0;
      // Two stray quotes would otherwise turn all the rows between them into one cell.
      if (breaks > 0 && swallowsRows(cell, delimiter, raw.length, headerWidth)) throw openQuote(record.line);
      line += breaks;
    }
    line++;
    return record;
  };
  const tooLarge = (unit: string, setting: keyof TableLimits) =>
    new Problem(
      'too_large',
      `The row at line ${line} has more than ${limits[setting]} ${unit}. Look for an unclosed quote, or have the operator raise ${setting}.`,
      { line },
    );

  let toSkip = skippedBytes;
  let bytesInRecord = 0;
  let lastByte = 0;
  for await (const chunk of bytes) {
    for (let start = Math.min(toSkip, chunk.length); start < chunk.length; start += SLICE_BYTES) {
      const slice = chunk.subarray(start, start + SLICE_BYTES);
      parser.write(slice);
      await setImmediate();
      if (parser.errored) throw openQuote(line + parsed.length);
      bytesInRecord = parsed.length > 0 ? 0 : bytesInRecord + slice.length;
      if (bytesInRecord > limits.VARLOOM_MAX_TABLE_ROW_BYTES)
        throw tooLarge('bytes', 'VARLOOM_MAX_TABLE_ROW_BYTES');
      lastByte = slice.at(-1)!;
      yield parsed.splice(0).map(toRecord);
    }
    toSkip = Math.max(0, toSkip - chunk.length);
  }
  parser.end();
  const failure = await outcome;
  const records = parsed.map(toRecord);
  passEmptyLines(parser.info.empty_lines);
  if (failure) throw openQuote(line);
  if (records.length > 0) records.at(-1)!.unterminated = !'\r\n'.includes(String.fromCharCode(lastByte));
  yield records;
}

function swallowsRows(cell: string, delimiter: string, width: number, headerWidth: number): boolean {
  // Prose puts a space after its commas, and a table does not.
  const delimiters = cell.split(delimiter).filter((part, index) => index > 0 && !part.startsWith(' ')).length;
  return delimiters > 0 && (width !== headerWidth || delimiters % (headerWidth - 1) === 0);
}

function openQuote(line: number): Problem {
  return new Problem(
    'invalid_file',
    `A cell at line ${line} opens a quote (") that its row does not close. Remove the quote or close it; if the file was cut short, send it again.`,
    { line },
  );
}
