import type { Genome } from '../../reference/genome.js';
import { logLikelihood, sum } from '../../../common/statistics.js';
import type { Call } from './call.js';
import { alleleIndexes } from './germline.js';
import { repeatCopies } from './haplotype.js';

/** In shorter runs slips are too rare to change a genotype. */
const SHORTEST_RUN = 6;

/** Long homopolymers vary between people far more often than other sites. */
const VARIANT_PRIOR = 0.1;

/** The share of HiFi reads that miscount a homopolymer by one base in a given direction. */
function slipRate(runLength: number): number {
  return Math.min(0.15, runLength ** 2 / 1000);
}

/**
 * Genotypes a one-base indel in a homopolymer again, from its read counts. A caller that trusts base
 * qualities takes the reads that slip for a second allele, in people with the variant and without it.
 */
export function allowForSlippage(genome: Genome, call: Call): Call | null {
  const runLength = Math.abs(call.ref.length - call.alt.length) === 1 ? repeatCopies(genome, call) : 0;
  if (runLength < SHORTEST_RUN) return call;
  let logAllReference = 0;
  const samples = call.samples.map((fields) => {
    const ploidy = alleleIndexes(String(fields.GT))?.length;
    if (ploidy === undefined || fields.AD === null) return fields;
    const [reference, alternate] = String(fields.AD).split(',').map(Number);
    const chances = genotypeChances(alternate, reference + alternate, ploidy, slipRate(runLength));
    const copies = chances.indexOf(Math.max(...chances));
    const doubt = sum(chances.filter((_, other) => other !== copies));
    logAllReference += Math.log10(chances[0]);
    const genotype = Array.from({ length: ploidy }, (_, allele) => Number(allele >= ploidy - copies));
    return { ...fields, GT: genotype.join('/'), GQ: Math.round(Math.min(99, -10 * Math.log10(doubt))) };
  });
  if (!samples.some(({ GT }) => String(GT).includes('1'))) return null;
  return { ...call, quality: Math.min(call.quality, -10 * logAllReference), samples };
}

/** The posterior chance of each number of copies of the allele. */
function genotypeChances(reads: number, depth: number, ploidy: number, slip: number): number[] {
  const logWeights = Array.from({ length: ploidy + 1 }, (_, copies) => {
    const fraction = slip + (copies / ploidy) * (1 - 2 * slip);
    return logLikelihood(reads, depth, fraction) + (copies === 0 ? 0 : Math.log10(VARIANT_PRIOR));
  });
  const weights = logWeights.map((value) => 10 ** (value - Math.max(...logWeights)));
  return weights.map((weight) => weight / sum(weights));
}
