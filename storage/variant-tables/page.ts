import { subjectOf } from './filters/calls.js';
import type { VariantFilter } from './filter.js';
import { matchingRows } from './matching-rows.js';
import { withCallsOf } from './shown-calls.js';
import { afterBookmark, type Bookmark, ordering, type Sort, sortKey } from './sorting.js';
import type { Statement } from './statement.js';
import type { StoredRow } from './stored-row.js';

export interface PageRequest {
  filter: VariantFilter;
  sort: Sort;
  limit: number;
  after?: Bookmark;
  /** What to select of each row. Default: all of it. */
  columns?: string;
}

export interface Page {
  rows: StoredRow[];
  total: number;
  next: Bookmark | null;
}

/** Finds the page's ids from the few columns that the filter reads, and only then reads whole rows. */
export async function readPage(
  statement: Statement,
  { filter, sort, limit, after, columns }: PageRequest,
): Promise<Page> {
  const key = sortKey(statement, sort, subjectOf(filter));
  const found = await statement.all<{ total: number; row_id: number | null; sort_key: Bookmark['key'] }>(`
    WITH matched AS MATERIALIZED (SELECT row_id, ${key} AS sort_key ${await matchingRows(statement, filter)})
    SELECT * FROM (SELECT count(*) AS total FROM matched) LEFT JOIN (
      FROM matched WHERE ${after ? afterBookmark(statement, 'sort_key', sort, after) : 'true'}
      ${ordering('sort_key', sort)} LIMIT ${limit + 1}
    ) ON true ${ordering('sort_key', sort)}`);
  const rowIds = found.slice(0, limit).flatMap(({ row_id }) => row_id ?? []);
  return {
    rows: await readRows(statement, rowIds, columns),
    total: found[0].total,
    next: found.length > limit ? { key: found[limit - 1].sort_key, rowId: rowIds[limit - 1] } : null,
  };
}

/** The rows that exist among these ids, in the order given. */
export async function readRows(
  statement: Statement,
  rowIds: readonly number[],
  columns = withCallsOf(statement.table).columns,
): Promise<StoredRow[]> {
  if (rowIds.length === 0) return [];
  const rows = await statement.all<StoredRow>(
    `SELECT ${columns} FROM ${statement.source} WHERE row_id IN (${rowIds.join(', ')})`,
  );
  const byId = new Map(rows.map((row) => [row.row_id, row]));
  return rowIds.flatMap((rowId) => byId.get(rowId) ?? []);
}
