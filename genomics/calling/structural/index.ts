import type { Regions } from '../../reference/regions.js';
import { type Assay, SEQUENCERS } from '../assay.js';
import { formatCall } from '../calls/call.js';
import type { Needs } from '../../../common/budget.js';
import { type BreakpointCaller, callBreakpoints, delly, sniffles } from './breakpoints.js';
import { carries, STRUCTURAL_HEADER, type StructuralCall, type StructuralTask } from './call.js';
import { callCopyNumbers, MIN_BINS, MIN_NORMALS, type PanelOfNormals } from './copy-number.js';

/** What was and was not looked for, as the job's details and its QC report give it. */
export interface StructuralSummary {
  /** The program that looked for breakpoints; null where the reads did not allow it. */
  breakpoint_caller: string | null;
  /** Null where copy numbers were not called from depth. `examined_bins` is by sample. */
  depth: { normals: number; bins: number; examined_bins: Record<string, number> } | null;
  calls: number;
  passing: number;
  /** What could have been missed, in sentences for a report. */
  limitations: string[];
}

/** Delly holds a chromosome's depths and the discordant reads of each sample. */
const BYTES_A_BASE_AND_SAMPLE = 2;

const breakpointCallerOf = ({ sequencer }: Assay): BreakpointCaller =>
  SEQUENCERS[sequencer].longReads ? sniffles : delly;

export function structuralPrograms(assay: Assay): string[] {
  return [breakpointCallerOf(assay).program, ...(assay.dataType === 'wes' ? ['cnvkit'] : [])];
}

/** Delly takes a thread for each sample, and Sniffles as many as it is given. */
export function structuralNeeds(assay: Assay, samples: number, genomeBases: number, threads: number): Needs {
  return {
    threads: breakpointCallerOf(assay) === delly ? Math.min(samples, threads) : threads,
    bytes: 2 ** 30 + BYTES_A_BASE_AND_SAMPLE * samples * genomeBases,
  };
}

/**
 * Calls all samples' structural variants that touch the targets. `vcf` has the header's definitions and then the
 * sorted records. `panel` is null for a genome, and for an exome with no `interval_file`.
 */
export async function callStructural(
  task: StructuralTask,
  targets: Regions,
  panel: PanelOfNormals | null,
): Promise<{ vcf: string; summary: StructuralSummary }> {
  const { assay, samples, workspace } = task;
  const caller = breakpointCallerOf(assay);
  const seesBreakpoints = caller !== delly || samples.every(({ paired }) => paired);
  const joins = seesBreakpoints ? await callBreakpoints(caller, task) : [];
  const byDepth = panel && panel.normals.length >= MIN_NORMALS ? await callCopyNumbers(task, panel) : null;

  const calls = [...joins, ...(byDepth?.calls.filter((call) => !isExplained(call, joins)) ?? [])]
    .filter(({ contig, pos, end }) => targets.overlaps(contig, pos, end))
    .map((call) => filterInherited(call, task))
    .sort((a, b) => a.contig.index - b.contig.index || a.pos - b.pos || a.end - b.end);
  const found = {
    breakpoint_caller: seesBreakpoints ? caller.program : null,
    depth: byDepth && {
      normals: panel!.normals.length,
      bins: panel!.bins.length,
      examined_bins: Object.fromEntries(
        samples.map(({ sample }, at) => [sample.label, byDepth.examinedBins[at]]),
      ),
    },
    calls: calls.length,
    passing: calls.filter(({ filters }) => filters.length === 0).length,
  };
  const vcf = await workspace.write('structural.vcf', [...STRUCTURAL_HEADER, ...calls.map(formatCall)]);
  return { vcf: workspace.path(vcf), summary: { ...found, limitations: limitationsOf(assay, found, panel) } };
}

/** Whether a call from breakpoints, which is more exact, has the same change in the same people. */
function isExplained(byDepth: StructuralCall, joins: StructuralCall[]): boolean {
  const slack = (byDepth.end - byDepth.pos) / 10;
  return joins.some(
    ({ contig, type, pos, end, filters, samples }) =>
      filters.length === 0 &&
      contig === byDepth.contig &&
      type === byDepth.type &&
      pos <= byDepth.pos + slack &&
      end >= byDepth.end - slack &&
      byDepth.samples.every((sample, at) => !carries(sample) || carries(samples[at])),
  );
}

function filterInherited(call: StructuralCall, { samples }: StructuralTask): StructuralCall {
  const isInNormal = samples.some(({ sample }, at) => sample.role === 'normal' && carries(call.samples[at]));
  return isInNormal ? { ...call, filters: ['germline', ...call.filters] } : call;
}

function limitationsOf(
  assay: Assay,
  { breakpoint_caller, depth }: Pick<StructuralSummary, 'breakpoint_caller' | 'depth'>,
  panel: PanelOfNormals | null,
): string[] {
  const limitations: string[] = [];
  if (breakpoint_caller === null)
    limitations.push(
      'Breakpoints of structural variants were not looked for, because the reads are not paired.',
    );
  if (assay.dataType === 'wgs') {
    limitations.push(
      'Copy number was not called from depth, so whole-chromosome changes and those between segmental duplications, such as the 22q11.2 deletion, are not detected.',
    );
  } else if (depth === null) {
    const cause = panel
      ? `that needs ${MIN_NORMALS} earlier samples with the same targets, and there were ${panel.normals.length}`
      : 'the job has no interval_file';
    limitations.push(`Deletions and duplications of exons were not called from depth: ${cause}.`);
  } else {
    for (const [label, examined] of Object.entries(depth.examined_bins)) {
      if (examined === depth.bins) continue;
      limitations.push(
        examined === 0
          ? `Deletions and duplications of exons were not called from depth in ${label}: that needs ${MIN_BINS} well-covered targets.`
          : `In ${label}, copy number could not be judged in ${depth.bins - examined} of ${depth.bins} target regions.`,
      );
    }
    limitations.push('A deletion or duplication of a single exon can be missed.');
  }
  if (assay.pipeline !== 'germline')
    limitations.push("Copy numbers are not corrected for the tumour's purity or ploidy.");
  return limitations;
}

/** Whether the job was left without its main way of finding deletions and duplications. */
export function isIncomplete({ dataType }: Assay, { breakpoint_caller, depth }: StructuralSummary): boolean {
  if (dataType === 'wgs') return breakpoint_caller === null;
  return depth === null || Object.values(depth.examined_bins).includes(0);
}
