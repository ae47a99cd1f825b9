import type { VcfRecord } from '../../formats/vcf/record.js';
import type { SequencerType } from '../assay.js';
import { readCalls, writeCalls } from '../calls/call.js';
import { GERMLINE_HEADER, germlineCalls } from '../calls/germline.js';
import { usualAligner } from './aligners.js';
import type { Recipe } from './recipe.js';

/** Reads that slip in homopolymers would make a candidate of every one at the default 5% and two reads. */
const FOR_NOISY_INDELS = [
  ...['--min-alternate-fraction', '0.2', '--min-alternate-count', '3'],
  ...['--min-mapping-quality', '10', '--use-best-n-alleles', '4'],
];

const SEQUENCER_OPTIONS: Partial<Record<SequencerType, string[]>> = {
  pacbio: FOR_NOISY_INDELS,
  ultima: FOR_NOISY_INDELS,
};

/** The share of sites at which a person differs from the reference. */
const VARIANT_PRIOR = 0.001;

/**
 * freebayes keeps the population prior that it worked out at a run's first site for all later ones, so its
 * calls change with where a shard starts. It runs without that prior, and the odds are scaled here.
 */
function qualityWithPrior(record: VcfRecord): number {
  const quality = record.qual ?? 0;
  return quality + 10 * Math.log10(VARIANT_PRIOR + (1 - VARIANT_PRIOR) * 10 ** (-quality / 10));
}

/** Joint haplotype calls over all samples. */
export const freebayesGermline: Recipe = {
  name: 'freebayes-germline',
  programs: ['freebayes'],
  supports: ({ pipeline }) => pipeline === 'germline',
  aligner: usualAligner,
  async call(task) {
    const { assay, samples, fasta, regions, workspace } = task;
    const ploidies = await workspace.write(
      'ploidy.txt',
      samples.map(({ id, ploidy }) => `${id}\t${ploidy}`),
    );
    const calls = await readCalls(
      task,
      (record, columns) => germlineCalls(record, columns, task, qualityWithPrior(record)),
      [
        'freebayes',
        ...['--fasta-reference', fasta, '--targets', regions, '--cnv-map', ploidies],
        ...['--no-population-priors', '--genotype-qualities', '--strict-vcf'],
        ...(SEQUENCER_OPTIONS[assay.sequencer] ?? ['--use-best-n-alleles', '6']),
        ...samples.map(({ alignment }) => alignment),
      ],
    );
    return writeCalls(task, GERMLINE_HEADER, calls);
  },
};
