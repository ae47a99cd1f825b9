import { json } from 'node:stream/consumers';
import type { Warning } from '../common/warning.js';
import type { ProgramRun } from '../genomics/calling/process/workspace.js';
import type { StructuralSummary } from '../genomics/calling/structural/index.js';
import { checkedContent } from '../storage/blobs/checked.js';
import type { Job } from '../storage/jobs/job.js';
import { firstJobId } from '../storage/jobs/lineage.js';
import type { Lab } from './lab.js';
import type { UncoveredRegions } from './reports/report.js';

/** The parts of a calling job's QC file that a report quotes. */
export interface CallingQc {
  pipeline_type: string;
  sequencer_type: string;
  data_type: string;
  programs: ProgramRun[];
  warnings: Warning[];
  /** Null or absent where they were not called. */
  structural_variants?: StructuralSummary | null;
  samples: {
    label: string;
    depth: { share_at_least: Record<number, number | null> };
    uncovered: Omit<UncoveredRegions, 'sample'>;
  }[];
}

/** A reanalysis has the reads of the job that it came from. */
export async function readCallingQc({ jobs, blobs }: Lab, job: Job): Promise<CallingQc | null> {
  const first = await jobs.find(firstJobId(job));
  const file = first?.files.find(({ kind, name }) => kind === 'qc' && name.endsWith('.json'));
  return file ? ((await json(checkedContent(await blobs.read(file.blobKey), file))) as CallingQc) : null;
}
