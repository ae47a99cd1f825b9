import { setImmediate } from 'node:timers/promises';
import { stringify } from 'csv-stringify/sync';
import { type FlatCell, FlatLayout } from '../../genomics/rows/flat-row.js';
import { subjectOf } from './call-conditions.js';
import { parquetOptions } from './description.js';
import { quoted } from './duckdb.js';
import type { VariantFilter } from './filter.js';
import { matchingRows } from './matching-rows.js';
import { ordering, type Sort, sortKey } from './sorting.js';
import type { Statement } from './statement.js';
import { type StoredRow, variantRow } from './stored-row.js';

/** Spreadsheets skip leading blanks, and some take the full-width signs for these too. */
const FORMULA_START = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;
const PLAIN_NUMBER = /^-\d+(\.\d+)?(e[+-]?\d+)?$/i;
/** About this many cells are formatted between two turns of the event loop. */
const CELLS_PER_CHUNK = 50_000;

export interface ExportRequest {
  filter: VariantFilter;
  sort: Sort;
}

async function sortedRows(statement: Statement, { filter, sort }: ExportRequest): Promise<string> {
  return `${await matchingRows(statement, filter)} ${ordering(sortKey(statement, sort, subjectOf(filter)), sort)}`;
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
  const { table } = statement;
  const layout = new FlatLayout(
    samples.map((sample) => table.samples[sample]),
    table,
  );
  // Where lists are split at semicolons, an unquoted cell could be cut into a second one that starts a formula.
  const quoted_match = /[;,\t]\s*[=+\-@]/;
  const text = (lines: FlatCell[][]): string =>
    stringify(
      lines.map((line) => line.map(defused)),
      { delimiter, quoted_match },
    );
  const rowsPerChunk = Math.ceil(CELLS_PER_CHUNK / layout.header.length);
  const batches = statement.batches<StoredRow>(await sortedRows(statement, request));
  async function* chunks(): AsyncGenerator<string> {
    yield text([layout.header]);
    for await (const batch of batches) {
      for (let start = 0; start < batch.length; start += rowsPerChunk) {
        yield text(
          batch.slice(start, start + rowsPerChunk).map((row) => layout.line(variantRow(row, table, samples))),
        );
        await setImmediate();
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
  const rows = await sortedRows(statement, request);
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
