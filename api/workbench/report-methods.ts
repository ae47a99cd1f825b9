import { PACKAGE } from '../../common/package.js';
import type { Warning } from '../../common/warning.js';
import type { ProgramRun } from '../../genomics/calling/process/workspace.js';
import { plural } from '../../genomics/classification/wording.js';
import type { RecordCounts } from '../../genomics/pipeline/types.js';
import type { Services } from '../../runtime/services.js';
import { readJson } from '../../storage/blobs/transfers.js';
import type { Job } from '../../storage/jobs/job.js';
import { firstJobId } from '../../storage/jobs/lineage.js';
import type { Report, ReportFinding } from './report-schema.js';

/** The parts of a calling job's QC file that a report quotes. */
interface CallingQc {
  pipeline_type: string;
  sequencer_type: string;
  data_type: string;
  programs: ProgramRun[];
  warnings: Warning[];
  samples: { label: string; uncovered: Omit<NonNullable<Report['uncovered_regions']>[number], 'sample'> }[];
}

type Methods = Pick<
  Report,
  'methods' | 'limitations' | 'reference' | 'sources' | 'uncovered_regions' | 'warnings'
>;

/** These put in doubt whose variants they are, so the reader of the report must know. */
const IDENTITY_WARNINGS = [
  'sex_mismatch',
  'relationship_mismatch',
  'tumor_normal_mismatch',
  'tumor_normal_swapped',
  'same_reads',
];
/** Such a record holds no variant, or another limitation speaks of it. */
const EXPECTED_GAPS = ['not_requested', 'reference_block', 'spanning_deletion', 'no_copy_number_change'];

/** A reanalysis has the reads of the job that it came from. */
async function readCallingQc({ jobs, blobs }: Services, job: Job): Promise<CallingQc | null> {
  const first = await jobs.find(firstJobId(job));
  const file = first?.files.find(({ kind, name }) => kind === 'qc' && name.endsWith('.json'));
  return file ? readJson<CallingQc>(blobs, file.blobKey) : null;
}

function callingMethod(qc: CallingQc | null): string {
  if (!qc)
    return 'The variants were supplied as a file. Sequencing, alignment and calling were done elsewhere.';
  const programs = new Set(
    qc.programs.map(({ program, version }) => [program, version].filter(Boolean).join(' ')),
  );
  const assay = `${qc.sequencer_type} ${qc.data_type.toUpperCase()} reads`;
  return `Variants were called from ${assay} by the ${qc.pipeline_type.replaceAll('_', ' ')} pipeline, with ${[...programs].join(', ')}.`;
}

function methodsOf({ options }: Job, qc: CallingQc | null, findings: readonly ReportFinding[]): string[] {
  const uses = (type: string): boolean =>
    findings.some(({ classification_type }) => classification_type === type);
  const models = [...new Set(findings.flatMap((finding) => ('model' in finding && finding.model) || []))];
  const usesOwnRule = findings.some(
    (finding) => 'engine' in finding && finding.engine?.rank_method === 'varloom',
  );
  return [
    callingMethod(qc),
    options.snv_annotation &&
      `Small variants were annotated on ${options.assembly} by Varloom, on every transcript of the gene models.`,
    options.enable_pathogenicity_scoring &&
      'Computational predictions were weighed at the strengths that ClinGen calibrated.',
    options.sv_annotation &&
      'Copy-number changes were ranked by the ACMG/ClinGen standard (Riggs et al. 2020).',
    usesOwnRule &&
      "Insertions, inversions and breakends, which that standard leaves out, were ranked by Varloom's own rule, which no truth set has tested.",
    uses('sv') &&
      "A structural variant's class is the reviewer's. The computed rank and its points are given beside it.",
    uses('acmg') &&
      'Germline variants were classified by the ACMG/AMP guidelines (Richards et al. 2015), on the points scale of Tavtigian et al. 2020.',
    uses('amp') && 'Somatic variants were tiered by the AMP/ASCO/CAP guidelines (Li et al. 2017).',
    models.length > 0 &&
      `A language model (${models.join(', ')}) helped to weigh the evidence. Its criteria are marked as its own.`,
    `This report was put together by Varloom ${PACKAGE.version}.`,
  ].filter((sentence) => sentence !== false);
}

function unannotatedRecords(job: Job): number {
  const counts = job.counts as RecordCounts | null;
  return Object.entries({ ...counts?.passed_through_reasons, ...counts?.rejected_reasons })
    .filter(([reason]) => !EXPECTED_GAPS.includes(reason))
    .reduce((sum, [, count]) => sum + count, 0);
}

function limitationsOf(job: Job, reference: Report['reference'], qc: CallingQc | null): string[] {
  const { options } = job;
  const unannotated = unannotatedRecords(job);
  return [
    reference?.synthetic === true &&
      'The reference is the synthetic demo genome. Nothing in this report is real.',
    ...(qc?.warnings ?? [])
      .filter(({ code }) => IDENTITY_WARNINGS.includes(code))
      .map(({ message }) => message),
    'Only variants that a reviewer classified are listed. A report without findings does not exclude a genetic cause.',
    qc === null &&
      'Coverage is unknown, so the lack of a variant at any place is not evidence that there is none.',
    !options.snv_annotation && 'Small variants were not annotated.',
    !options.sv_annotation && 'Structural variants were not assessed.',
    unannotated > 0 &&
      `${plural(unannotated, 'record')} of the file could not be annotated, and so escaped every filter by gene or effect.`,
    reference?.partial === true && 'The reference data covers only part of the genome.',
    reference !== null &&
      reference.not_installed.length > 0 &&
      `These reference layers were not installed: ${reference.not_installed.join(', ')}.`,
  ].filter((sentence) => sentence !== false);
}

export async function reportMethods(
  services: Services,
  job: Job,
  findings: readonly ReportFinding[],
): Promise<Methods> {
  const qc = await readCallingQc(services, job);
  const reference = job.reference as Report['reference'];
  return {
    methods: methodsOf(job, qc, findings),
    limitations: limitationsOf(job, reference, qc),
    reference,
    sources: Object.entries(reference?.layers ?? {}).flatMap(([layer, { sources }]) =>
      sources.map(({ name, release }) => ({ layer, name, release })),
    ),
    uncovered_regions: qc && qc.samples.map(({ label, uncovered }) => ({ sample: label, ...uncovered })),
    warnings: qc?.warnings ?? [],
  };
}
