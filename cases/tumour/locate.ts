import type { Alteration, ClassificationResult } from '../../genomics/classification/result.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import type { StoredRow } from '../../genomics/rows/row.js';
import { eventOf, readSameAlleles } from '../../storage/variant-tables/alleles.js';
import type { Statement } from '../../storage/variant-tables/statement.js';
import { readStructuralRows } from '../../storage/variant-tables/tumour-rows.js';
import { alleleOfResult } from '../reviews/classified-allele.js';
import { readJoinedRows } from './joined-allele.js';

/** The structural calls behind an alteration that was classified by name, the most telling first. */
async function readAlterationRows(statement: Statement, { type, genes }: Alteration): Promise<StoredRow[]> {
  const rows = await readStructuralRows(statement, genes[0]);
  const svOf = (row: StoredRow) => eventOf(row)!.sv;
  if (type === 'fusion')
    return rows.filter((row) =>
      svOf(row).fusions.some(
        ({ five_prime_gene, three_prime_gene }) =>
          five_prime_gene === genes[0] && three_prime_gene === genes[1],
      ),
    );
  const [change, direction] = type === 'amplification' ? (['gain', -1] as const) : (['loss', 1] as const);
  const copies = (row: StoredRow): number => svOf(row).copy_number ?? 2;
  return rows
    .filter((row) => svOf(row).dosage_change === change)
    .sort((first, second) => direction * (copies(first) - copies(second)));
}

/** The rows that show what was tiered: an alteration, an allele, or the calls that together make that allele. */
export async function readTieredRows(
  statement: Statement,
  result: Pick<ClassificationResult, 'variant_info'>,
  bundle: Bundle | null,
): Promise<StoredRow[]> {
  const allele = alleleOfResult(result);
  if (allele === null) return readAlterationRows(statement, result.variant_info.alteration!);
  const rows = await readSameAlleles(statement, allele, bundle);
  return rows.length > 0 || bundle === null ? rows : readJoinedRows(statement, bundle, allele);
}
