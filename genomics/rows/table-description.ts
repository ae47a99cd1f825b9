import type { Assembly } from '../../common/assembly.js';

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

/** Its name in the Parquet file's metadata. */
export const DESCRIPTION_KEY = 'varloom';

/** A row group is held in memory whole, so it has fewer rows the more samples there are. */
const CALLS_PER_ROW_GROUP = 500_000;
/** Reading one row unpacks its group, so small groups make a page of scattered rows quick. */
const ROWS_PER_GROUP = { least: 2048, most: 32_768 };

export function rowsPerGroup({ samples }: TableDescription): number {
  const wanted = Math.floor(CALLS_PER_ROW_GROUP / Math.max(samples.length, 1));
  return Math.min(Math.max(wanted, ROWS_PER_GROUP.least), ROWS_PER_GROUP.most);
}
