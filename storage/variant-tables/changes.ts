import { FREQUENCY } from './filters/frequency.js';
import { anyOf, type Statement } from './statement.js';

/** Every release moves every frequency a little, so only crossing one of the usual cut-offs is a change. */
const FREQUENCY_CUTOFFS = [0.0001, 0.001, 0.01, 0.05];

/** What is compared, the most telling first. */
const COMPARED = {
  clinvar: 'hash(clinvar_significance, clinvar_stars, coalesce(sv_clinvar_pathogenic, false))',
  sv_rank: 'sv_rank',
  consequence: 'hash(gene, consequence)',
  frequency: FREQUENCY_CUTOFFS.map((cutoff) => `(coalesce(${FREQUENCY}, 0) > ${cutoff})::INTEGER`).join(
    ' + ',
  ),
  annotated: 'not_annotated IS NULL',
};

export type ChangeKind = keyof typeof COMPARED;

export const CHANGE_KINDS = Object.keys(COMPARED) as ChangeKind[];

export interface ChangedRow {
  rowId: number;
  /** Null where the earlier job could not make an allele of a table's row. */
  earlierRowId: number | null;
  kinds: ChangeKind[];
  /** Whether it is one of `leadingRowIds`. */
  leads: boolean;
}

export interface ChangeRequest {
  earlierPath: string;
  kinds: readonly ChangeKind[];
  /** These rows come first, such as those with a reviewed verdict. */
  leadingRowIds: readonly number[];
  limit: number;
  offset: number;
}

type Found = Record<ChangeKind | 'leads', boolean> & {
  total: number;
  row_id: number | null;
  earlier_row_id: number | null;
};

/** Compares two annotations of one file. Rows are paired by their record, since a table's order can change. */
export async function readChanges(
  statement: Statement,
  { earlierPath, kinds, leadingRowIds, limit, offset }: ChangeRequest,
): Promise<{ total: number; changes: ChangedRow[] }> {
  const compared = CHANGE_KINDS.map((kind) => `${COMPARED[kind]} AS ${kind}`).join(', ');
  const digest = (source: string): string =>
    `(SELECT row_id, hash(contig, pos, ref, alt, id) AS allele, sv_end, sv_length, ${compared} FROM ${source} WHERE pos IS NOT NULL)`;
  const differences = CHANGE_KINDS.map((kind) => `later.${kind} IS DISTINCT FROM earlier.${kind} AS ${kind}`);
  const leading = statement.amongIntegers('row_id', leadingRowIds);
  const order = `ORDER BY leads DESC, ${CHANGE_KINDS.map((kind) => `${kind} DESC`).join(', ')}, row_id`;
  const found = await statement.all<Found>(`
    WITH changed AS MATERIALIZED (
      SELECT DISTINCT ON (row_id) *, ${leading} AS leads FROM (
        SELECT later.row_id, earlier.row_id AS earlier_row_id, ${differences.join(', ')}
        FROM ${digest(statement.source)} AS later LEFT JOIN ${digest((await statement.on(earlierPath)).source)} AS earlier
          ON later.allele = earlier.allele AND coalesce(later.sv_end = earlier.sv_end, true)
            AND coalesce(later.sv_length = earlier.sv_length, true))
      WHERE ${anyOf(kinds)} ORDER BY row_id, earlier_row_id)
    SELECT * FROM (SELECT count(*) AS total FROM changed)
    LEFT JOIN (FROM changed ${order} LIMIT ${limit} OFFSET ${offset}) ON true ${order}`);
  const changes = found.flatMap((row) =>
    row.row_id === null
      ? []
      : {
          rowId: row.row_id,
          earlierRowId: row.earlier_row_id,
          leads: row.leads,
          kinds: CHANGE_KINDS.filter((kind) => row[kind]),
        },
  );
  return { total: found[0].total, changes };
}
