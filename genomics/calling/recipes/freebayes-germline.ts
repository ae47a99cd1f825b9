import type { VcfRecord } from '../../formats/vcf/record.js';
import type { SequencerType } from '../assay.js';
import { type Call, readCalls } from '../calls/call.js';
import { germlineCalls, writeGermlineCalls, writePloidies } from '../calls/germline.js';
import { allowForSlippage } from '../calls/slippage.js';
import { usualAligner } from './aligners.js';
import type { CallTask, Recipe } from './recipe.js';

/** Reads that slip in homopolymers would make a candidate of every one at the default 5% and two reads. */
const FOR_NOISY_INDELS = [
  ...['--min-alternate-fraction', '0.2', '--min-alternate-count', '3'],
  ...['--min-mapping-quality', '10', '--use-best-n-alleles', '4'],
];

const SEQUENCER_OPTIONS: Partial<Record<SequencerType, string[]>> = {
  pacbio: FOR_NOISY_INDELS,
  ultima: FOR_NOISY_INDELS,
};

/** freebayes has already weighed strand, position and allele balance, so a call passes where it is likelier than not. */
const QUALITY_LIMITS = { pass: 3, report: 0.5 };

/** In a genome, such piles are collapsed repeats. They take most of the time and give no true calls. */
const DEPTH_LIMIT = { multiple: 12, lowest: 500 };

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

function siteCalls(record: VcfRecord, columns: number[], task: CallTask): Call[] {
  const calls = germlineCalls(record, columns, task, qualityWithPrior(record));
  // With several changes at a site, the reads without one are not all the reference's.
  if (task.assay.sequencer !== 'pacbio' || calls.length !== 1) return calls;
  return calls.flatMap((call) => allowForSlippage(task.bundle.genome, call) ?? []);
}

/** Joint haplotype calls over all samples. */
export const freebayesGermline: Recipe = {
  name: 'freebayes-germline',
  programs: ['freebayes'],
  supports: ({ pipeline }) => pipeline === 'germline',
  aligner: usualAligner,
  depthLimit: ({ dataType }, depth) =>
    dataType === 'wgs' ? Math.max(DEPTH_LIMIT.lowest, Math.ceil(DEPTH_LIMIT.multiple * depth)) : null,
  async call(task) {
    const { assay, samples, fasta, regions, depthLimit } = task;
    const ploidies = await writePloidies(task);
    const calls = await readCalls(task, siteCalls, [
      'freebayes',
      ...['--fasta-reference', fasta, '--targets', regions, '--cnv-map', ploidies],
      ...['--no-population-priors', '--genotype-qualities', '--strict-vcf'],
      ...(depthLimit === null ? [] : ['--skip-coverage', String(depthLimit)]),
      ...(SEQUENCER_OPTIONS[assay.sequencer] ?? ['--use-best-n-alleles', '6']),
      ...samples.map(({ alignment }) => alignment),
    ]);
    return writeGermlineCalls(task, calls, QUALITY_LIMITS);
  },
};
