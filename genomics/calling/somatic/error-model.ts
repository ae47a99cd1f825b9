import type { Genome } from '../../reference/genome.js';
import type { Allele } from '../../reference/allele.js';
import type { SequencerType } from '../assay.js';
import { isIndel } from '../calls/call.js';
import { repeatCopies } from '../calls/haplotype.js';

/** The least chance that a read shows one given wrong allele, whatever its qualities claim. */
interface ErrorFloor {
  substitution: number;
  /** Outside repeats. */
  indel: number;
}

/** Amplification and damage happen before sequencing, so base qualities know nothing of them. */
const SHORT_READS: ErrorFloor = { substitution: 2e-4, indel: 1e-4 };

const ERROR_FLOORS: Partial<Record<SequencerType, ErrorFloor>> = {
  ultima: { substitution: 5e-4, indel: 2e-3 },
  pacbio: { substitution: 5e-4, indel: 2e-3 },
  ont: { substitution: 5e-3, indel: 1e-2 },
};

/** Slippage about doubles with each copy of a repeat beyond these. */
const STABLE_COPIES = 4;
const MAX_SLIPPAGE = 0.1;

/** The chance that one read shows a normalised allele by mistake, given the mean quality of those that do. */
export function errorRate(
  genome: Genome,
  allele: Allele,
  meanQuality: number,
  sequencer: SequencerType,
): number {
  const floor = ERROR_FLOORS[sequencer] ?? SHORT_READS;
  if (!isIndel(allele)) return Math.max(floor.substitution, 10 ** (-meanQuality / 10) / 3);
  return Math.min(MAX_SLIPPAGE, floor.indel * 2 ** Math.max(0, repeatCopies(genome, allele) - STABLE_COPIES));
}

/**
 * The Phred-scaled chance that errors alone give at least `reads` of `depth`. Sites differ in how noisy
 * they are, so the rate is drawn from Beta(1, b) with mean `rate`. That beta-binomial has a closed tail, and
 * asks for more reads as depth grows, where a binomial would pass any steady noise.
 */
export function evidenceAgainstError(reads: number, depth: number, rate: number): number {
  const b = 1 / rate - 1;
  let logTail = 0;
  for (let read = 0; read < reads; read++) logTail += Math.log10((depth - read) / (depth + b - read));
  return -10 * logTail;
}
