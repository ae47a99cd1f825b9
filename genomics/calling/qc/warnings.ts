import type { Warning } from '../../../common/warning.js';
import { relatednessWarnings } from '../../inheritance/relatedness.js';
import { SEQUENCERS } from '../assay.js';
import { sum } from '../../../common/statistics.js';
import { isIncomplete } from '../structural/index.js';
import { contaminationWarnings } from './contamination.js';
import { CALLABLE_DEPTH } from './coverage.js';
import type { JobFindings, SampleFindings } from './findings.js';
import { sexWarnings } from './sex.js';

const LOW_MAPPED_RATE = 0.8;
const HIGH_DUPLICATE_RATE = 0.5;

/** Even a good genome leaves some 8% of its bases to repeats where no read maps surely. */
const LOW_CALLABLE_SHARE = 0.85;

/** What a reader of the calls has to know about how they were made. */
export function callingWarnings(findings: JobFindings): Warning[] {
  const setsPloidy = findings.assay.pipeline === 'germline';
  return [
    ...sameReadsWarnings(findings),
    ...relatednessWarnings(findings.calls.relatedness),
    ...findings.calls.roleWarnings,
    ...mixtureWarnings(findings),
    ...findings.samples.flatMap(({ reads }) => reads.warnings),
    ...findings.samples.flatMap(({ sample, sex, coverage }) =>
      sexWarnings(sample, sex, coverage, setsPloidy),
    ),
    ...findings.samples.flatMap(sampleWarnings),
    ...methodWarnings(findings),
  ];
}

/** Genotypes cannot show this slip in a pair: a tumour that is its own normal matches it, and has no somatic call. */
function sameReadsWarnings({ assay, samples }: JobFindings): Warning[] {
  const outcome =
    assay.pipeline === 'germline'
      ? 'no difference between them can be found'
      : 'no somatic call can be found';
  return samples.flatMap(({ sample, digests }, at) => {
    const twin = samples.slice(0, at).find((other) => other.digests.some((one) => digests.includes(one)));
    if (!twin) return [];
    const message = `${twin.sample.label} and ${sample.label} were given the same read file, so ${outcome}. Check the files.`;
    return [{ code: 'same_reads', message }];
  });
}

/** A tumour is judged against its normal, which says nothing where the two are different people. */
function mixtureWarnings({ samples, calls }: JobFindings): Warning[] {
  const isMismatched = calls.relatedness.some(
    ({ check, verdict }) => check === 'tumor_normal' && verdict === 'inconsistent',
  );
  return samples.flatMap(({ sample }, column) => {
    const found = calls.contamination[column];
    return found && !(isMismatched && sample.role === 'tumor')
      ? contaminationWarnings(sample.label, found)
      : [];
  });
}

function sampleWarnings({ sample: { label }, alignment, coverage }: SampleFindings): Warning[] {
  const warnings: Warning[] = [];
  const targetBases = sum(coverage.histogram);
  const callableShare = sum(coverage.histogram.slice(CALLABLE_DEPTH)) / targetBases;
  if (coverage.histogram[0] === targetBases) {
    const message = `No read of ${label} maps to the targets, so nothing was examined. Check the assembly, the bundle and interval_file.`;
    return [{ code: 'no_coverage', message }];
  }
  if (callableShare < LOW_CALLABLE_SHARE) {
    const message = `Only ${percent(callableShare)} of the targets have ${CALLABLE_DEPTH} reads or more in ${label}. Elsewhere, no call does not mean no variant: see the uncovered regions in the QC report.`;
    warnings.push({ code: 'low_coverage', message });
  }
  const mappedRate = alignment.mapped / alignment.reads;
  if (mappedRate < LOW_MAPPED_RATE) {
    const message = `Only ${percent(mappedRate)} of the reads of ${label} map. Check the sequencer type, and that the bundle covers what was sequenced.`;
    warnings.push({ code: 'low_mapping_rate', message });
  }
  const duplicateRate = (alignment.duplicates ?? 0) / alignment.mapped;
  if (duplicateRate > HIGH_DUPLICATE_RATE) {
    const message = `${percent(duplicateRate)} of the mapped reads of ${label} are duplicates, and were not used. Amplicon libraries look like this, and are not supported.`;
    warnings.push({ code: 'high_duplicate_rate', message });
  }
  return warnings;
}

function methodWarnings({ assay, bundle, calls, hasIntervals, structural }: JobFindings): Warning[] {
  const warnings: Warning[] = [];
  if (structural && isIncomplete(assay, structural))
    warnings.push({ code: 'sv_calling_incomplete', message: structural.limitations.join(' ') });
  const { indelCaveat, measured } = SEQUENCERS[assay.sequencer];
  if (calls.unknownOrigin > 0) {
    const message = `No population frequencies cover ${calls.unknownOrigin} of the ${calls.passing} passing calls, so they may be germline (ORIGIN=unknown). Install a gnomAD layer that covers them, or sequence a normal.`;
    warnings.push({ code: 'no_population_frequency', message, count: calls.unknownOrigin });
  }
  if (calls.lowConfidence > 0) {
    const message = `Indels are low confidence (INFO flag LOW_CONFIDENCE): ${indelCaveat}. Confirm them by another method.`;
    warnings.push({ code: 'low_confidence_indels', message, count: calls.lowConfidence });
  }
  if (!measured || (assay.pipeline !== 'germline' && assay.sequencer !== 'illumina')) {
    const message = `The accuracy of ${assay.pipeline} calls from ${assay.sequencer} reads has not been measured. Validate them before clinical use.`;
    warnings.push({ code: 'accuracy_not_measured', message });
  }
  if (bundle.partial) {
    const message = `Bundle ${bundle.id} holds only part of the genome. Reads from elsewhere, such as pseudogenes, may mismap to it and give false calls. Install the whole genome for clinical use.`;
    warnings.push({ code: 'partial_reference', message });
  }
  if (assay.dataType === 'wes' && !hasIntervals) {
    const message =
      'With no interval_file, depth is measured over the whole reference and off-target calls are kept. Send the BED file of the capture kit.';
    warnings.push({ code: 'no_interval_file', message });
  }
  return warnings;
}

function percent(share: number): string {
  return `${Math.floor(share * 100)}%`;
}
