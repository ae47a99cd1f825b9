import type { Assay, SequencerType } from '../assay.js';
import { readCalls } from '../calls/call.js';
import { germlineCalls, writeGermlineCalls } from '../calls/germline.js';
import type { Command } from '../process/pipe.js';
import { usualAligner } from './aligners.js';
import type { Recipe } from './recipe.js';

/** DeepVariant writes what it does not believe as `RefCall`, with no alternate genotype, so the rest pass. */
const QUALITY_LIMITS = { pass: 1, report: 0 };
const BYTES = { model: 4 * 2 ** 30, eachThread: 2 ** 30 };

const LONG_READ_MODELS: Partial<Record<SequencerType, string>> = { pacbio: 'PACBIO', ont: 'ONT_R104' };

function modelType({ sequencer, dataType }: Assay): string {
  return LONG_READ_MODELS[sequencer] ?? dataType.toUpperCase();
}

/** Each sample is called alone. Their gVCFs are then merged, so that a relative's reference genotype is known too. */
export const deepVariant: Recipe = {
  name: 'deepvariant',
  programs: ['run_deepvariant'],
  // Ultima's reads need a model that DeepVariant does not ship.
  supports: ({ pipeline, sequencer }) => pipeline === 'germline' && sequencer !== 'ultima',
  aligner: usualAligner,
  needs: (threads) => ({ threads, bytes: BYTES.model + threads * BYTES.eachThread }),
  async call(task) {
    const { assay, samples, bundle, fasta, regions, threads, workspace } = task;
    // A shard lies wholly inside or outside the pseudoautosomal regions, so DeepVariant need not know them.
    const sexChromosomes = ['X', 'Y'].flatMap((name) => bundle.genome.contig(name)?.name ?? []);
    const gvcfs = samples.map(({ id }) => workspace.path(`${id}.g.vcf.gz`));
    for (const [position, { id, alignment, ploidy }] of samples.entries()) {
      await workspace.run([
        'run_deepvariant',
        ...['--model_type', modelType(assay), '--ref', fasta, '--reads', alignment, '--sample_name', id],
        ...['--regions', workspace.path(regions), '--num_shards', String(threads)],
        ...['--output_vcf', workspace.path(`${id}.calls.vcf.gz`), '--output_gvcf', gvcfs[position]],
        ...['--intermediate_results_dir', workspace.path(`${id}.examples`)],
        ...(ploidy === 1 ? ['--haploid_contigs', sexChromosomes.join()] : []),
      ]);
    }
    const merge: Command =
      gvcfs.length === 1 ? ['bcftools', 'view', ...gvcfs] : ['bcftools', 'merge', '--gvcf', fasta, ...gvcfs];
    return writeGermlineCalls(task, await readCalls(task, germlineCalls, merge), QUALITY_LIMITS);
  },
};
