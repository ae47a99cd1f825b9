import type { Bundle } from '../../reference/bundle.js';
import type { AlignmentCounts } from '../align.js';
import type { Assay, Sample } from '../assay.js';
import type { ProgramRun } from '../process/workspace.js';
import type { ReadsSummary } from '../reads/lane.js';
import type { StructuralSummary } from '../structural/index.js';
import type { CallSummary } from './call-summary.js';
import type { Coverage } from './coverage.js';
import type { SexFinding } from './sex.js';

/** What the steps before calling learnt of one sample. */
export interface SampleFindings {
  sample: Sample;
  reads: ReadsSummary;
  alignment: AlignmentCounts;
  coverage: Coverage;
  sex: SexFinding;
}

export interface JobFindings {
  assay: Assay;
  bundle: Bundle;
  recipe: string;
  hasIntervals: boolean;
  /** `digests` has the SHA-256 of each of a sample's read files. */
  samples: (SampleFindings & { digests: string[] })[];
  calls: CallSummary;
  /** Positions with more reads than this, over all samples, were skipped. */
  depthLimit: number | null;
  /** Null without `sv_calling`. */
  structural: StructuralSummary | null;
  programs: ProgramRun[];
}
