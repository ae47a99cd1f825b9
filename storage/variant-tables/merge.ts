import type { Assembly } from '../../common/assembly.js';
import { TABLE_FORMAT, type TableDescription } from '../../genomics/rows/table-description.js';
import { CALL_COLUMNS, COLUMNS } from '../../genomics/rows/row.js';
import { CARRIER_ZYGOSITIES, lettersOf, ZYGOSITY_LETTER } from '../../genomics/rows/zygosity.js';
import { type OpenTable, openTable, parquetOptions } from './description.js';
import { quoted, withOwnEngine } from './duckdb.js';
import { ALLELE_IDENTITY } from './identity.js';

export interface MergedJob {
  jobId: string;
  path: string;
  /** For each sample of the merged table, the job's sample that has its calls. Null is a file without samples. */
  samples: (string | null | undefined)[];
}

export interface Merge {
  assembly: Assembly;
  /** Where several jobs have an allele, its row is from one in which the first of these carries it. */
  samples: string[];
  jobs: MergedJob[];
}

type Part = MergedJob & OpenTable;

const LIMITS = { threads: 1, megabytes: 1024 };
const CARRIER_LETTERS = quoted(lettersOf(CARRIER_ZYGOSITIES).join(''));
const NO_CALL = quoted(ZYGOSITY_LETTER.no_call);
const CONTIG_ORDER = `TRY_CAST(contig AS INTEGER) NULLS LAST, list_position(['X', 'Y', 'MT'], contig) NULLS LAST, contig`;

/** One sample's call as a struct, which is null where the job does not have that sample. */
function callOf({ table, samples }: Part, column: number): string {
  const sample = samples[column];
  const types = CALL_COLUMNS.map(({ column: name, type }) => `${name} ${type}`);
  if (sample === undefined) return `NULL::STRUCT(letter VARCHAR, ${types.join(', ')})`;
  const number = table.samples.indexOf(sample!) + 1;
  const values = CALL_COLUMNS.map(({ column: name, type }) => {
    const value = sample === null ? 'NULL' : table.samples.length > 1 ? `${name}[${number}]` : name;
    return `${name}: ${value}::${type}`;
  });
  const letter = sample === null ? quoted(ZYGOSITY_LETTER.not_genotyped) : `zygosity[${number}]`;
  return `{letter: ${letter}, ${values.join(', ')}}`;
}

function callsOf(part: Part, place: number): string {
  const linked = part.samples.filter((sample) => typeof sample === 'string').length;
  return `SELECT ${place} AS place, row_id, coalesce(${ALLELE_IDENTITY}, 'row ${place} ' || row_id) AS allele,
    row_number() OVER (PARTITION BY allele ORDER BY row_id) AS repeat,
    effects IS NOT NULL OR sv IS NOT NULL AS annotated, ${linked === part.table.samples.length} AS wholly_linked,
    ${part.samples.map((_, column) => `${callOf(part, column)} AS call${column}`).join(', ')} FROM ${part.source}`;
}

/** One row for each allele, with the job and row that describe it, and each sample's most telling call. */
function chosenRows(parts: Part[], samples: string[]): string {
  const carries = (column: number): string =>
    `coalesce(contains(${CARRIER_LETTERS}, call${column}.letter), false)`;
  const calls = samples.map(
    (_, column) => `arg_max(call${column}, (${carries(column)}, call${column}.letter <> ${NO_CALL}, -place))
      FILTER (call${column} IS NOT NULL) AS call${column}`,
  );
  const anyoneCarries = samples.map((_, column) => carries(column)).join(' OR ');
  const isCarried = samples.map(
    (_, column) => `bool_or(${carries(column).replaceAll('call', 'calls.call')})`,
  );
  // In a cohort's file, an allele that none of these samples has is another patient's.
  return `SELECT arg_max({place: place, row_id: row_id}, (annotated, ${carries(0)}, ${anyoneCarries}, -place)) AS described_by,
      ${calls.join(', ')}
    FROM (${parts.map(callsOf).join(' UNION ALL ')}) AS calls GROUP BY allele, repeat
    HAVING bool_or(wholly_linked) OR ${isCarried.join(' OR ')}`;
}

/** The cells whose meaning depends on their table's samples or columns, in the merged table's terms. */
function renamedCells({ table, samples }: Part, merged: TableDescription): Record<string, string> {
  const byName = (
    names: readonly string[],
    own: readonly string[],
    cell: (place: number) => string,
  ): string => names.map((name) => (own.includes(name) ? cell(own.indexOf(name)) : 'NULL')).join(', ');
  const names = samples.flatMap((sample, column) =>
    typeof sample === 'string' ? `WHEN ${quoted(sample)} THEN ${quoted(merged.samples[column])}` : [],
  );
  const newName = names.length === 0 ? 'NULL' : `CASE effect ->> 'sample' ${names.join(' ')} END`;
  const extra = byName(
    merged.extra_columns ?? [],
    table.extra_columns ?? [],
    (at) => `split_part(extra, '|', ${at + 1})`,
  );
  const tracks = byName(merged.track_columns, table.track_columns, (at) => `tracks ->> ${at}`);
  return {
    extra: `CASE WHEN extra IS NOT NULL THEN array_to_string([coalesce(cell, '') FOR cell IN [${extra}]::VARCHAR[]], '|') END`,
    tracks: `CASE WHEN tracks IS NOT NULL THEN to_json([${tracks}]::VARCHAR[])::VARCHAR END`,
    joint_effects: `nullif(to_json([json_merge_patch(effect, json_object('sample', ${newName}))
      FOR effect IN joint_effects::JSON::JSON[] IF (${newName}) IS NOT NULL])::VARCHAR, '[]')`,
  };
}

function rowsOf(part: Part, place: number, merged: TableDescription): string {
  const calls = merged.samples.map((_, column) => `call${column}`);
  const cells = renamedCells(part, merged);
  cells.zygosity = `concat(${calls.map((call) => `coalesce(${call}.letter, ${NO_CALL})`).join(', ')})`;
  for (const { column } of CALL_COLUMNS) {
    const values = calls.map((call) => `${call}.${column}`).join(', ');
    cells[column] = calls.length > 1 ? `[${values}]` : values;
  }
  return `SELECT ${COLUMNS.map(({ column }) => `${cells[column] ?? column} AS ${column}`).join(', ')},
      ${quoted(part.jobId)} AS job_id, row_id AS job_row_id
    FROM ${part.source} JOIN (FROM chosen WHERE described_by.place = ${place}) ON described_by.row_id = row_id`;
}

function mergedRows(parts: Part[], merged: TableDescription): string {
  if (parts.length === 0) {
    const cells = COLUMNS.map(({ column, type }) => `NULL::${type} AS ${column}`);
    return `SELECT ${cells.join(', ')}, '' AS job_id, 0::BIGINT AS job_row_id LIMIT 0`;
  }
  return `WITH chosen AS MATERIALIZED (${chosenRows(parts, merged.samples)})
    FROM (${parts.map((part, place) => rowsOf(part, place, merged)).join(' UNION ALL ')})
    ORDER BY ${CONTIG_ORDER}, pos, job_id, job_row_id`;
}

/**
 * Writes several jobs' rows as one variant table, with `job_id` and `job_row_id` beside its columns. A sample whose
 * files have no record of an allele has no call there, and never a reference call.
 */
export async function mergeTables(
  { assembly, samples, jobs }: Merge,
  output: string,
  { spillDirectory, signal }: { spillDirectory: string; signal?: AbortSignal },
): Promise<void> {
  await withOwnEngine({ ...LIMITS, spillDirectory }, signal, async (connection) => {
    const parts: Part[] = [];
    for (const job of jobs) parts.push({ ...job, ...(await openTable(connection, job.path)) });
    const extra = parts.flatMap(({ table }) => (table.extra_columns ? [table.extra_columns] : []));
    const merged: TableDescription = {
      format: TABLE_FORMAT,
      assembly,
      samples,
      extra_columns: extra.length > 0 ? [...new Set(extra.flat())] : null,
      track_columns: [...new Set(parts.flatMap(({ table }) => table.track_columns))],
    };
    await connection.run(
      `COPY (${mergedRows(parts, merged)}) TO ${quoted(output)} (${parquetOptions(merged)})`,
    );
  });
}
