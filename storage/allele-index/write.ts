import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import type { DuckDBConnection } from '@duckdb/node-api';
import { concatenateParquet } from '../../genomics/formats/parquet/concatenate.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { CARRIER_ZYGOSITIES, lettersOf, ZYGOSITY_LETTER } from '../../genomics/rows/zygosity.js';
import { openTable } from '../variant-tables/description.js';
import { literalPath, quoted, withOwnEngine } from '../variant-tables/duckdb.js';
import { Query } from '../variant-tables/query.js';
import { Statement } from '../variant-tables/statement.js';
import { EVENT_OFFSET, eventKeys, exactKeys, leftAlignedTable } from './keys.js';
import { CALL_CELLS, entriesOf, ENTRY_IDENTITY, maskOf, SLOTS_PER_WORD, wordOf } from './segment.js';

const MEGABYTES = 768;
/** A job waits for its own segment. Nothing waits for a merge, which takes one thread. */
const JOB_THREADS = Math.min(availableParallelism(), 4);
/** A look-up unpacks one row group of each segment. */
const ENTRIES_PER_GROUP = 16_384;
const PARQUET = `FORMAT parquet, COMPRESSION snappy, ROW_GROUP_SIZE ${ENTRIES_PER_GROUP}, WRITE_BLOOM_FILTER false`;
/** Joining texts cannot spill to disk, so a merge takes the genome in stretches of about this many bytes. */
const STRETCH_BYTES = 64 << 20;
const CARRIER_LETTERS = quoted(lettersOf(CARRIER_ZYGOSITIES).join(''));

export interface Workspace {
  /** An empty folder. The segment is written into it. */
  directory: string;
  signal?: AbortSignal;
}

function withWriter<Result>(
  { directory, signal }: Workspace,
  threads: number,
  use: (connection: DuckDBConnection) => Promise<Result>,
): Promise<Result> {
  return withOwnEngine({ threads, megabytes: MEGABYTES, spillDirectory: directory }, signal, use);
}

/** The entries of keyed rows. A file without sample columns is one carrier. */
function entriesOfRows(statement: Statement, keyed: string, firstSlot: number): string {
  const samples = statement.table.samples.length;
  const letter = (sample: string): string =>
    samples === 0
      ? quoted(ZYGOSITY_LETTER.not_genotyped)
      : samples === 1
        ? 'zygosity'
        : `zygosity[${sample}]`;
  const slot = (sample: string): string => `(${firstSlot - 1} + ${sample})`;
  const bit = (sample: string): string => `(1::BIGINT << (${slot(sample)} % ${SLOTS_PER_WORD}))`;
  const carries = (sample: string): string => `contains(${CARRIER_LETTERS}, ${letter(sample)})`;
  const homozygousBit = (sample: string): string =>
    `if(${letter(sample)} = '${ZYGOSITY_LETTER.homozygous}', ${bit(sample)}, 0)`;
  const call = (sample: string): string => {
    const cells = CALL_CELLS.map((column) => statement.call(column, sample));
    return `concat(${[slot(sample), 'row_id', letter(sample), 'filter', ...cells].join(`, '\t', `)})`;
  };
  const genes = `if(len(effect_genes) = 1, effect_genes[1], array_to_string(list_distinct(effect_genes).list_sort(), ';'))`;
  const rows = `SELECT *, ';' || ${genes} || ';' AS genes FROM (${keyed})`;
  if (samples <= 1) {
    return `SELECT ${ENTRY_IDENTITY}, ${bit('1')} AS carriers, ${homozygousBit('1')} AS homozygotes, ${call('1')} AS calls
      FROM (SELECT *, ${wordOf(firstSlot)} AS word FROM (${rows})) WHERE ${carries('1')}`;
  }
  const words = `range(${wordOf(firstSlot)}, ${wordOf(firstSlot + samples - 1) + 1})`;
  const first = `word * ${SLOTS_PER_WORD} - ${firstSlot - 1}`;
  const ofWord = `range(greatest(${first}, 1), least(${first} + ${SLOTS_PER_WORD}, ${samples + 1}))`;
  const each = (cell: (sample: string) => string): string => `[${cell('number')} FOR number IN numbers]`;
  return `SELECT ${ENTRY_IDENTITY}, list_bit_or(${each(bit)}) AS carriers, list_bit_or(${each(homozygousBit)}) AS homozygotes,
      list_aggregate(${each(call)}, 'string_agg', '\n') AS calls
    FROM (SELECT *, list_filter(${ofWord}, lambda number: ${carries('number')}) AS numbers
      FROM (SELECT *, unnest(${words})::INTEGER AS word FROM (${rows}))) WHERE len(numbers) > 0`;
}

export interface IndexedTable {
  path: string;
  firstSlot: number;
  /** To left-align the alleles with, where the job has not. */
  bundle: Bundle | null;
}

/** Writes the segment of one job's variant table. Its row groups are stretches of the genome, as the table's are. */
export function writeSegment(
  { path: tablePath, firstSlot, bundle }: IndexedTable,
  workspace: Workspace,
): Promise<{ path: string; hasEvents: boolean }> {
  const path = join(workspace.directory, 'segment.parquet');
  return withWriter(workspace, JOB_THREADS, async (connection) => {
    // Keeping the row groups in order would hold hundreds of megabytes of them back.
    await connection.run('SET preserve_insertion_order = false');
    const statement = new Statement(connection, await openTable(connection, tablePath));
    const { source } = statement;
    const hasEvents = (await statement.all(`SELECT 1 FROM (${eventKeys(source)}) LIMIT 1`)).length > 0;
    const keyed = [exactKeys(await leftAlignedTable(statement, source, bundle))];
    if (hasEvents) keyed.push(eventKeys(source));
    const entries = keyed.map((rows) => entriesOfRows(statement, rows, firstSlot));
    await statement.all(`COPY (${entries.join(' UNION ALL ')}) TO ${quoted(path)} (${PARQUET})`);
    return { path, hasEvents };
  });
}

/** The places at which the stretches of a merge start, from the files' own statistics. Events start one. */
async function stretchStarts(query: Query, paths: readonly string[]): Promise<number[]> {
  const groups = await query.all<{ start: number; bytes: number }>(`
    SELECT any_value(stats_min_value) FILTER (path_in_schema = 'place')::BIGINT AS start,
      sum(total_uncompressed_size)::BIGINT AS bytes
    FROM parquet_metadata([${paths.map(literalPath)}]) GROUP BY file_name, row_group_id ORDER BY start`);
  const starts = new Set([0, EVENT_OFFSET]);
  let gathered = 0;
  for (const { start, bytes } of groups) {
    if ((gathered += bytes) < STRETCH_BYTES) continue;
    starts.add(start);
    gathered = 0;
  }
  return [...starts].sort((first, second) => first - second);
}

/** Writes segments as one, in the order of the genome, with nothing of any slot but these. */
export function mergeSegments(
  paths: readonly string[],
  slots: readonly number[],
  workspace: Workspace,
): Promise<string> {
  return withWriter(workspace, 1, async (connection) => {
    // DuckDB would otherwise mark a column without nulls as required, and the parts' schemas would differ.
    await connection.run(
      `SET disabled_optimizers = 'statistics_propagation'; SET parquet_metadata_cache = true`,
    );
    const query = new Query(connection);
    const kept = `SELECT *, carriers & ${maskOf(query, slots)} AS kept FROM ${entriesOf(paths)}`;
    const keptCalls = `array_to_string(list_filter(string_split(calls, '\n'),
      lambda line: (kept >> (split_part(line, '\t', 1)::INTEGER % ${SLOTS_PER_WORD})) & 1 = 1), '\n')`;
    const starts = await stretchStarts(query, paths);
    const parts = starts.map((_, index) => join(workspace.directory, `${index}.parquet`));
    for (const [index, start] of starts.entries()) {
      await query.all(`COPY (
        SELECT ${ENTRY_IDENTITY}, bit_or(kept) AS carriers, bit_or(homozygotes & kept) AS homozygotes,
          string_agg(CASE WHEN kept = carriers THEN calls ELSE ${keptCalls} END, '\n') AS calls
        FROM (${kept}) WHERE kept <> 0 AND place >= ${start} AND place < ${starts[index + 1] ?? 2 * EVENT_OFFSET}
        GROUP BY ALL ORDER BY place, allele) TO ${quoted(parts[index])} (${PARQUET})`);
    }
    const path = join(workspace.directory, 'segment.parquet');
    await concatenateParquet(parts, path, workspace);
    return path;
  });
}
