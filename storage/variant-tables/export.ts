import { setImmediate } from 'node:timers/promises';
import { stringify } from 'csv-stringify/sync';
import type { FlatCell } from '../../genomics/rows/field.js';
import { defaultColumns, flatColumns } from '../../genomics/rows/flat-row.js';
import { subjectOf } from './filters/calls.js';
import { parquetOptions } from './description.js';
import { quoted } from './duckdb.js';
import type { VariantFilter } from './filter.js';
import { matchingRows } from './matching-rows.js';
import { FILTER_ONLY } from './page.js';
import { ordering, type Sort, sortKey } from './sorting.js';
import type { Statement } from './statement.js';
import type { StoredRow } from './stored-row.js';

/** Spreadsheets skip leading blanks, and some take the full-width signs for these too. */
const FORMULA_START = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;
/** Where a spreadsheet splits at another delimiter, such a cell could be cut in two unless it is quoted. */
const INNER_FORMULA = /[;,\t]\s*[=+\-@]/;
const PLAIN_NUMBER = /^-\d+(\.\d+)?(e[+-]?\d+)?$/i;
/** About this many cells are formatted between two turns of the event loop. */
const CELLS_PER_CHUNK = 50_000;
const STRETCH_ROWS = 200_000;

export interface ExportRequest {
  filter: VariantFilter;
  sort: Sort;
}

function orderOf(statement: Statement, { filter, sort }: ExportRequest): string {
  return ordering(sortKey(statement, sort, subjectOf(filter)), sort);
}

/** In the order of the file the rows can be read a stretch at a time, so the download starts at once. */
async function sortedQueries(statement: Statement, request: ExportRequest): Promise<string[]> {
  const [matching, order] = [await matchingRows(statement, request.filter), orderOf(statement, request)];
  if (request.sort.field !== 'position' || request.sort.descending) return [`${matching} ${order}`];
  const stretches = await statement.all<{ start: number }>(
    `SELECT DISTINCT row_id - row_id % ${STRETCH_ROWS} AS start ${matching} ORDER BY start`,
  );
  return stretches.map(
    ({ start }) => `${matching} AND row_id BETWEEN ${start} AND ${start + STRETCH_ROWS - 1} ${order}`,
  );
}

function defused(cell: FlatCell): FlatCell {
  return typeof cell === 'string' && FORMULA_START.test(cell) && !PLAIN_NUMBER.test(cell) ? `'${cell}` : cell;
}

/** The text of a TSV or CSV file, piece by piece, with the calls of the samples at these places. */
export async function delimitedText(
  statement: Statement,
  request: ExportRequest,
  delimiter: string,
  samples: readonly number[],
): Promise<AsyncIterable<string>> {
  const columns = defaultColumns(flatColumns(statement.table, samples));
  const text = (lines: FlatCell[][]): string =>
    stringify(
      lines.map((line) => line.map(defused)),
      { delimiter, quoted_match: INNER_FORMULA },
    );
  const rowsPerChunk = Math.ceil(CELLS_PER_CHUNK / columns.length);
  const queries = await sortedQueries(statement, request);
  async function* chunks(): AsyncGenerator<string> {
    yield text([columns.map(({ name }) => name)]);
    for (const query of queries) {
      for await (const batch of statement.batches<StoredRow>(`SELECT * EXCLUDE (${FILTER_ONLY}) ${query}`)) {
        while (batch.length > 0) {
          yield text(batch.splice(0, rowsPerChunk).map((row) => columns.map(({ cell }) => cell(row))));
          await setImmediate();
        }
      }
    }
  }
  return chunks();
}

/** Writes the matching rows as a variant table of their own. */
export async function writeParquetExport(
  statement: Statement,
  request: ExportRequest,
  path: string,
): Promise<void> {
  const rows = `${await matchingRows(statement, request.filter)} ${orderOf(statement, request)}`;
  await statement.all(
    `COPY (SELECT * EXCLUDE (row_id) ${rows}) TO ${quoted(path)} (${parquetOptions(statement.table)})`,
  );
}

/** Tells by a record's place in the VCF whether any of its alleles matches. It keeps a bit for each. */
export async function matchingRecords(
  statement: Statement,
  filter: VariantFilter,
): Promise<(record: number) => boolean> {
  const words = await statement.all<{ word: number; bits: number }>(`
    SELECT record // 32 AS word, bit_or(1::BIGINT << (record % 32)) AS bits
    ${await matchingRows(statement, filter)} GROUP BY word`);
  const bitsByWord = new Map(words.map(({ word, bits }) => [word, bits]));
  return (record) => ((bitsByWord.get(Math.floor(record / 32)) ?? 0) & (1 << (record % 32))) !== 0;
}
