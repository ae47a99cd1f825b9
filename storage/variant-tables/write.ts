import { readFile } from 'node:fs/promises';
import type { DuckDBConnection } from '@duckdb/node-api';
import type { WorkOptions } from '../../common/work.js';
import { bySource, type NamedField } from '../../genomics/rows/field.js';
import type { RowFileDescription } from '../../genomics/rows/row-file.js';
import { CALL_COLUMNS, COLUMNS } from '../../genomics/rows/row.js';
import { openTable, parquetOptions } from './description.js';
import { literalPath, quoted, withOwnEngine } from './duckdb.js';
import { concatenateParquet } from './parquet/concatenate.js';

const WRITER_MEGABYTES = 768;
const SHORTEST_LINE_LIMIT = 1 << 20;
const COLUMN_NAMES = COLUMNS.map(({ column }) => column).join(', ');

/** Shards run side by side, so each takes one thread. */
function withWriter<Result>(
  { signal }: WorkOptions,
  use: (connection: DuckDBConnection) => Promise<Result>,
): Promise<Result> {
  return withOwnEngine({ threads: 1, megabytes: WRITER_MEGABYTES, spillDirectory: null }, signal, use);
}

/** Turns the files of one `RowWriter`, given as paths, into a Parquet file. */
export async function writeTablePart(
  rowFiles: string[],
  output: string,
  options: WorkOptions = {},
): Promise<void> {
  const [rowsPath, descriptionPath] = rowFiles;
  const description: RowFileDescription = JSON.parse(await readFile(descriptionPath, 'utf8'));
  const copy = `COPY (${selectRows(rowsPath, description)}) TO ${quoted(output)} (${parquetOptions(description.table)})`;
  await withWriter(options, (connection) => connection.run(copy));
  options.onProgress?.(1);
}

/** Joins the parts of all shards, given in order, into the job's variant table. */
export async function joinTableParts(
  parts: string[],
  output: string,
  options: WorkOptions = {},
): Promise<void> {
  const current = await withWriter(options, async (connection) => {
    const paths: string[] = [];
    for (const part of parts) paths.push(await withCurrentColumns(connection, part));
    return paths;
  });
  await concatenateParquet(current, output, options);
}

/** A job that an upgrade interrupted has parts with the columns of the release before. */
async function withCurrentColumns(connection: DuckDBConnection, part: string): Promise<string> {
  const { table, source, stored } = await openTable(connection, part);
  if (stored.join(', ') === COLUMN_NAMES) return part;
  const rewritten = `${part}.rewritten`;
  // DuckDB would otherwise mark a column without nulls as required, and the parts' schemas would differ.
  await connection.run(`SET disabled_optimizers = 'statistics_propagation'`);
  await connection.run(
    `COPY (SELECT ${COLUMN_NAMES} FROM ${source}) TO ${quoted(rewritten)} (${parquetOptions(table)})`,
  );
  return rewritten;
}

/** SQL that makes a column from the text of its cell; null where reading the cell as its type is enough. */
function parsedCell(field: NamedField, samples: number): string | null {
  const { column, type, scale, parsed } = field;
  if (type === 'VARCHAR[]') return `string_split(${column}, ';')`;
  // With one sample a call column holds plain values, which filter several times faster than lists.
  if (samples <= 1 || !CALL_COLUMNS.includes(field))
    return parsed ?? (scale ? `${column}::INTEGER / ${scale}` : null);
  const list = `TRY_CAST(string_split(${column}, ',') AS ${type}[])`;
  return scale ? `list_transform(${list}, lambda whole: whole / ${scale})` : list;
}

function selectRows(path: string, { table, longest_line }: RowFileDescription): string {
  const parsed = new Map(COLUMNS.map((field) => [field, parsedCell(field, table.samples.length)]));
  const cells = bySource(COLUMNS).flatMap(({ fields }) =>
    fields.map((field) => `'${field.column}': '${parsed.get(field) ? 'VARCHAR' : field.type}'`),
  );
  const lineLimit = Math.max(2 * longest_line, SHORTEST_LINE_LIMIT);
  return `SELECT ${COLUMNS.map((field) => `${parsed.get(field) ?? field.column} AS ${field.column}`).join(', ')}
    FROM read_csv(${literalPath(path)}, columns = {${cells.join(', ')}}, auto_detect = false, header = false,
      delim = '\t', quote = '', escape = '', new_line = '\\n', hive_partitioning = false,
      max_line_size = ${lineLimit}, buffer_size = ${4 * lineLimit})`;
}
