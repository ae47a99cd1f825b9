import { readFile } from 'node:fs/promises';
import type { SequencerType } from '../assay.js';
import type { Command } from '../process/pipe.js';
import type { Workspace } from '../process/workspace.js';
import { isOlder, versionOf } from '../programs.js';

const REPORT = 'fastp.json';

/** Before this version, fastp's threads print their reads in any order, which changes bwa's batches. */
const ORDERED_FROM = '1.1.0';

interface TrimOptions {
  sequencer: SequencerType;
  qualityOffset: number;
  /** Those of the aligner that it feeds. */
  threads: number;
}

/** Callers weigh each base by its quality, so only adapters and the G tails of two-colour runs are cut. */
export async function trimCommand(
  [first, second]: string[],
  { sequencer, qualityOffset, threads }: TrimOptions,
): Promise<Command> {
  const keepsOrder = !isOlder((await versionOf('fastp')) ?? '0', ORDERED_FROM);
  return [
    'fastp',
    // Without a mate to overlap, fastp guesses the adapter from frequent sequence, which in a panel is the genome's.
    ...['--in1', first, ...(second ? ['--in2', second] : ['--disable_adapter_trimming'])],
    ...(qualityOffset === 64 ? ['--phred64'] : []),
    // Left to itself, fastp goes by the first read's name, and does not know the newer instruments.
    ...(sequencer === 'illumina' ? ['--trim_poly_g'] : []),
    ...['--stdout', '--disable_quality_filtering', '--dont_eval_duplication'],
    ...['--thread', String(keepsOrder ? Math.min(16, Math.ceil(threads / 8)) : 1)],
    ...['--json', REPORT, '--html', 'fastp.html'],
  ];
}

/** Counts of reads, from the last `trimCommand` that ran in the workspace. */
export async function trimCounts(
  workspace: Workspace,
): Promise<{ read: number; kept: number; adapterTrimmed: number }> {
  const { summary, adapter_cutting } = JSON.parse(await readFile(workspace.path(REPORT), 'utf8'));
  return {
    read: summary.before_filtering.total_reads,
    kept: summary.after_filtering.total_reads,
    adapterTrimmed: adapter_cutting?.adapter_trimmed_reads ?? 0,
  };
}
