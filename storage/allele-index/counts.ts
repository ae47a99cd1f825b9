import type { Query } from '../variant-tables/query.js';
import { type KeyCells, listedRows, placeOfRow, sameAlleles, sameEvents } from './keys.js';
import { bitOf, entriesOf, maskOf, wordOf } from './segment.js';

/** The segments to read, and the slots of each person who counts. */
export interface Population {
  paths: readonly string[];
  people: readonly (readonly number[])[];
}

export interface CarrierCount {
  carriers: number;
  homozygotes: number;
}

/** Selects `row_id`, `carriers` and `homozygotes` for the rows that anyone in the index carries. */
function countsOf(
  query: Query,
  { paths, people }: Population,
  { rows, withEvents, places }: { rows: string; withEvents: boolean; places?: number[] },
): string {
  const entries = entriesOf(paths);
  // A join alone would unpack every row group between the first place and the last.
  const atPlaces = places ? `(FROM ${entries} WHERE place IN (${places}))` : entries;
  const joins = [sameAlleles(atPlaces, rows), ...(withEvents ? [sameEvents(entries, rows)] : [])].map(
    (same) => `SELECT row_id, word, carriers, homozygotes FROM ${same}`,
  );
  const found = `SELECT row_id, word, bit_or(carriers) AS carriers, bit_or(homozygotes) AS homozygotes
    FROM (${joins.join(' UNION ALL ')}) GROUP BY row_id, word`;
  // Most people have one slot, and are counted fifty at a time.
  const single = maskOf(
    query,
    people.flatMap((slots) => (slots.length === 1 ? slots : [])),
  );
  const counts = [
    `SELECT row_id, bit_count(carriers & ${single}) AS carriers, bit_count(homozygotes & ${single}) AS homozygotes FROM found`,
  ];
  const several = people.flatMap((slots, person) =>
    slots.length > 1 ? slots.map((slot) => ({ slot, person })) : [],
  );
  if (several.length > 0) {
    const bits = `SELECT unnest(${query.integers(several.map(({ slot }) => wordOf(slot)))}) AS word,
      unnest(${query.integers(several.map(({ slot }) => bitOf(slot)))}) AS mask,
      unnest(${query.integers(several.map(({ person }) => person))}) AS person`;
    counts.push(`SELECT row_id, 1, max(homozygotes & mask <> 0)::INTEGER FROM found JOIN (${bits}) USING (word)
      WHERE carriers & mask <> 0 GROUP BY row_id, person`);
  }
  return `WITH found AS (${found})
    SELECT row_id, sum(carriers)::INTEGER AS carriers, sum(homozygotes)::INTEGER AS homozygotes
    FROM (${counts.join(' UNION ALL ')}) GROUP BY row_id`;
}

/** How many of the people carry each row's variant. */
export async function countCarriers(
  query: Query,
  population: Population,
  rows: readonly KeyCells[],
): Promise<CarrierCount[]> {
  const counts = rows.map(() => ({ carriers: 0, homozygotes: 0 }));
  const withEvents = rows.some(({ sv_end }) => sv_end != null);
  const sql = countsOf(query, population, {
    rows: listedRows(query, rows),
    withEvents,
    places: rows.map(placeOfRow),
  });
  for (const { row_id, ...count } of await query.all<CarrierCount & { row_id: number }>(sql))
    counts[row_id] = count;
  return counts;
}

/** The rows of a table that more than `most` of the people carry: a bit for each row, in base64. */
export async function findCommonRows(
  query: Query,
  population: Population,
  source: string,
  most: number,
): Promise<string> {
  const [{ rows, events }] = await query.all<{ rows: number; events: number }>(
    `SELECT count(*) AS rows, count(sv_end) AS events FROM ${source}`,
  );
  const [{ bits }] = await query.all<{ bits: string | null }>(`
    SELECT to_base64(bitstring_agg(row_id, 0, ${8 * Math.ceil(rows / 8 + 1) - 1})::BLOB) AS bits
    FROM (${countsOf(query, population, { rows: source, withEvents: events > 0 })}) WHERE carriers > ${query.integer(most)}`);
  return bits ?? '';
}
