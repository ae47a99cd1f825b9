import { readFile } from 'node:fs/promises';
import type { CopiedStretch } from '../../common/copied-stretch.js';
import type { WorkOptions } from '../../common/work.js';
import {
  ANNOTATION_COLUMNS,
  CALL_COLUMNS,
  FRACTION_SCALE,
  type RowFileDescription,
  SITE_COLUMNS,
} from '../../genomics/rows/row-file.js';
import { parquetOptions, requireKnownFormat } from './description.js';
import { literalPath, quoted, startEngine, withConnection } from './duckdb.js';
import { concatenateParquet } from './parquet/concatenate.js';

const WRITER_MEGABYTES = 768;
const SHORTEST_LINE_LIMIT = 1 << 20;

/** Turns the files of one `RowWriter`, given as paths, into a Parquet file. */
export async function writeTablePart(
  rowFiles: string[],
  output: string,
  options: WorkOptions = {},
): Promise<void> {
  const [rowsPath, descriptionPath] = rowFiles;
  const description: RowFileDescription = JSON.parse(await readFile(descriptionPath, 'utf8'));
  const table = requireKnownFormat(description.table);
  // Shards run side by side, so each takes one thread.
  const engine = await startEngine({ threads: 1, megabytes: WRITER_MEGABYTES, spillDirectory: null });
  const copy = `COPY (${selectRows(rowsPath, description)}) TO ${quoted(output)} (${parquetOptions(table)})`;
  await withConnection(engine, options.signal, (connection) => connection.run(copy)).finally(() =>
    engine.closeSync(),
  );
  options.onProgress?.(1);
}

/** Joins the parts of all shards, given in order, into the job's variant table. */
export function joinTableParts(
  parts: string[],
  output: string,
  options: WorkOptions = {},
): Promise<CopiedStretch[]> {
  return concatenateParquet(parts, output, options);
}

/** With one sample a call column holds plain values, which filter several times faster than lists. */
function selectRows(path: string, { table, longest_line }: RowFileDescription): string {
  const listed = table.samples.length > 1;
  const calls = Object.entries(CALL_COLUMNS);
  const types = {
    ...SITE_COLUMNS,
    qual: 'VARCHAR',
    ...Object.fromEntries(calls.map(([name, type]) => [name, listed ? 'VARCHAR' : type])),
    ...ANNOTATION_COLUMNS,
  };
  const lists = calls.map(([name, type]) => [name, `TRY_CAST(string_split(${name}, ',') AS ${type}[])`]);
  const converted: Record<string, string> = {
    qual: `CASE WHEN isfinite(TRY_CAST(qual AS DOUBLE)) THEN TRY_CAST(qual AS DOUBLE) END`,
    ...(listed ? Object.fromEntries(lists) : {}),
  };
  converted.allele_fraction = listed
    ? `list_transform(${converted.allele_fraction}, lambda share: share / ${FRACTION_SCALE})`
    : `allele_fraction / ${FRACTION_SCALE}`;
  const lineLimit = Math.max(2 * longest_line, SHORTEST_LINE_LIMIT);
  const replaced = Object.entries(converted).map(([name, value]) => `${value} AS ${name}`);
  const columns = Object.entries(types).map(([name, type]) => `'${name}': '${type}'`);
  return `SELECT * REPLACE (${replaced.join(', ')})
    FROM read_csv(${literalPath(path)}, columns = {${columns.join(', ')}}, auto_detect = false, header = false,
      delim = '\t', quote = '', escape = '', new_line = '\\n', hive_partitioning = false,
      max_line_size = ${lineLimit}, buffer_size = ${4 * lineLimit})`;
}
