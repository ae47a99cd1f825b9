import type { NamedTerm } from '../../../genomics/phenotype/ontology.js';
import type { Section } from '../../../storage/reviews/verdict.js';
import type { IssuedReport, Outcome, ReportContent, ReportedPerson } from '../report.js';
import { capitalised, count, dayOf } from '../wording.js';
import {
  type Block,
  facts,
  type Layout,
  type LayoutSection,
  list,
  notice,
  paragraph,
  section,
  table,
  type Tone,
} from './blocks.js';
import { findingBlock, findingsTable } from './finding.js';
import { geneCoverage } from './gene-coverage.js';
import { burdenSection, isTiered, therapySection, tiersTable, tumourTypeName } from './tumour.js';

/** A draft has none of the fields that issuing adds. */
export type Printable = ReportContent & Partial<IssuedReport>;

const REGIONS_PRINTED = 25;

const TONES: Record<Outcome, Tone> = {
  positive: 'significant',
  inconclusive: 'uncertain',
  incomplete: 'uncertain',
  no_result: 'uncertain',
  negative: 'neutral',
};

function nameOf(person: ReportedPerson | null): string {
  return person?.patient_id ?? person?.id ?? 'not identified';
}

/** Each as it was given, with the name of a term that was given by its id. */
function termsOf(given: string[], understood: NamedTerm[]): string {
  const name = (text: string): string | undefined => understood.find(({ id }) => id === text)?.name;
  return given.map((text) => (name(text) ? `${name(text)} (${text})` : text)).join('; ');
}

function opening(report: Printable): LayoutSection[] {
  const { patient, result, version, reason, changes = [], issued_at } = report;
  const messages = (warnings: { message: string }[]): string[] => warnings.map(({ message }) => message);
  const isAmendment = version !== undefined && version > 1;
  return section(
    null,
    facts({
      Patient: [nameOf(patient), patient?.sex].filter(Boolean).join(', '),
      Case: report.case_name,
      Indication: report.indication,
      'Tumour type': report.tumour_type_match ? tumourTypeName(report.tumour_type_match) : report.tumour_type,
      Phenotype: report.type === 'germline' && termsOf(report.phenotype_terms, report.hpo_terms),
      Issued: issued_at && `${dayOf(issued_at)} by ${report.issued_by}`,
    }),
    notice('uncertain', 'Synthetic data', report.synthetic ? ['Nothing in this report is real.'] : []),
    notice(TONES[result.outcome], result.headline, [result.conclusion]),
    notice('uncertain', 'Still to be settled', messages(report.incomplete)),
    notice('uncertain', 'Checks of the data that failed', messages(report.failed_checks)),
    isAmendment
      ? notice('uncertain', `Amended report: this replaces version ${version - 1}`, [
          ...(reason ? [`Reason: ${reason}`] : []),
          ...(changes.length > 0 ? changes : ['The findings and the text are unchanged.']),
        ])
      : [],
    tiersTable(report.findings.filter(isTiered)),
    findingsTable(report.findings.filter((finding) => !isTiered(finding))),
  );
}

function findingsIn(report: Printable, wanted: Section): Block[] {
  return report.findings
    .filter(({ section }) => section === wanted)
    .map((finding) => findingBlock(finding, report));
}

/** A tumour's report keeps what the patient was born with apart. */
function primaryFindings(report: Printable): LayoutSection[] {
  if (report.type === 'germline') return section('Findings', findingsIn(report, 'primary'));
  const where = (isGermline: boolean): Block[] =>
    findingsIn(
      { ...report, findings: report.findings.filter(({ origin }) => (origin === 'germline') === isGermline) },
      'primary',
    );
  return [...section('Findings in the tumour', where(false)), ...section('Germline findings', where(true))];
}

function secondaryFindings(report: Printable): LayoutSection[] {
  const { consent, gene_list } = report.secondary;
  const found = findingsIn(report, 'secondary');
  if (consent === null) return [];
  const statement = consent
    ? `The patient chose to be told of findings that are unrelated to the reason for testing (${gene_list}).${found.length > 0 ? '' : ' None is reported.'}`
    : 'The patient declined findings that are unrelated to the reason for testing, so none is reported.';
  return section('Secondary findings', paragraph(statement), found);
}

function request(report: Printable): LayoutSection[] {
  return section(
    'People and samples',
    table(report.people, {
      Person: [26, nameOf],
      Relationship: [16, ({ relationship }) => capitalised(relationship)],
      Sex: [14, ({ sex }) => capitalised(sex ?? 'unknown')],
      Affected: [14, ({ affected }) => (affected === null ? 'Unknown' : affected ? 'Yes' : 'No')],
      Samples: [30, ({ samples }) => samples.join(', ') || 'None named'],
    }),
    facts({
      'Secondary findings':
        report.secondary.consent === null && "Not reported, since the patient's choice is not recorded",
      'Gene panels': report.panels
        .map(({ name, version }) => (version ? `${name} (${version})` : name))
        .join('; '),
      'Genes asked about': report.indication_genes.join(', '),
      'Features ruled out': termsOf(report.excluded_terms, report.excluded_hpo_terms),
    }),
  );
}

function coverage({ uncovered_regions }: Printable): LayoutSection[] {
  const blocks = (uncovered_regions ?? []).flatMap(
    ({ sample, below_depth, bases, region_count, regions }) => [
      paragraph(
        `${sample}: ${count(bases)} bases in ${count(region_count)} regions have fewer than ${below_depth} reads.` +
          (region_count > REGIONS_PRINTED ? ` These are the first ${REGIONS_PRINTED}.` : ''),
      ),
      paragraph(
        regions
          .slice(0, REGIONS_PRINTED)
          .map(({ chrom, start, end }) => `${chrom}:${start}-${end}`)
          .join(', '),
        true,
      ),
    ],
  );
  return section('Regions that were not covered', ...blocks);
}

function referenceData({ sources }: Printable): LayoutSection[] {
  // A file is named only where it states no release. The report's JSON has every file.
  const named = [...new Set(sources.map(({ layer }) => layer))].sort().map((layer) => {
    const own = sources.filter((source) => source.layer === layer);
    return `${layer.replaceAll('_', ' ')} (${[...new Set(own.map(({ name, release }) => release ?? name))].join(', ')})`;
  });
  return section('Reference data of the annotation', paragraph(named.join('; '), true));
}

function signatures({ reviewers, issued_by, issued_at, disclaimer }: Printable): LayoutSection[] {
  return section(
    'Signatures',
    facts({
      'Reviewed by': reviewers.join(', '),
      'Issued by': issued_at
        ? `${issued_by}, signed electronically on ${issued_at.slice(0, 'yyyy-mm-ddThh:mm'.length).replace('T', ' at ')} UTC`
        : 'Not issued',
    }),
    paragraph(disclaimer, true),
  );
}

/** In the order of the pages. A section with nothing to say is left out. */
const SECTIONS: ((report: Printable) => LayoutSection[])[] = [
  opening,
  therapySection,
  burdenSection,
  primaryFindings,
  secondaryFindings,
  (report) => section('Carrier findings', findingsIn(report, 'carrier')),
  request,
  ({ methods }) => section('Methods', list(methods)),
  ({ limitations }) => section('Limitations', list(limitations)),
  geneCoverage,
  coverage,
  referenceData,
  signatures,
];

/** What the report prints, and nothing of what it leaves out. */
export function layoutOf(report: Printable): Layout {
  const { laboratory, patient, number, version } = report;
  return {
    title: report.type === 'somatic' ? 'Tumour genetic test report' : 'Genetic test report',
    laboratory: laboratory.name,
    letterhead: laboratory.letterhead,
    patient: `Patient ${nameOf(patient)}${patient?.patient_id ? '' : `, case ${report.case_name}`}`,
    reference: number ? `Report ${number}, version ${version}` : 'Draft, not issued',
    sections: SECTIONS.flatMap((sectionOf) => sectionOf(report)),
  };
}
