import type { AlignmentCounts } from '../../genomics/calling/align.js';
import type { ProgramRun } from '../../genomics/calling/process/workspace.js';
import type { Coverage } from '../../genomics/calling/qc/coverage.js';
import type { Shard } from '../../genomics/calling/scatter.js';
import type { FastqSummary } from '../../genomics/formats/fastq/check.js';
import type { Sex } from '../../genomics/calling/assay.js';
import { Regions, type RegionsData } from '../../genomics/reference/regions.js';
import { checkpoint, readCheckpoint } from '../job-files.js';
import type { CallingContext } from './context.js';

/** What each step leaves in the blob store for the later ones, which may run on other machines. */
interface Results {
  /** Null with no `interval_file`. */
  targets: RegionsData | null;
  reads: FastqSummary;
  alignment: { bamKey: string; indexKey: string; counts: AlignmentCounts; programs: ProgramRun[] };
  coverage: { coverage: Coverage; programs: ProgramRun[] };
  scatter: { shards: Shard[]; sexes: (Sex | null)[] };
  calls: { vcfKey: string; programs: ProgramRun[] };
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

export async function targetsOf(context: CallingContext): Promise<Regions> {
  const targets = await resultOf(context, 'targets');
  return targets === null ? context.reference.layout.sequence : new Regions(targets);
}
