import type { Command } from '../process/pipe.js';
import type { CallTask } from './recipe.js';

/** Beyond its limit bcftools drops reads, and which ones depends on where the region starts. */
const DEPTH_LIMIT = '100000';

/** Nanopore base qualities are over-confident, and gaps open and extend cheaply, above all in repeats. */
export const NANOPORE_INDEL_OPTIONS = [
  ...['--no-BAQ', '--min-BQ', '1', '--max-BQ', '35', '--delta-BQ', '99', '--max-read-len', '99999'],
  ...['--gap-frac', '0.2', '--open-prob', '15', '--ext-prob', '1', '--tandem-qual', '110'],
];

/** Prints every sample's allele counts and genotype likelihoods, as BCF. */
export function pileup({ fasta, regions, samples }: CallTask, options: string[]): Command {
  return [
    'bcftools',
    'mpileup',
    ...['--output-type', 'u', '--fasta-ref', fasta, '--regions-file', regions],
    ...['--max-depth', DEPTH_LIMIT, '--max-idepth', DEPTH_LIMIT, '--per-sample-mF'],
    ...options,
    ...samples.map(({ alignment }) => alignment),
  ];
}
