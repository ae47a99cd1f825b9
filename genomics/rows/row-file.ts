import type { Assembly } from '../../common/assembly.js';

// A shard's rows on their way to Parquet: UTF-8, tabs between cells, no quoting, and an empty cell for null.

/** Of the Parquet table. A new column needs no new format, since a table that lacks it is given it when it is opened. */
export const TABLE_FORMAT = 2;

/** What a table says about itself. */
export interface TableDescription {
  format: number;
  assembly: Assembly;
  /** In the order of the values in the per-sample columns. */
  samples: string[];
  /** The names of the cells in `extra`; null where the file was no table. */
  extra_columns: string[] | null;
  /** The names of the values in `tracks`. */
  track_columns: readonly string[];
}

/** The JSON file beside a row file. */
export interface RowFileDescription {
  table: TableDescription;
  longest_line: number;
}

/** Allele fractions travel as whole millionths, since integers are far cheaper to print. */
export const FRACTION_SCALE = 1_000_000;
