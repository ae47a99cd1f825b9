import { evidenceAgainstError } from './error-model.js';
import { fisherTest, logLikelihood, meanLogLikelihood } from '../../../common/statistics.js';

/** One sample's reads at one allele. */
export interface AlleleReads {
  /** Of all alleles. */
  depth: number;
  forwardDepth: number;
  reads: number;
  forwardReads: number;
}

/** Mann-Whitney z-scores of the allele's reads against the reference's. Null with no reference reads. */
export interface ReadBiases {
  /** Distance along the read. */
  position: number | null;
  mappingQuality: number | null;
  softClipping: number | null;
}

export const PASS_EVIDENCE = 60;
export const MIN_READS = 3;
export const MIN_FRACTION = 0.02;

/** Log10 odds. A clean normal reaches them with eight reads. */
export const PASS_NORMAL_ODDS = 2.2;

/** Shares of the normal that may be tumour cells, taken as equally likely. */
const TUMOUR_IN_NORMAL = [0, 0.025, 0.05, 0.1];

const STRAND_BIAS_CHANCE = 0.005;
const MINOR_STRAND_SHARE = 0.1;

/** At depth any slight bias is significant, so a z-score must also be this share of the most it could be. */
const BIAS_Z_SCORE = 3.5;
const BIAS_EFFECT = 0.6;

/** Whether the tumour's reads show a real allele. `evidence` is Phred-scaled. */
export function judgeTumour(
  tumour: AlleleReads,
  biases: ReadBiases,
  errorRate: number,
): { evidence: number; filters: string[] } {
  const { reads, depth } = tumour;
  const evidence = evidenceAgainstError(reads, depth, errorRate);
  const isBiased = (z: number): boolean => z > BIAS_Z_SCORE && z > BIAS_EFFECT * highestZScore(tumour);
  const faults = {
    weak_evidence: evidence < PASS_EVIDENCE || reads < MIN_READS,
    low_fraction: reads > 0 && reads / depth < MIN_FRACTION,
    strand_bias: hasStrandBias(tumour),
    read_position: isBiased(Math.abs(biases.position ?? 0)) || isBiased(biases.softClipping ?? 0),
    mapping_quality: isBiased(-(biases.mappingQuality ?? 0)),
  };
  return { evidence, filters: Object.entries(faults).flatMap(([name, found]) => (found ? [name] : [])) };
}

/**
 * Whether the normal lacks the allele. Its reads are weighed under three accounts: somatic, with a little
 * tumour in the normal; inherited; and noise that both samples share. `odds` are of the first against the second.
 */
export function judgeNormal(
  normal: AlleleReads,
  tumour: AlleleReads,
  errorRate: number,
): { odds: number; filters: string[] } {
  const { reads, depth } = normal;
  const tumourFraction = tumour.reads / Math.max(1, tumour.depth);
  const withError = (fraction: number): number => errorRate + fraction * (1 - 2 * errorRate);
  const somatic = meanLogLikelihood(
    reads,
    depth,
    TUMOUR_IN_NORMAL.map((share) => withError(share * tumourFraction)),
  );
  const inherited = Math.max(logLikelihood(reads, depth, 0.5), logLikelihood(reads, depth, withError(1)));
  const shared = logLikelihood(reads, depth, withError(tumourFraction / 2));
  const odds = somatic - inherited;
  if (odds < 0 && reads > 0) return { odds, filters: ['germline'] };
  if (shared > somatic) return { odds, filters: ['allele_in_normal'] };
  return { odds, filters: odds < PASS_NORMAL_ODDS ? ['low_normal_depth'] : [] };
}

function hasStrandBias({ depth, forwardDepth, reads, forwardReads }: AlleleReads): boolean {
  const reverseReads = reads - forwardReads;
  if (Math.min(forwardReads, reverseReads) > MINOR_STRAND_SHARE * reads) return false;
  const others: [number, number] = [forwardDepth - forwardReads, depth - forwardDepth - reverseReads];
  return fisherTest([forwardReads, reverseReads], others) < STRAND_BIAS_CHANCE;
}

/** The z-score where every read of the allele ranks above every other read. */
function highestZScore({ reads, depth }: AlleleReads): number {
  return Math.sqrt((3 * reads * (depth - reads)) / (depth + 1));
}
