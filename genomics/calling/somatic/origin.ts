import type { Miss } from '../../reference/alleles/lookup.js';
import type { AlleleReads } from './judge.js';

export type Origin = 'likely_germline' | 'possibly_germline' | 'likely_somatic' | 'unknown';

/** So common that it is inherited, whatever copy-number change has done to its fraction. */
export const COMMON_FREQUENCY = 0.01;

/** Above the frequency that ageing blood gives drivers such as JAK2 V617F in population databases. */
export const POLYMORPHISM_FREQUENCY = 0.001;

/** An inherited allele is on half the reads or all, give or take the tumour's gains and losses. */
const LOWEST_INHERITED_FRACTION = 0.35;

/** Where an allele of a tumour with no normal came from, by its population frequency and its fraction. */
export function judgeOrigin({ reads, depth }: AlleleReads, population: number | Miss): Origin {
  if (population === 'not_covered') return 'unknown';
  const frequency = population === 'absent' ? 0 : population;
  const standardError = Math.sqrt((LOWEST_INHERITED_FRACTION * (1 - LOWEST_INHERITED_FRACTION)) / depth);
  const fractionFits = reads / depth >= LOWEST_INHERITED_FRACTION - standardError;
  if (frequency >= (fractionFits ? POLYMORPHISM_FREQUENCY : COMMON_FREQUENCY)) return 'likely_germline';
  return fractionFits ? 'possibly_germline' : 'likely_somatic';
}
