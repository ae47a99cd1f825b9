import { planSettings } from './settings.js';
import { sharedPool } from './threads/shared-pool.js';
import type { PlanOptions, VariantFilePlan } from './types.js';

/**
 * Recognises and validates a VCF or table, checks its assembly, sorts it if need be, and cuts it into shards,
 * whose files it writes to `directory`. A file at fault throws a `Problem`.
 */
export async function planVariantFile(
  inputPath: string,
  directory: string,
  { signal, onProgress, ...request }: PlanOptions,
): Promise<VariantFilePlan> {
  return sharedPool().run(
    'plan',
    { ...planSettings(), ...request, inputPath, directory },
    { signal, onProgress },
  );
}
