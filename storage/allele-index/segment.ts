import { literalPath } from '../variant-tables/duckdb.js';
import type { Query } from '../variant-tables/query.js';

// A segment is a Parquet file with the alleles of some jobs. Each sample has a number, its slot, and slots are grouped
// into words. An entry is one allele in one word: `carriers` and `homozygotes` have a bit for each slot, and `calls`
// has the carriers' genotypes as text. Who a slot is stays in PostgreSQL, so linking a sample rewrites nothing.

export const SEGMENT_FORMAT = 1;
/** Few enough for a word to be exact as a JavaScript number. */
export const SLOTS_PER_WORD = 50;

/** What an entry keeps of the job's row, so that a search opens no job's table. */
export const ROW_CELLS = [
  ...['contig', 'chrom', 'pos', 'ref', 'alt', 'gene', 'consequence', 'impact', 'hgvsc', 'hgvsp', 'gnomad_af'],
  ...['clinvar_class', 'sv', 'sv_mate_contig', 'sv_mate_pos'],
] as const;

/** A call is its slot, its row, its zygosity's letter, its FILTER and these cells, separated by tabs. */
export const CALL_CELLS = [
  'gt',
  'dp',
  'ad_ref',
  'ad_alt',
  'allele_fraction',
  'gq',
  'phase_set',
  'cn',
] as const;

/** Entries that agree in these are joined when segments are merged. */
export const ENTRY_IDENTITY = ['place', 'allele', 'stop', 'word', 'genes', ...ROW_CELLS].join(', ');

export function entriesOf(paths: readonly string[]): string {
  return `read_parquet([${paths.map(literalPath)}], hive_partitioning = false)`;
}

export function wordOf(slot: number): number {
  return Math.floor(slot / SLOTS_PER_WORD);
}

export function bitOf(slot: number): number {
  return 2 ** (slot % SLOTS_PER_WORD);
}

/** SQL for the bits that these distinct slots have in an entry's word. */
export function maskOf(query: Query, slots: Iterable<number>): string {
  const words: number[] = [];
  for (const slot of slots) words[wordOf(slot)] = (words[wordOf(slot)] ?? 0) + bitOf(slot);
  return `coalesce((${query.integers(Array.from(words, (bits) => bits ?? 0))})[word + 1], 0)`;
}
