import { rm, symlink } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Problem } from '../../common/problem.js';
import { type Assay, type Sample, SEQUENCERS } from './assay.js';
import type { Needs } from '../../common/budget.js';
import type { Command, Filter, Stages } from './process/pipe.js';
import type { Workspace } from './process/workspace.js';
import { flagCounts, NOT_READS, openAlignmentFile } from './reads/alignment-file.js';
import { headOf, type Lane, type LaneSummary } from './reads/lane.js';
import { trimCommand, trimCounts } from './reads/trim.js';
import type { Aligner } from './recipes/recipe.js';
import type { CallingReference } from './reference/calling-reference.js';
import { liftAlignments } from './reference/lift.js';

export interface AlignOptions {
  assay: Assay;
  sample: Sample;
  lanes: Lane[];
  /** What the check of each lane found. */
  summaries: LaneSummary[];
  aligner: Aligner;
  reference: CallingReference;
  threads: number;
}

/** Counts of reads. Each mate is one, and a split read counts once. */
export interface AlignmentCounts {
  /** Those left after trimming. */
  reads: number;
  mapped: number;
  /** Null for long reads, which are not amplified and so not marked. */
  duplicates: number | null;
  properlyPaired: number | null;
  /** Null where adapters were not looked for. */
  adapterTrimmed: number | null;
}

export interface Alignment {
  /** Names in the workspace. */
  bam: string;
  index: string;
  counts: AlignmentCounts;
}

interface LaneTask extends AlignOptions {
  files: Lane;
  summary: LaneSummary;
  /** A SAM `@RG` line with `\t` spelt out. */
  readGroup: string;
}

const MAX_HELPER_THREADS = 8;
const SORT_MEGABYTES_A_THREAD = 384;
const ALIGNER_MEGABYTES_A_THREAD = 200;

export function alignmentNeeds({
  aligner,
  reference,
  threads,
  summaries,
}: Omit<AlignOptions, 'lanes'>): Needs {
  const helpers = Math.min(threads, MAX_HELPER_THREADS);
  const sorting = helpers * SORT_MEGABYTES_A_THREAD * 2 ** 20;
  if (summaries[0].aligned) return { threads: helpers, bytes: sorting };
  const aligning =
    aligner.bytesPerBase * reference.indexedBases + threads * ALIGNER_MEGABYTES_A_THREAD * 2 ** 20;
  return { threads, bytes: Math.ceil(aligning + sorting) };
}

/**
 * Makes a sample's one sorted BAM, with the bundle's contigs and a read group for each lane. Reads that are not yet
 * aligned are trimmed, aligned and marked for duplicates; a single lane goes through all of that in one pipe.
 */
export async function alignSample(workspace: Workspace, options: AlignOptions): Promise<Alignment> {
  const { assay, sample, lanes, summaries, threads } = options;
  const { platform, longReads } = SEQUENCERS[assay.sequencer];
  const [{ aligned }] = summaries;
  const trims = !aligned && !longReads;
  const bam = `${sample.id}.bam`;
  const index = `${bam}.bai`;
  const output = [...helperThreads(threads), '--write-index'];
  const finish: Command = trims
    ? ['samtools', 'markdup', ...output, '-T', 'marking', '-', `${bam}##idx##${index}`]
    : ['samtools', 'view', ...output, '--bam', '--output', `${bam}##idx##${index}`, '-'];

  const parts = lanes.map((_lane, position) => `lane ${position + 1}.bam`);
  let [reads, adapterTrimmed] = [0, 0];
  for (const [position, files] of lanes.entries()) {
    const id = lanes.length === 1 ? sample.id : `${sample.id}+${position + 1}`;
    const readGroup = ['@RG', `ID:${id}`, `SM:${sample.id}`, `LB:${sample.id}`, `PL:${platform}`].join('\\t');
    const task = { ...options, files, summary: summaries[position], readGroup };
    const keep: Command = ['samtools', 'view', ...helperThreads(threads), '-1', '-o', parts[position], '-'];
    const sorted = aligned ? await adoptLane(workspace, task) : await alignLane(workspace, task);
    await workspace.run(...sorted, lanes.length === 1 ? finish : keep);
    const trimmed = trims ? await trimCounts(workspace) : null;
    if (trimmed) requireCount('fastp', trimmed.read, task.summary.reads);
    reads += trimmed?.kept ?? task.summary.reads;
    adapterTrimmed += trimmed?.adapterTrimmed ?? 0;
  }
  if (lanes.length > 1) await workspace.run(['samtools', 'merge', '-u', '-p', '-', ...parts], finish);

  const flags = await flagCounts(workspace, bam);
  if (!aligned) requireCount('The aligner', flags.primary, reads);
  const paired = summaries.some((summary) => summary.paired);
  const counts = {
    reads: flags.primary,
    mapped: flags['primary mapped'],
    duplicates: longReads ? null : flags['primary duplicates'],
    properlyPaired: paired ? flags['properly paired'] : null,
    adapterTrimmed: paired && trims ? adapterTrimmed : null,
  };
  return { bam, index, counts };
}

async function alignLane(workspace: Workspace, task: LaneTask): Promise<Stages> {
  const { assay, aligner, reference, summary, readGroup, threads } = task;
  const { longReads } = SEQUENCERS[assay.sequencer];
  const reads = await fastqOf(workspace, task);
  const align = aligner.align({
    index: await reference.index(aligner, workspace.signal),
    readGroup,
    reads: longReads ? reads[0] : '-',
    interleaved: summary.paired,
    threads,
  });
  const { compact, segments } = reference.layout;
  const lift = compact ? [liftAlignments(segments, reference.bundle.genome.contigs)] : [];
  if (longReads) return [align, ...lift, sortCommand(threads)];
  const trim = await trimCommand(reads, { ...summary, sequencer: assay.sequencer, threads });
  return [trim, align, ...lift, ['samtools', 'fixmate', '-m', '-u', '-', '-'], sortCommand(threads)];
}

/** Keeps a user's alignments, under the bundle's contig names and the sample's name. */
async function adoptLane(workspace: Workspace, task: LaneTask): Promise<Stages> {
  const { files, summary, reference, readGroup, threads } = task;
  const { contigs } = reference.bundle.genome;
  const file = await openAlignmentFile(workspace, files[0], summary.format as 'bam' | 'cram', reference);
  const placed = file.sequences.flatMap(({ name, contig }) =>
    contig ? [{ name, contig, start: 1, end: contig.length }] : [],
  );
  const hasOurContigs =
    file.sequences.length === contigs.length &&
    file.sequences.every(
      ({ name, length }, at) => name === contigs[at].name && length === contigs[at].length,
    );
  const isInOrder = placed.every(({ contig }, at) => at === 0 || placed[at - 1].contig.index < contig.index);
  const rename: Filter[] = hasOurContigs ? [] : [liftAlignments(placed, contigs)];
  return [
    ['samtools', 'view', ...helperThreads(threads), hasOurContigs ? '-u' : '--with-header', ...file.input],
    ...rename,
    ['samtools', 'addreplacerg', '-u', '-w', '-m', 'overwrite_all', '-r', readGroup, '-'],
    ...(file.isSorted && isInOrder ? [] : [sortCommand(threads)]),
  ];
}

/** The names of a lane's FASTQ files in the workspace. fastp tells gzip by a file's name. */
async function fastqOf(
  workspace: Workspace,
  { files, summary, reference, threads }: LaneTask,
): Promise<string[]> {
  if (summary.format === 'fastq') {
    return Promise.all(
      files.map(async ({ path }, mate) => {
        const name = `reads_${mate + 1}.fastq${(await headOf(path)).gzipped ? '.gz' : ''}`;
        await rm(workspace.path(name), { force: true });
        await symlink(resolve(path), workspace.path(name));
        return name;
      }),
    );
  }
  const { input } = await openAlignmentFile(workspace, files[0], summary.format, reference);
  const [first, second] = ['unpacked_1.fastq.gz', 'unpacked_2.fastq.gz'];
  const unpack: Command = ['samtools', 'fastq', ...helperThreads(threads), '-n', '-c', '1', '-F', NOT_READS];
  if (!summary.paired) {
    await workspace.run([...unpack, '-0', first, ...input]);
    return [first];
  }
  await workspace.run(
    ['samtools', 'collate', '-u', '-O', ...input, 'collating'],
    [...unpack, '-1', first, '-2', second, '-s', '/dev/null', '-'],
  );
  return [first, second];
}

function helperThreads(threads: number): string[] {
  return ['--threads', String(Math.min(threads, MAX_HELPER_THREADS))];
}

function sortCommand(threads: number): Command {
  const memory = ['-m', `${SORT_MEGABYTES_A_THREAD}M`];
  return ['samtools', 'sort', ...helperThreads(threads), ...memory, '-T', 'sorting', '-u', '-'];
}

/** These programs take some faults in their input for its end, and report success. */
function requireCount(program: string, found: number, expected: number): void {
  if (found === expected) return;
  throw new Problem(
    'program_failed',
    `${program} read ${found} of ${expected} reads. Write the reads again as gzipped FASTQ, each with its mate, and resend them.`,
  );
}
