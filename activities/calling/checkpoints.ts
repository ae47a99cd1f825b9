import type { AlignmentCounts } from '../../genomics/calling/align.js';
import type { ProgramRun } from '../../genomics/calling/process/workspace.js';
import type { Coverage } from '../../genomics/calling/qc/coverage.js';
import type { ReadsSummary } from '../../genomics/calling/reads/lane.js';
import type { StructuralSummary } from '../../genomics/calling/structural/index.js';
import type { Shard } from '../../genomics/calling/scatter.js';
import type { FastqSummary } from '../../genomics/formats/fastq/check.js';
import type { Sex } from '../../genomics/calling/assay.js';
import { Regions, type RegionsData } from '../../genomics/reference/regions.js';
import type { JobFile } from '../../storage/jobs/job.js';
import { checkpoint, readCheckpoint } from '../job-files.js';
import type { CallingContext } from './context.js';

/** What each step leaves in the blob store for the later ones, which may run on other machines. The first release wrote no optional member. */
interface Results {
  /** Null with no `interval_file`. */
  targets: RegionsData | null;
  reads: ReadsSummary | FastqSummary;
  alignment: { bamKey: string; indexKey: string; counts: AlignmentCounts; programs: ProgramRun[] };
  coverage: { coverage: Coverage; files?: JobFile[]; programs: ProgramRun[] };
  scatter: { shards: Shard[]; sexes: (Sex | null)[]; depthLimit?: number | null };
  calls: { vcfKey: string; programs: ProgramRun[] };
  structural: { vcfKey: string; summary: StructuralSummary; normalJobs: string[]; programs: ProgramRun[] };
  gathered: { vcfKey: string };
}

/** `part` is the position of a sample or of a shard. */
export function checkpointName(kind: keyof Results, part = 0): string {
  return `calling-${kind}-${part}`;
}

export function once<Kind extends keyof Results>(
  context: CallingContext,
  kind: Kind,
  part: number,
  work: () => Promise<Results[Kind]>,
): Promise<Results[Kind]> {
  return checkpoint(context, checkpointName(kind, part), work);
}

export function resultOf<Kind extends keyof Results>(
  context: CallingContext,
  kind: Kind,
  part = 0,
): Promise<Results[Kind]> {
  return readCheckpoint(context, checkpointName(kind, part));
}

/** The first release took one lane of FASTQ, and kept only its counts. */
export async function readsOf(context: CallingContext, position: number): Promise<ReadsSummary> {
  const reads = await resultOf(context, 'reads', position);
  if ('lanes' in reads) return reads;
  const paired = context.assay.layout === 'paired';
  return { ...reads, lanes: [{ ...reads, format: 'fastq', paired, aligned: false }], warnings: [] };
}

export async function targetsOf(context: CallingContext): Promise<Regions> {
  const targets = await resultOf(context, 'targets');
  return targets === null ? context.reference.layout.sequence : new Regions(targets);
}
