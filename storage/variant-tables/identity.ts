import type { Statement } from './statement.js';

/** The same in every file that has the allele, however it is spelled. Null for a row that names none. */
export const ALLELE_IDENTITY = `CASE WHEN contig IS NOT NULL THEN concat_ws(':', contig,
  upper(coalesce(normalized, concat_ws(':', pos, ref, alt))),
  CASE WHEN alt LIKE '<%' THEN concat_ws(':', sv_end, CASE WHEN sv_type = 'INS' THEN sv_length END) END) END`;

export interface RowName {
  job_id: string;
  row_id: number;
}

export async function readIdentityOfRow(statement: Statement, rowId: number): Promise<string | null> {
  const [row] = await statement.all<{ allele: string | null }>(
    `SELECT ${ALLELE_IDENTITY} AS allele FROM ${statement.source} WHERE row_id = ${statement.integer(rowId)}`,
  );
  return row?.allele ?? null;
}

/** The rows of a case's table that have these identities. */
export function readRowsByIdentity(
  statement: Statement,
  alleles: readonly string[],
): Promise<(RowName & { allele: string })[]> {
  return statement.all(`SELECT ${ALLELE_IDENTITY} AS allele, job_id, job_row_id AS row_id FROM ${statement.source}
    WHERE ${statement.among('allele', alleles)} ORDER BY job_id, job_row_id`);
}
