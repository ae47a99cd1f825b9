import { distinctWarnings, type Warning } from '../../common/warning.js';
import { ACMG_CLASSES, AMP_TIERS } from '../../genomics/classification/codes.js';
import { SECONDARY_FINDINGS_VERSION } from '../../genomics/rows/secondary-findings.js';
import { AccountStore } from '../../storage/accounts/account-store.js';
import { ClassificationStore } from '../../storage/classification/classification-store.js';
import { DraftStore } from '../../storage/reports/draft-store.js';
import { earlierAnalysesOf } from '../../storage/reviews/line-of-jobs.js';
import { ReviewStore } from '../../storage/reviews/review-store.js';
import { SECTIONS, type Verdict } from '../../storage/reviews/verdict.js';
import { VerdictStore } from '../../storage/reviews/verdict-store.js';
import { assemblyOf, type Case, currentJobs, phenotypeTermsOf, probandOf } from '../case.js';
import { checkCase } from '../checks/index.js';
import { understandIndication } from '../indication.js';
import { bundleOfCase } from '../job-table.js';
import type { Lab } from '../lab.js';
import { understandPhenotype } from '../phenotype.js';
import { readPolicy } from '../policy.js';
import { supersessions, verdictsOf } from '../reviews/verdicts.js';
import { laboratoryKnowledge } from '../tumour/knowledge.js';
import { tumourParts } from '../tumour/report.js';
import { findingOf } from './findings.js';
import { indicationFit } from './indication-fit.js';
import { type DraftContext, locate } from './locate.js';
import { reportMethods } from './methods.js';
import { type Placed, placeVerdicts, type Signed } from './placement.js';
import { findingWarnings, obstaclesOf } from './readiness.js';
import type { Draft, Finding, LeftOut, ReportedPerson } from './report.js';
import { reportedCoverage } from './gene-coverage.js';
import { resultOf } from './result.js';

const BY_SEVERITY: readonly string[] = [...ACMG_CLASSES.toReversed(), ...AMP_TIERS];

const DISCLAIMER =
  'Software gathered the evidence and proposed each class, and the reviewers who are named signed it. A class reflects what was known when it was signed, and may change. Read this report together with the clinical findings and the family history.';

function inPrintOrder({ finding: first }: Placed, { finding: second }: Placed): number {
  const rank = ({ section, classification, classification_type }: Finding): number[] => [
    SECTIONS.indexOf(section),
    BY_SEVERITY.indexOf(classification),
    Number(classification_type === 'sv'),
  ];
  const [one, other] = [rank(first), rank(second)];
  const difference = one.map((value, at) => value - other[at]).find((value) => value !== 0);
  return difference ?? first.name.localeCompare(second.name, 'en', { numeric: true });
}

/** A job's report also accounts for what was signed in the earlier analyses of its file. */
async function verdictsToAccountFor(lab: Lab, ofCase: Case): Promise<Verdict[]> {
  const own = await verdictsOf(lab, ofCase);
  if (!ofCase.ofJob) return own;
  const earlier = await earlierAnalysesOf(lab.database, ofCase.jobs[0].job);
  return [...own, ...(await new VerdictStore(lab.database).ofJobs(earlier))];
}

/** Every verdict of the case, each as a finding with its section or the reason why it is left out. */
async function placedVerdicts(lab: Lab, context: DraftContext): Promise<Placed[]> {
  const { ofCase } = context;
  const verdicts = await verdictsToAccountFor(lab, ofCase);
  const replaced = supersessions(verdicts);
  const { markersApproved } = await laboratoryKnowledge(lab, ofCase.accountId);
  const signed: Signed[] = [];
  for (const verdict of verdicts) {
    // A review may have come since the verdict was read.
    const history = (await new ReviewStore(lab.database).history(verdict.id)).slice(0, verdict.revision);
    const located = await locate(lab, context, verdict);
    const finding = findingOf({ ...context, markersApproved }, verdict, history, located);
    const fit = await indicationFit(lab, context, verdict, finding.genes);
    signed.push({ verdict, finding, located, fit, supersededBy: replaced.get(verdict.id) });
  }
  return placeVerdicts(ofCase, signed).sort(inPrintOrder);
}

function peopleOf(ofCase: Case): ReportedPerson[] {
  const proband = probandOf(ofCase);
  if (proband === null) return [];
  const links = currentJobs(ofCase).flatMap(({ samples }) => samples);
  const relationships = new Map<string | null, ReportedPerson['relationship']>([
    [proband.mother, 'mother'],
    [proband.father, 'father'],
    [proband.id, 'proband'],
  ]);
  return [proband, ...ofCase.people.filter((person) => person !== proband)].map(
    ({ id, patient_id, sex, affected }) => ({
      ...{ id, patient_id, sex, affected },
      relationship: relationships.get(id) ?? 'relative',
      samples: [...new Set(links.flatMap(({ person, sample }) => (person === id ? (sample ?? []) : [])))],
    }),
  );
}

function leftOutOf({ finding, omission }: Placed): LeftOut[] {
  const { finding_id, gene, name, classification } = finding;
  return omission ? [{ finding_id, gene, name, classification, ...omission }] : [];
}

async function unsignedWarnings({ database }: Lab, ofCase: Case): Promise<Warning[]> {
  const filter = { caseId: ofCase.id, reviewStatus: 'pending', limit: 0 } as const;
  const { total } = await new ClassificationStore(database).list(ofCase.accountId, filter);
  const message = `Classifications of this case that nobody has signed are not in the report: ${total}.`;
  return total > 0 ? [{ code: 'classifications_unsigned', message, count: total }] : [];
}

/** The report as it would read now. */
export async function draftReport(lab: Lab, ofCase: Case, signal?: AbortSignal): Promise<Draft> {
  const { database } = lab;
  const [bundle, policy, account, checked, conclusion] = await Promise.all([
    bundleOfCase(lab, ofCase),
    readPolicy(database, ofCase.accountId),
    new AccountStore(database).byId(ofCase.accountId),
    checkCase(lab, ofCase, signal),
    new DraftStore(database).conclusion(ofCase.id),
  ]);
  const placed = await placedVerdicts(lab, { ofCase, bundle, checks: checked.checks, signal });
  const findings = placed.flatMap(({ finding, omission }) => (omission ? [] : finding));
  const incomplete = obstaclesOf(ofCase, placed, { policy, conclusion });
  const { hasData, warnings: ofJobs, ...methods } = await reportMethods(lab, ofCase, findings);
  const { warnings: ofTumour, ...tumour } = await tumourParts(lab, { ofCase, bundle, signal }, placed);
  const isSomatic = ofCase.type === 'somatic';
  const isComplete = placed.every(({ question }) => question === null);
  const result = resultOf({ findings, hasData, isSomatic, isComplete });

  const [phenotype_terms, excluded_terms] = [
    phenotypeTermsOf(ofCase),
    probandOf(ofCase)?.excluded_terms ?? [],
  ];
  const [observed, excluded] = [phenotype_terms, excluded_terms].map((terms) =>
    understandPhenotype(bundle, terms),
  );
  const people = peopleOf(ofCase);
  const { indication, indication_genes, tumour_type } = ofCase;
  const asked = await understandIndication(bundle, indication_genes);
  // In a gene with one finding, a gap could hide the second allele.
  const genes = [...asked.genes, ...findings.flatMap(({ gene }) => gene ?? [])];
  const warnings = [
    ...checked.warnings,
    ...ofJobs,
    ...findingWarnings(ofCase, placed),
    ...(await unsignedWarnings(lab, ofCase)),
    ...asked.warnings,
    ...(isSomatic ? ofTumour : observed.warnings),
  ];
  return {
    ...{ case_id: ofCase.id, case_name: ofCase.name, type: ofCase.type, assembly: assemblyOf(ofCase) },
    laboratory: { name: policy.laboratory_name ?? account.name, letterhead: policy.letterhead },
    ...{ patient: people.at(0) ?? null, people, indication, indication_genes, tumour_type },
    panels: ofCase.panels.map(({ name, version }) => ({ name, version })),
    ...{ phenotype_terms, hpo_terms: observed.terms, excluded_terms, excluded_hpo_terms: excluded.terms },
    secondary: { consent: ofCase.secondary_findings, gene_list: SECONDARY_FINDINGS_VERSION },
    result: {
      ...result,
      conclusion: conclusion?.text ?? result.conclusion,
      conclusion_by: conclusion?.author ?? null,
    },
    findings,
    ...tumour,
    left_out: placed.flatMap(leftOutOf),
    failed_checks: checked.warnings,
    incomplete,
    ...methods,
    gene_coverage: await reportedCoverage(lab, ofCase, genes),
    reviewers: [...new Set(findings.flatMap(({ reviewers }) => reviewers.map(({ reviewer }) => reviewer)))],
    disclaimer: DISCLAIMER,
    job_ids: currentJobs(ofCase).map(({ job }) => job.id),
    warnings: distinctWarnings(warnings),
    created_at: new Date().toISOString(),
  };
}
