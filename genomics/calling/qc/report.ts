import type { Warning } from '../../../common/warning.js';
import { rounded, sum } from '../../../common/statistics.js';
import type { CallCounts } from './call-summary.js';
import { CALLABLE_DEPTH, type Coverage } from './coverage.js';
import type { JobFindings, SampleFindings } from './findings.js';
import { callingWarnings } from './warnings.js';

const REPORT_FORMAT = 1;
const REPORTED_DEPTHS = [1, 10, 20, 30, 100];

type Section = Record<string, unknown>;

/** The job's QC report, as `docs/calling.md` describes it. */
export function qcReport(findings: JobFindings): Section & { warnings: Warning[] } {
  const { assay, bundle, calls } = findings;
  // A BAM or CRAM says for itself whether its reads are paired.
  const isPaired = findings.samples.some(({ reads }) => reads.lanes.some(({ paired }) => paired));
  return {
    format: REPORT_FORMAT,
    pipeline_type: assay.pipeline,
    sequencer_type: assay.sequencer,
    data_type: assay.dataType,
    read_layout: isPaired ? 'paired' : 'single',
    recipe: findings.recipe,
    reference: {
      id: bundle.id,
      assembly: bundle.assembly,
      partial: bundle.partial,
      synthetic: bundle.synthetic,
    },
    targets: findings.hasIntervals ? 'interval_file' : 'reference',
    warnings: callingWarnings(findings),
    calls: {
      records: calls.records,
      passing: calls.passing,
      filtered: calls.filtered,
      ...callSection(calls.all),
    },
    skipped_above_depth: findings.depthLimit,
    structural_variants: findings.structural,
    relatedness: calls.relatedness,
    samples: findings.samples.map((sample, column) => ({
      ...sampleSection(sample, calls.bySample[column]),
      contamination: calls.contamination[column],
    })),
    programs: findings.programs,
  };
}

function sampleSection(
  { sample, reads, alignment, coverage, sex }: SampleFindings,
  calls: CallCounts,
): Section {
  return {
    label: sample.label,
    relationship: sample.relationship,
    role: sample.role,
    sex: {
      declared: sex.declared,
      inferred: sex.inferred,
      used: sex.used,
      x_depth_ratio: ratio(sex.xRatio, 1),
      y_depth_ratio: ratio(sex.yRatio, 1),
    },
    yield: {
      lanes: reads.lanes.length,
      reads: reads.reads,
      bases: reads.bases,
      mean_read_length: ratio(reads.bases, reads.reads),
      q20_rate: ratio(reads.q20Bases, reads.bases),
      q30_rate: ratio(reads.q30Bases, reads.bases),
      adapter_trimmed_reads: alignment.adapterTrimmed,
    },
    mapping: {
      reads: alignment.reads,
      mapped_reads: alignment.mapped,
      mapped_rate: ratio(alignment.mapped, alignment.reads),
      properly_paired_rate: ratio(alignment.properlyPaired, alignment.reads),
    },
    duplicates: { reads: alignment.duplicates, rate: ratio(alignment.duplicates, alignment.mapped) },
    calls: callSection(calls),
    depth: depthSection(coverage),
    uncovered: uncoveredSection(coverage),
  };
}

function depthSection({ histogram, zones, windows }: Coverage): Section {
  const targetBases = sum(histogram);
  const depthSum = sum(Object.values(zones).map((zone) => zone.depthSum));
  const alignedBases = sum(Object.values(windows).flatMap(Object.values));
  let below = 0;
  return {
    target_bases: targetBases,
    mean: ratio(depthSum, targetBases),
    median: histogram.findIndex((bases) => (below += bases) >= targetBases / 2),
    share_at_least: Object.fromEntries(
      REPORTED_DEPTHS.map((depth) => [depth, ratio(sum(histogram.slice(depth)), targetBases)]),
    ),
    on_target_rate: ratio(depthSum, alignedBases),
  };
}

function uncoveredSection({ histogram, gaps, gapCount }: Coverage): Section {
  return {
    below_depth: CALLABLE_DEPTH,
    bases: sum(histogram.slice(0, CALLABLE_DEPTH)),
    region_count: gapCount,
    regions: gaps.map(({ chrom, start, end, depthSum }) => ({
      chrom,
      start,
      end,
      mean_depth: ratio(depthSum, end - start + 1),
    })),
  };
}

function callSection({ transitions, transversions, indels }: CallCounts): Section {
  return { snvs: transitions + transversions, indels, ti_tv: ratio(transitions, transversions) };
}

function ratio(part: number | null, whole: number): number | null {
  return part === null || whole === 0 ? null : rounded(part / whole, 4);
}
