import { type Call, readCalls } from '../calls/call.js';
import { germlineCalls, writeGermlineCalls, writePloidies } from '../calls/germline.js';
import { usualAligner } from './aligners.js';
import { NANOPORE_INDEL_OPTIONS, pileup } from './pileup.js';
import type { Recipe } from './recipe.js';

const QUALITY_LIMITS = { pass: 20, report: 3 };

/** No one setting of the pileup suits both substitutions and indels, so each has its own pass. */
export const nanoporeGermline: Recipe = {
  name: 'bcftools-nanopore-germline',
  programs: ['bcftools'],
  supports: ({ pipeline, sequencer }) => pipeline === 'germline' && sequencer === 'ont',
  aligner: usualAligner,
  async call(task) {
    const ploidies = await writePloidies(task);
    const pass = (pileupOptions: string[], callOptions: string[]): Promise<Call[]> =>
      readCalls(
        task,
        germlineCalls,
        pileup(task, ['--annotate', 'AD,DP', '--min-MQ', '5', ...pileupOptions]),
        [
          'bcftools',
          'call',
          ...['--multiallelic-caller', '--variants-only', '--annotate', 'GQ', '--samples-file', ploidies],
          ...callOptions,
        ],
      );
    const substitutions = await pass(['--config', 'ont'], ['--prior', '0.01', '--skip-variants', 'indels']);
    const indels = await pass(NANOPORE_INDEL_OPTIONS, ['--skip-variants', 'snps']);
    return writeGermlineCalls(task, [...substitutions, ...indels], QUALITY_LIMITS);
  },
};
