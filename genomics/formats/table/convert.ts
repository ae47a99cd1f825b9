import type { Assembly } from '../../../common/assembly.js';
import { Problem } from '../../../common/problem.js';
import type { Warning } from '../../../common/warning.js';
import type { WorkOptions } from '../../../common/work.js';
import type { Bundle } from '../../reference/bundle.js';

export interface ConvertOptions extends WorkOptions {
  assembly: Assembly;
  /** Completes `-` alleles and resolves names. Give it whenever one is installed, annotation or not. */
  bundle: Bundle | null;
  /** Annotation was asked for, so a table without variant columns is refused. */
  requireVariants: boolean;
}

export interface TableSummary {
  rows: number;
  /** Rows that were kept without an allele. */
  unresolved_rows: number;
  /** The header that served each role, as in `{ chrom: 'Chr', pos: 'Start' }`. Empty if none names variants. */
  columns_used: Record<string, string>;
  warnings: Warning[];
}

/**
 * Writes a table as an uncompressed VCF, in the table's order. `input` is the file as it was sent, or its bytes
 * once inflated, in any encoding. The work is done on the calling thread, which it yields between chunks.
 */
export async function convertTable(
  _input: string | AsyncIterable<Buffer>,
  _outputVcf: string,
  _options: ConvertOptions,
): Promise<TableSummary> {
  throw new Problem('internal_error', 'Tables are not built yet.');
}
