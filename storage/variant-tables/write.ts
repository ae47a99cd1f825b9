import type { DuckDBConnection } from '@duckdb/node-api';
import type { WorkOptions } from '../../common/work.js';
import { concatenateParquet } from '../../genomics/formats/parquet/concatenate.js';
import { COLUMNS } from '../../genomics/rows/row.js';
import { openTable, parquetOptions } from './description.js';
import { quoted, withOwnEngine } from './duckdb.js';

const LIMITS = { threads: 1, megabytes: 768, spillDirectory: null };
const COLUMN_NAMES = COLUMNS.map(({ column }) => column).join(', ');

/** Joins the parts of all shards, given in order, into the job's variant table. */
export async function joinTableParts(
  parts: string[],
  output: string,
  options: WorkOptions = {},
): Promise<void> {
  const current = await withOwnEngine(LIMITS, options.signal, async (connection) => {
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
