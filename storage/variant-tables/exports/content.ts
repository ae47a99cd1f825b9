import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'csv-stringify/sync';
import type { FlatCell } from '../../../genomics/rows/field.js';
import { flatColumns } from '../../../genomics/rows/flat-row.js';
import type { StoredRow } from '../../../genomics/rows/row.js';
import { parquetOptions } from '../description.js';
import { quoted } from '../duckdb.js';
import type { VariantFilter } from '../filter.js';
import { subjectOf } from '../filters/calls.js';
import { matchingRows } from '../matching-rows.js';
import { withCallsOf } from '../shown-calls.js';
import { ordering, type Sort, sortKey } from '../sorting.js';
import type { Statement } from '../statement.js';
import { selectedRecords } from '../vcf-records.js';

/** Spreadsheets skip leading blanks, and some take the full-width signs for these too. */
const FORMULA_START = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;
/** Where a spreadsheet splits at another delimiter, such a cell could be cut in two unless it is quoted. */
const INNER_FORMULA = /[;,\t]\s*[=+\-@]/;
const PLAIN_NUMBER = /^-\d+(\.\d+)?(e[+-]?\d+)?$/i;
/** About this many cells are formatted at a time. */
const CELLS_PER_CHUNK = 50_000;
/** In the order of the file, one query reads at most this many rows, or fewer rows with this many calls. */
const STRETCH = { rows: 200_000, calls: 1_000_000 };

export const EXPORT_FORMATS = ['vcf', 'tsv', 'csv', 'parquet'] as const;

export interface ExportRequest {
  format: (typeof EXPORT_FORMATS)[number];
  filter: VariantFilter;
  sort: Sort;
  /** For TSV and CSV: the places of the samples to show, and what `flatColumns` takes. */
  samples?: number[];
  columns?: string[];
  extraColumns?: string[];
}

export async function* exportContent(
  statement: Statement,
  request: ExportRequest,
  paths: { vcf: string; scratch: string },
): AsyncGenerator<string | Buffer> {
  if (request.format === 'vcf')
    yield* selectedRecords(paths.vcf, await matchingRecords(statement, request.filter));
  else if (request.format === 'parquet') {
    const path = join(paths.scratch, 'export.parquet');
    await writeParquetExport(statement, request, path);
    yield* createReadStream(path);
  } else yield* delimitedText(statement, request);
}

function orderOf(statement: Statement, { filter, sort }: ExportRequest): string {
  return ordering(sortKey(statement, sort, subjectOf(filter)), sort);
}

/** In the order of the file the rows can be read a stretch at a time, so the download starts at once. */
async function sortedQueries(statement: Statement, request: ExportRequest): Promise<string[]> {
  const [matching, order] = [await matchingRows(statement, request.filter), orderOf(statement, request)];
  if (request.sort.field !== 'position' || request.sort.descending) return [`${matching} ${order}`];
  const rows = Math.ceil(
    Math.min(STRETCH.rows, STRETCH.calls / (request.samples ?? statement.table.samples).length),
  );
  const stretches = await statement.all<{ start: number }>(
    `SELECT DISTINCT row_id - row_id % ${rows} AS start ${matching} ORDER BY start`,
  );
  return stretches.map(
    ({ start }) => `${matching} AND row_id BETWEEN ${start} AND ${start + rows - 1} ${order}`,
  );
}

function defused(cell: FlatCell): FlatCell {
  return typeof cell === 'string' && FORMULA_START.test(cell) && !PLAIN_NUMBER.test(cell) ? `'${cell}` : cell;
}

async function* delimitedText(statement: Statement, request: ExportRequest): AsyncGenerator<string> {
  const shown = withCallsOf(statement.table, request.samples);
  const columns = flatColumns(shown.table, request.columns, request.extraColumns);
  const options = { delimiter: request.format === 'csv' ? ',' : '\t', quoted_match: INNER_FORMULA };
  const rowsPerChunk = Math.ceil(CELLS_PER_CHUNK / Math.max(columns.length, shown.table.samples.length));
  // The header waits for the first rows, so that a query that fails does so before the download has begun.
  let header = stringify([columns.map(({ name }) => defused(name))], options);
  for (const query of await sortedQueries(statement, request)) {
    for await (const rows of statement.batches<StoredRow>(`SELECT ${shown.columns} ${query}`, rowsPerChunk)) {
      yield (
        header +
        stringify(
          rows.map((row) => columns.map(({ cell }) => defused(cell(row)))),
          options,
        )
      );
      header = '';
    }
  }
  if (header) yield header;
}

/** Writes the matching rows as a variant table of their own. */
async function writeParquetExport(statement: Statement, request: ExportRequest, path: string): Promise<void> {
  const rows = `${await matchingRows(statement, request.filter)} ${orderOf(statement, request)}`;
  await statement.all(
    `COPY (SELECT * EXCLUDE (row_id) ${rows}) TO ${quoted(path)} (${parquetOptions(statement.table)})`,
  );
}

/** Tells by a record's place in the VCF whether any of its alleles matches. It keeps a bit for each. */
async function matchingRecords(
  statement: Statement,
  filter: VariantFilter,
): Promise<(record: number) => boolean> {
  const words = await statement.all<{ word: number; bits: number }>(`
    SELECT record // 32 AS word, bit_or(1::BIGINT << (record % 32)) AS bits
    ${await matchingRows(statement, filter)} GROUP BY word`);
  const bitsByWord = new Map(words.map(({ word, bits }) => [word, bits]));
  return (record) => ((bitsByWord.get(Math.floor(record / 32)) ?? 0) & (1 << (record % 32))) !== 0;
}
