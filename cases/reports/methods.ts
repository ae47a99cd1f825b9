import { PACKAGE } from '../../common/package.js';
import type { Warning } from '../../common/warning.js';
import { plural } from '../../genomics/classification/wording.js';
import type { RecordCounts } from '../../genomics/pipeline/types.js';
import type { Job } from '../../storage/jobs/job.js';
import { type CallingQc, readCallingQc } from '../calling-qc.js';
import { type Case, type CaseJob, currentJobs, probandOf } from '../case.js';
import type { Lab } from '../lab.js';
import type { Finding, Methods, SourceRelease } from './report.js';

/** The parts of a job's `reference` that a report quotes. */
interface Reference {
  synthetic: boolean;
  partial: boolean;
  layers: Record<string, { sources: SourceRelease[] }>;
  not_installed: string[];
}

interface Analysis extends CaseJob {
  qc: CallingQc | null;
}

/** These put in doubt whose variants they are or where they lie, so the reader of the report must know. */
const PRINTED_WARNINGS = [
  'tumor_normal_swapped',
  'assembly_unconfirmed',
  'sequencer_mismatch',
  'cram_reference_unverified',
  'other_mitochondrion',
];
/** Such a record holds no variant, or another limitation speaks of it. */
const EXPECTED_GAPS = ['not_requested', 'reference_block', 'spanning_deletion', 'no_copy_number_change'];

const NOT_CALLED =
  'Structural and copy-number variants, such as deletions of whole exons, were not called from the reads.';

const referenceOf = (job: Job): Reference | null => job.reference as Reference | null;

function sentences(...candidates: (string | false | undefined)[]): string[] {
  return [...new Set(candidates.filter((sentence) => typeof sentence === 'string'))];
}

export function annotationSources(job: Job): Methods['sources'] {
  return Object.entries(referenceOf(job)?.layers ?? {}).flatMap(([layer, { sources }]) =>
    sources.map(({ name, release }) => ({ layer, name, release })),
  );
}

function callingMethod({ qc }: Analysis): string {
  if (!qc)
    return 'The variants were supplied as a file. Sequencing, alignment and calling were done elsewhere.';
  const programs = new Set(
    qc.programs.map(({ program, version }) => [program, version].filter(Boolean).join(' ')),
  );
  const assay = `${qc.sequencer_type} ${qc.data_type.toUpperCase()} reads`;
  return `Variants were called from ${assay} by the ${qc.pipeline_type.replaceAll('_', ' ')} pipeline, with ${[...programs].join(', ')}.`;
}

function methodsOf(analyses: readonly Analysis[], findings: readonly Finding[]): string[] {
  const small = findings.filter((finding) => finding.classification_type !== 'sv');
  const structural = findings.filter((finding) => finding.classification_type === 'sv');
  const uses = (type: string): boolean =>
    small.some(({ classification_type }) => classification_type === type);
  const models = [...new Set(small.flatMap(({ model }) => model ?? []))];
  return sentences(
    ...analyses.map(callingMethod),
    ...analyses.flatMap(({ job: { options } }) => [
      options.snv_annotation &&
        `Small variants were annotated on ${options.assembly} by Varloom, on every transcript of the gene models.`,
      options.enable_pathogenicity_scoring &&
        'Computational predictions were weighed at the strengths that ClinGen calibrated.',
      options.sv_annotation &&
        'Copy-number changes were ranked by the ACMG/ClinGen standard (Riggs et al. 2020).',
    ]),
    structural.some(({ engine }) => engine?.rank_method === 'varloom') &&
      "Structural variants that this standard leaves out were ranked by Varloom's own rule, which no truth set has tested.",
    structural.length > 0 &&
      "A structural variant's class is the reviewer's. The computed rank and its points are given beside it.",
    uses('acmg') &&
      'Germline variants were classified by the ACMG/AMP guidelines (Richards et al. 2015), on the points scale of Tavtigian et al. 2020.',
    small.some(({ criteria }) => criteria.some(({ code }) => code === 'PP5' || code === 'BP6')) &&
      "PP5 and BP6 count ClinVar's own class as evidence, at up to strong. The guidelines allow only supporting, and ClinGen advises against using them.",
    uses('amp') && 'Somatic variants were tiered by the AMP/ASCO/CAP guidelines (Li et al. 2017).',
    small.some(({ somatic }) => somatic?.oncogenicity) &&
      'Their oncogenicity was classified by the ClinGen/CGC/VICC procedure (Horak et al. 2022).',
    models.length > 0 &&
      `A language model (${models.join(', ')}) helped to weigh the evidence. Its criteria are marked as its own.`,
    `This report was put together by Varloom ${PACKAGE.version}.`,
  );
}

function unannotatedRecords(job: Job): number {
  const counts = job.counts as RecordCounts | null;
  return Object.entries({ ...counts?.passed_through_reasons, ...counts?.rejected_reasons })
    .filter(([reason]) => !EXPECTED_GAPS.includes(reason))
    .reduce((sum, [, count]) => sum + count, 0);
}

/** They are about the patient's own data: what a relative's file covers does not help. */
function limitationsOf(analyses: readonly Analysis[], findings: readonly Finding[]): string[] {
  const jobs = analyses.map(({ job }) => job);
  const unannotated = jobs.reduce((sum, job) => sum + unannotatedRecords(job), 0);
  const references = jobs.flatMap((job) => referenceOf(job) ?? []);
  const missing = [...new Set(references.flatMap(({ not_installed }) => not_installed))];
  return sentences(
    'Only variants that a reviewer classified are listed. A report without findings does not exclude a genetic cause.',
    ...findings.map(
      ({ name, row_id }) =>
        row_id === null && `${name} was entered by hand, and was not seen in data that were analysed here.`,
    ),
    analyses.some(({ qc }) => qc === null) &&
      'Coverage is unknown, so the lack of a variant at any place is not evidence that there is none.',
    !jobs.some(({ options }) => options.snv_annotation) && 'Small variants were not annotated.',
    !jobs.some(({ options }) => options.sv_annotation) && 'Structural variants were not assessed.',
    ...analyses.flatMap(({ qc }) => (qc === null ? [] : (qc.structural_variants?.limitations ?? NOT_CALLED))),
    unannotated > 0 &&
      `${plural(unannotated, 'record')} of the file could not be annotated, and so escaped every filter by gene or effect.`,
    references.some(({ partial }) => partial) && 'The reference data covers only part of the genome.',
    missing.length > 0 && `These reference layers were not installed: ${missing.join(', ')}.`,
  );
}

function uncoveredOf(analyses: readonly Analysis[]): Methods['uncovered_regions'] {
  if (analyses.every(({ qc }) => qc === null)) return null;
  return analyses.flatMap(({ qc, samples }) =>
    (qc?.samples ?? [])
      .filter(({ label }) => samples.some(({ sample }) => sample === label))
      .map(({ label, uncovered }) => ({ sample: label, ...uncovered })),
  );
}

/** How the case's data came about, and what they cannot show. `hasData` says whether the patient's were annotated. */
export async function reportMethods(
  lab: Lab,
  ofCase: Case,
  findings: readonly Finding[],
): Promise<Methods & { hasData: boolean; warnings: Warning[] }> {
  const analyses = await Promise.all(
    currentJobs(ofCase).map(async (linked) => ({ ...linked, qc: await readCallingQc(lab, linked.job) })),
  );
  const patient = probandOf(ofCase);
  const ofPatient = analyses.filter(
    ({ samples }) => !patient || samples.some(({ person }) => person === patient.id),
  );
  const synthetic = analyses.some(({ job }) => referenceOf(job)?.synthetic);
  const ofReads = analyses.flatMap(({ qc }) => qc?.warnings ?? []);
  const doubts = [...ofReads, ...analyses.flatMap(({ job }) => Object.values(job.warnings).flat())].filter(
    ({ code }) => PRINTED_WARNINGS.includes(code),
  );
  const sources = analyses.flatMap(({ job }) => annotationSources(job));
  return {
    methods: methodsOf(analyses, findings),
    limitations: sentences(
      synthetic && 'The reference is the synthetic demo genome. Nothing in this report is real.',
      ...doubts.map(({ message }) => message),
      ...limitationsOf(ofPatient, findings),
    ),
    sources: [...new Map(sources.map((source) => [JSON.stringify(source), source])).values()],
    uncovered_regions: uncoveredOf(analyses),
    synthetic,
    hasData: ofPatient.some(({ job }) => job.options.snv_annotation || job.options.sv_annotation),
    warnings: [...ofReads, ...doubts],
  };
}
