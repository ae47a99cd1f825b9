import { IMPACTS } from '../../genomics/consequence/terms.js';
import { FREQUENCY } from './site-conditions.js';
import type { Statement } from './statement.js';

export const CLINVAR_BY_GRAVITY = [
  'benign',
  'benign_or_likely',
  'likely_benign',
  'other',
  'uncertain',
  'conflicting',
  'likely_pathogenic',
  'pathogenic_or_likely',
  'pathogenic',
] as const;

function rankIn(column: string, ascending: readonly string[]): string {
  return `CASE ${column} ${ascending.map((value, rank) => `WHEN '${value}' THEN ${rank}`).join(' ')} END`;
}

const SORT_KEYS = {
  position: () => 'row_id',
  gene: () => 'gene',
  impact: () => rankIn('impact', IMPACTS.toReversed()),
  af: () => `coalesce(${FREQUENCY}, CASE WHEN gnomad_status = 'absent' THEN 0 END)`,
  clinvar: () => rankIn('clinvar_class', CLINVAR_BY_GRAVITY),
  alphamissense: () => 'alphamissense',
  revel: () => 'revel',
  spliceai: () => 'spliceai',
  sift: () => 'sift_score',
  qual: () => 'qual',
  depth: (statement, sample) => statement.depth(sample),
  allele_fraction: (statement, sample) => statement.call('allele_fraction', sample),
  sv_rank: () => 'sv_rank',
  sv_length: () => 'sv_length',
} satisfies Record<string, (statement: Statement, sample: number) => string>;

export type SortField = keyof typeof SORT_KEYS;

export const SORT_FIELDS = Object.keys(SORT_KEYS) as SortField[];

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
  const last =
    sort.field === 'gene' ? statement.text(String(bookmark.key)) : statement.number(Number(bookmark.key));
  return `${key} ${sort.descending ? '<' : '>'} ${last} OR ${key} IS NULL OR (${key} = ${last} AND ${laterRow})`;
}
