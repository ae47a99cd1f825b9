import { describeInheritance, type RowInheritance } from '../../genomics/inheritance/row-inheritance.js';
import type { Family } from '../../genomics/inheritance/patterns.js';
import { type StoredRow, variantRow } from '../../genomics/rows/row.js';
import { hemizygousRows } from './filters/inheritance.js';
import { readRows } from './page.js';
import { withCallsOf } from './shown-calls.js';
import type { Statement } from './statement.js';

/** How the patient came by each of these rows' alleles. Null for a row that names no allele. */
export async function readInheritance(
  statement: Statement,
  family: Family,
  rows: readonly Pick<StoredRow, 'row_id'>[],
): Promise<(RowInheritance | null)[]> {
  if (rows.length === 0) return [];
  const patient = statement.sampleNumber(family.patient.sample);
  const rowIds = rows.map(({ row_id }) => row_id);
  const found = await statement.all<{ row_id: number }>(
    `FROM (${hemizygousRows(statement, patient)}) WHERE row_id IN (${rowIds.join(', ')})`,
  );
  const hemizygous = new Set(found.map(({ row_id }) => row_id));
  const places = [family.patient, family.father, family.mother].flatMap((member) =>
    member ? statement.sampleNumber(member.sample) - 1 : [],
  );
  const { columns, table } = withCallsOf(statement.table, places);
  return (await readRows(statement, rowIds, columns)).map((row) =>
    row.contig === null
      ? null
      : describeInheritance(
          table.assembly,
          family,
          variantRow(row, table, [...places.keys()]),
          hemizygous.has(row.row_id),
        ),
  );
}
