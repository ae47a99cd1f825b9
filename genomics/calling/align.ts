import { open, readFile, symlink } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Problem } from '../../common/problem.js';
import type { FastqSummary } from '../formats/fastq/check.js';
import { isGzip } from '../formats/sniff.js';
import { type Assay, type Sample, SEQUENCERS } from './assay.js';
import type { Command, Stages } from './process/pipe.js';
import type { Workspace } from './process/workspace.js';
import type { CallingReference } from './reference/calling-reference.js';
import { liftAlignments } from './reference/lift.js';
import type { Aligner } from './recipes/recipe.js';

export interface AlignOptions {
  assay: Assay;
  sample: Sample;
  /** One FASTQ file, or the two of a pair. */
  reads: string[];
  /** What the check of those files found. */
  summary: FastqSummary;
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
  adapterTrimmed: number | null;
}

export interface Alignment {
  /** Names in the workspace. */
  bam: string;
  index: string;
  counts: AlignmentCounts;
}

const TRIMMING_REPORT = 'fastp.json';

interface TrimmingReport {
  summary: Record<'before_filtering' | 'after_filtering', { total_reads: number }>;
  adapter_cutting?: { adapter_trimmed_reads: number };
}

/** Trims, aligns, sorts and marks duplicates in one pipe, so that only the final BAM is written. */
export async function alignSample(workspace: Workspace, options: AlignOptions): Promise<Alignment> {
  const { assay, sample, summary } = options;
  const { longReads } = SEQUENCERS[assay.sequencer];
  const bam = `${sample.id}.bam`;
  const index = `${bam}.bai`;
  await workspace.run(...(await alignmentPipe(workspace, options, `${bam}##idx##${index}`)));

  const flags = JSON.parse(await workspace.run(['samtools', 'flagstat', '-O', 'json', bam]))[
    'QC-passed reads'
  ];
  const trimming: TrimmingReport | null = longReads
    ? null
    : JSON.parse(await readFile(workspace.path(TRIMMING_REPORT), 'utf8'));
  if (trimming) {
    requireCount('fastp', trimming.summary.before_filtering.total_reads, summary.reads);
    requireCount('The aligner', flags.primary, trimming.summary.after_filtering.total_reads);
  } else requireCount('The aligner', flags.primary, summary.reads);
  const paired = assay.layout === 'paired';
  const counts = {
    reads: flags.primary,
    mapped: flags['primary mapped'],
    duplicates: longReads ? null : flags['primary duplicates'],
    properlyPaired: paired ? flags['properly paired'] : null,
    adapterTrimmed: paired ? (trimming?.adapter_cutting?.adapter_trimmed_reads ?? 0) : null,
  };
  return { bam, index, counts };
}

async function alignmentPipe(workspace: Workspace, options: AlignOptions, output: string): Promise<Stages> {
  const { assay, sample, aligner, reference, threads } = options;
  const { platform, longReads } = SEQUENCERS[assay.sequencer];
  const reads = await Promise.all(options.reads.map((path, mate) => linkReads(workspace, path, mate + 1)));
  const align = aligner.align({
    index: await reference.index(aligner, workspace.signal),
    readGroup: ['@RG', `ID:${sample.id}`, `SM:${sample.id}`, `LB:${sample.id}`, `PL:${platform}`].join('\\t'),
    reads: longReads ? reads[0] : '-',
    interleaved: reads.length === 2,
    threads,
  });
  const { compact, segments } = reference.layout;
  const lift = compact ? [liftAlignments(segments, reference.bundle.genome.contigs)] : [];
  const helpers = ['--threads', String(Math.min(threads, 8))];
  const sort: Command = ['samtools', 'sort', ...helpers, '-m', '384M', '-T', 'sorting'];
  if (longReads) return [align, ...lift, [...sort, '--write-index', '-o', output, '-']];
  return [
    trimCommand(reads, options),
    align,
    ...lift,
    ['samtools', 'fixmate', '-m', '-u', '-', '-'],
    [...sort, '-u', '-'],
    ['samtools', 'markdup', ...helpers, '-T', 'marking', '--write-index', '-', output],
  ];
}

/** Callers weigh each base by its quality, so only adapters and the G tails of two-colour runs are cut. */
function trimCommand([first, second]: string[], { summary, threads }: AlignOptions): Command {
  // Without a mate to overlap, fastp guesses the adapter from frequent sequence, which in a panel is the genome's.
  const input = second ? ['--in1', first, '--in2', second] : ['--in1', first, '--disable_adapter_trimming'];
  return [
    'fastp',
    ...input,
    ...(summary.qualityOffset === 64 ? ['--phred64'] : []),
    ...['--stdout', '--disable_quality_filtering', '--dont_eval_duplication'],
    ...[
      '--thread',
      String(Math.min(16, Math.ceil(threads / 8))),
      '--json',
      TRIMMING_REPORT,
      '--html',
      'fastp.html',
    ],
  ];
}

/** fastp tells gzip by a file's name, which users get wrong. */
async function linkReads(workspace: Workspace, path: string, mate: number): Promise<string> {
  const file = await open(path);
  const { buffer } = await file.read(Buffer.alloc(2), 0, 2).finally(() => file.close());
  const name = `reads_${mate}.fastq${isGzip(buffer) ? '.gz' : ''}`;
  await symlink(resolve(path), workspace.path(name));
  return name;
}

/** These programs take some faults in their input for its end, and report success. */
function requireCount(program: string, found: number, expected: number): void {
  if (found === expected) return;
  throw new Problem(
    'program_failed',
    `${program} read ${found} of ${expected} reads. Unpack the FASTQ files, gzip them again and resend them.`,
  );
}
