import type { SequencerType } from '../assay.js';
import { readCalls, writeCalls } from '../calls/call.js';
import { MIN_CANDIDATE_FRACTION, MIN_CANDIDATE_READS, somaticCalls } from '../somatic/calls.js';
import { somaticHeader } from '../somatic/header.js';
import { usualAligner } from './aligners.js';
import { NANOPORE_INDEL_OPTIONS, pileup } from './pileup.js';
import type { Recipe } from './recipe.js';

const SHORT_READ_OPTIONS = ['--min-BQ', '13', '--gap-frac', String(MIN_CANDIDATE_FRACTION)];

const SEQUENCER_OPTIONS: Partial<Record<SequencerType, string[]>> = {
  pacbio: ['--config', 'pacbio-ccs', '--min-BQ', '13'],
  ont: [...NANOPORE_INDEL_OPTIONS, '--min-BQ', '10'],
};

/** bcftools counts the reads of each allele, and `somatic/` judges the counts. */
export const pileupSomatic: Recipe = {
  name: 'pileup-somatic',
  programs: ['bcftools'],
  supports: ({ pipeline }) => pipeline !== 'germline',
  aligner: usualAligner,
  async call(task) {
    const options = SEQUENCER_OPTIONS[task.assay.sequencer] ?? SHORT_READ_OPTIONS;
    const calls = await readCalls(
      task,
      somaticCalls,
      pileup(task, ['--annotate', 'AD,ADF,DP,QS', '--min-MQ', '20', ...options]),
      ['bcftools', 'view', '--include', `FORMAT/AD[*:1-]>=${MIN_CANDIDATE_READS}`],
    );
    return writeCalls(task, somaticHeader(task), calls);
  },
};
