import type { DuckDBConnection } from '@duckdb/node-api';
import { Problem } from '../../common/problem.js';
import {
  DESCRIPTION_KEY,
  rowsPerGroup,
  TABLE_FORMAT,
  type TableDescription,
} from '../../genomics/rows/table-description.js';
import { CALL_COLUMNS, COLUMNS } from '../../genomics/rows/row.js';
import { literalPath, quoted } from './duckdb.js';

/** The options of `COPY` that make a variant table. */
export function parquetOptions(description: TableDescription): string {
  const rows = rowsPerGroup(description);
  return `FORMAT parquet, COMPRESSION snappy, ROW_GROUP_SIZE ${rows}, DICTIONARY_SIZE_LIMIT ${rows >> 3}, WRITE_BLOOM_FILTER false,
    KV_METADATA {${DESCRIPTION_KEY}: ${quoted(JSON.stringify({ ...description, format: TABLE_FORMAT }))}}`;
}

function requireKnownFormat(description: TableDescription): TableDescription {
  if (description.format <= TABLE_FORMAT) return description;
  throw new Problem(
    'unsupported_format',
    `The variant table has format ${description.format}, and this version of Varloom reads format ${TABLE_FORMAT}. Upgrade Varloom.`,
  );
}

async function readDescription(connection: DuckDBConnection, path: string): Promise<TableDescription> {
  const reader = await connection.runAndReadAll(
    `SELECT decode(value) FROM parquet_kv_metadata(${literalPath(path)}) WHERE decode(key) = '${DESCRIPTION_KEY}'`,
  );
  const [row] = reader.getRows();
  if (!row) throw new Problem('unsupported_format', 'The Parquet file is not a Varloom variant table.');
  return requireKnownFormat(JSON.parse(String(row[0])));
}

export interface OpenTable {
  table: TableDescription;
  /** SQL for its rows, with `row_id` and every declared column. */
  source: string;
  /** The columns that the file itself has, in their order. */
  stored: string[];
}

/** The one adapter for tables of earlier releases: a column that the file lacks is made as its field declares. */
export async function openTable(connection: DuckDBConnection, path: string): Promise<OpenTable> {
  const table = await readDescription(connection, path);
  const file = `read_parquet(${literalPath(path)}, hive_partitioning = false)`;
  const statement = await connection.prepare(`FROM ${file}`);
  const stored = Array.from({ length: statement.columnCount }, (_, index) => statement.columnName(index));
  statement.destroySync();
  const added = COLUMNS.filter(({ column }) => !stored.includes(column)).map((field) => {
    const isListed = table.samples.length > 1 && CALL_COLUMNS.includes(field);
    return `(${field.formerly ?? 'NULL'})::${field.type}${isListed ? '[]' : ''} AS ${field.column}`;
  });
  return {
    table,
    stored,
    source: `(SELECT ${['file_row_number AS row_id', '*', ...added].join(', ')} FROM ${file})`,
  };
}
