import { COLUMNS } from '../../genomics/rows/row.js';
import type { NamedField } from '../../genomics/rows/field.js';
import { FREQUENCY } from './filters/frequency.js';
import type { Statement } from './statement.js';

type SortKey = (statement: Statement, sample: number) => string;

function declaredKey({ column, order, source }: NamedField): SortKey {
  if (order)
    return () => `CASE ${column} ${order.map((value, rank) => `WHEN '${value}' THEN ${rank}`).join(' ')} END`;
  return (statement, sample) => (source!.traits.perSample ? statement.call(column, sample) : column);
}

const SORT_KEYS: Record<string, SortKey> = {
  position: () => 'row_id',
  af: () => `coalesce(${FREQUENCY}, CASE WHEN gnomad_status = 'absent' THEN 0 END)`,
  depth: (statement, sample) => statement.depth(sample),
  ...Object.fromEntries(COLUMNS.flatMap((field) => (field.sort ? [[field.sort, declaredKey(field)]] : []))),
};

/** One of `SORT_FIELDS`. */
export type SortField = string;

export const SORT_FIELDS = Object.keys(SORT_KEYS);

/** Unknown values come last either way, and ties keep the order of the file. */
export interface Sort {
  field: SortField;
  descending: boolean;
}

/** Where a page ended. */
export interface Bookmark {
  key: string | number | null;
  rowId: number;
}

/** Depth and allele fraction are those of `sample`, or else of the first sample. */
export function sortKey(statement: Statement, { field }: Sort, sample: string | undefined): string {
  return SORT_KEYS[field](statement, sample === undefined ? 1 : statement.sampleNumber(sample));
}

export function ordering(key: string, { descending }: Sort): string {
  return `ORDER BY ${key} ${descending ? 'DESC' : 'ASC'} NULLS LAST, row_id`;
}

export function afterBookmark(statement: Statement, key: string, sort: Sort, bookmark: Bookmark): string {
  const laterRow = `row_id > ${statement.integer(bookmark.rowId)}`;
  if (bookmark.key === null) return `${key} IS NULL AND ${laterRow}`;
  const isText = COLUMNS.some(
    (field) => field.sort === sort.field && field.type === 'VARCHAR' && !field.order,
  );
  const last = isText ? statement.text(String(bookmark.key)) : statement.number(Number(bookmark.key));
  return `${key} ${sort.descending ? '<' : '>'} ${last} OR ${key} IS NULL OR (${key} = ${last} AND ${laterRow})`;
}
