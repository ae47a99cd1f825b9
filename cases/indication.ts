import type { Warning } from '../common/warning.js';
import { shortList } from '../genomics/classification/wording.js';
import type { Bundle } from '../genomics/reference/bundle.js';
import { resolveGenes } from './gene-names.js';

const GENES_NAMED = 10;

/** A misspelt gene would get the finding that was tested for withheld as a secondary one. */
export async function understandIndication(
  bundle: Bundle | null,
  names: readonly string[],
): Promise<{ genes: string[]; warnings: Warning[] }> {
  const { genes, unknown } = await resolveGenes(bundle, names);
  const message = `These genes of the indication have no gene model in the job's bundle: ${shortList(unknown, GENES_NAMED)}.`;
  return {
    genes,
    warnings: unknown.length > 0 ? [{ code: 'unknown_genes', message, count: unknown.length }] : [],
  };
}
