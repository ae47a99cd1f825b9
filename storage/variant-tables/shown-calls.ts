import type { TableDescription } from '../../genomics/rows/table-description.js';
import { CALL_COLUMNS, COLUMNS } from '../../genomics/rows/row.js';

/** An answer holds at most this many genotypes, or else one row. */
export const MOST_CALLS_A_PAGE = 20_000;

/** Lists are slow to unpack, and only filters read these. */
const FILTER_ONLY = COLUMNS.flatMap(({ column, type }) => (type === 'VARCHAR[]' ? column : []));

export function rowsThatFit(limit: number, samples: number): number {
  return Math.min(limit, Math.max(Math.floor(MOST_CALLS_A_PAGE / samples), 1));
}

/** What to select for whole rows with the calls of only the samples at these places, and the description of such rows. */
export function withCallsOf(
  table: TableDescription,
  places: readonly number[] = [...table.samples.keys()],
): { columns: string; table: TableDescription } {
  const all = `* EXCLUDE (${FILTER_ONLY.join(', ')})`;
  if (places.length === table.samples.length && places.every((place, index) => place === index))
    return { columns: all, table };
  const numbers = places.map((place) => place + 1);
  const calls = CALL_COLUMNS.map(
    ({ column }) => `${places.length > 0 ? `list_select(${column}, [${numbers}])` : 'NULL'} AS ${column}`,
  );
  const letters = `concat(${["''", ...numbers.map((number) => `zygosity[${number}]`)]}) AS zygosity`;
  return {
    columns: `${all} REPLACE (${[...calls, letters]})`,
    table: { ...table, samples: places.map((place) => table.samples[place]) },
  };
}
