import { isDeepStrictEqual } from 'node:util';
import type { Draft, Finding, ReportContent } from './report.js';
import { codeWithStrength, ORIGIN_NAMES } from './wording.js';

type Aspects<Of> = Record<string, (of: Of) => unknown>;

const codesOf = (finding: Finding): string | null =>
  finding.classification_type === 'sv' ? null : finding.criteria.map(codeWithStrength).join(', ');

/** An amendment gives the old and the new value of these, and says of the others only that they changed. */
const QUOTED: Aspects<Finding> = {
  class: ({ classification }) => classification,
  section: ({ section }) => section,
  condition: ({ condition }) => condition?.name,
  zygosity: ({ zygosity }) => zygosity,
  inheritance: ({ inheritance }) => inheritance && ORIGIN_NAMES[inheritance.kind],
  criteria: codesOf,
  oncogenicity: (finding) => 'somatic' in finding && finding.somatic?.oncogenicity?.classification,
};

const OF_FINDING: Aspects<Finding> = {
  'the interpretation': ({ interpretation }) => interpretation,
  'the reviews': ({ reviewers }) => reviewers,
  'the notes': (finding) => 'somatic' in finding && finding.somatic?.notes,
  'the calls': ({ genotypes }) => genotypes,
  'the sources': ({ sources }) => sources,
};

const OF_REPORT: Aspects<ReportContent> = {
  'The conclusion': ({ result }) => result.conclusion,
  'The details of the patient or the family': ({ case_name, people }) => [case_name, people],
  'The indication': (report) => [
    report.indication,
    report.indication_genes,
    report.panels,
    report.tumour_type,
  ],
  'The phenotype': ({ phenotype_terms, excluded_terms }) => [phenotype_terms, excluded_terms],
  "The patient's choice on secondary findings": ({ secondary }) => secondary,
  'The therapy table': ({ therapies }) => therapies,
  'The mutational burden': ({ mutational_burden }) => mutational_burden,
  'The checks of the data': ({ failed_checks }) => failed_checks,
  'The methods or limitations': (report) => [report.methods, report.limitations, report.uncovered_regions],
  'The reference data': ({ sources }) => sources,
  'The letterhead': ({ laboratory }) => laboratory,
};

function differing<Of>(
  aspects: Aspects<Of>,
  before: Of,
  after: Of,
): [name: string, was: unknown, is: unknown][] {
  return Object.entries(aspects)
    .map(([name, read]): [string, unknown, unknown] => [name, read(before), read(after)])
    .filter(([, was, is]) => !isDeepStrictEqual(was, is));
}

function changesOfFinding(before: Finding, after: Finding): string[] {
  return [
    ...differing(QUOTED, before, after).map(
      ([aspect, was, is]) => `${after.name}: the ${aspect} changed from ${was || 'none'} to ${is || 'none'}.`,
    ),
    ...differing(OF_FINDING, before, after).map(([aspect]) => `${after.name}: ${aspect} changed.`),
  ];
}

function removal({ finding_id, name, classification }: Finding, { left_out }: Draft): string {
  const omission = left_out.find((entry) => entry.finding_id === finding_id);
  // A patient who has since declined is not told again.
  if (omission?.code === 'no_consent') return "A finding was removed, since it needs the patient's consent.";
  return `${name} (${classification}) was removed. ${omission?.reason ?? 'It is no longer part of the case.'}`;
}

/** How a draft differs from the report that it would amend, in sentences for the reader of both. */
export function changesSince(issued: ReportContent, draft: Draft): string[] {
  // Compared as it would be stored.
  const now: Draft = JSON.parse(JSON.stringify(draft));
  const unmatched = new Set(issued.findings);
  const earlierOf = (finding: Finding): Finding | undefined =>
    [...unmatched].find(({ finding_id }) => finding_id === finding.finding_id) ??
    [...unmatched].find(
      ({ name, finding_id }) =>
        name === finding.name && !now.findings.some((kept) => kept.finding_id === finding_id),
    );
  const ofFindings = now.findings.flatMap((finding) => {
    const earlier = earlierOf(finding);
    if (!earlier) return `${finding.name} (${finding.classification}) was added.`;
    unmatched.delete(earlier);
    return changesOfFinding(earlier, finding);
  });
  const [was, is] = [issued, now].map(({ result }) => result.outcome.replace('_', ' '));
  return [
    ...(was === is ? [] : [`The result changed from ${was} to ${is}.`]),
    ...ofFindings,
    ...[...unmatched].map((finding) => removal(finding, now)),
    ...differing<ReportContent>(OF_REPORT, issued, now).map(([aspect]) => `${aspect} changed.`),
  ];
}
