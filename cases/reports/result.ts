import { VUS } from '../../genomics/classification/codes.js';
import { affectsEveryCopy, partnersOf, phaseOf } from './copies.js';
import { type Finding, isPathogenic, type Outcome, type ReportResult } from './report.js';
import { classInWords, inWords } from './wording.js';

type Result = Omit<ReportResult, 'conclusion_by'>;

export interface ResultFacts {
  findings: readonly Finding[];
  isSomatic: boolean;
  hasData: boolean;
  isComplete: boolean;
}

const isActionable = ({ classification }: Finding): boolean => ['Tier I', 'Tier II'].includes(classification);
const isUncertain = ({ classification }: Finding): boolean => [VUS, 'Tier III'].includes(classification);

function isRecessive({ condition }: Finding): boolean {
  const mode = condition?.inheritance ?? '';
  return /recessive/i.test(mode) && !/dominant/i.test(mode);
}

/** One working copy is enough to spare a patient a recessive disease. */
function isLoneAllele(finding: Finding, all: readonly Finding[]): boolean {
  return isRecessive(finding) && affectsEveryCopy(finding, finding.gene!, all) !== true;
}

/** Whether it answers the question that was asked. */
export function isDiagnostic(finding: Finding, all: readonly Finding[]): boolean {
  return isActionable(finding) || (isPathogenic(finding) && !isLoneAllele(finding, all));
}

function genesOf(findings: readonly Finding[]): string {
  return inWords([...new Set(findings.map(({ gene, genes, name }) => (genes.length === 1 ? gene! : name)))]);
}

function sentenceOn(finding: Finding): string {
  const { name, zygosity, classification, condition } = finding;
  const about = condition && finding.classification_type !== 'amp' ? ` for ${condition.name}` : '';
  return `${name}${zygosity ? ` (${zygosity})` : ''} is ${classInWords(classification)}${about}.`;
}

/** What the family and the reads say of whether both copies of a recessive gene are affected. */
function sentenceOnCopies(finding: Finding, all: readonly Finding[]): string | null {
  if (!isRecessive(finding) || !isPathogenic(finding)) return null;
  const gene = finding.gene!;
  if (isLoneAllele(finding, all))
    return `The condition is recessive, and no pathogenic variant is known on the other copy of ${gene}, so this alone is not a diagnosis.`;
  const phases = partnersOf(finding, gene, all).map((partner) => phaseOf(finding, partner));
  if (phases.length === 0 || finding.zygosity !== 'heterozygous') return null;
  return phases.includes('trans')
    ? `The variants in ${gene} lie on different copies of the gene (in trans).`
    : `Whether the variants in ${gene} lie on different copies is not known, and the diagnosis depends on it.`;
}

function headlineOf(primary: readonly Finding[], facts: ResultFacts): [Outcome, string] {
  const { findings, isSomatic, hasData } = facts;
  const significant = primary.filter((finding) => isDiagnostic(finding, findings));
  const kind = isSomatic ? 'a clinically significant variant' : 'a disease-causing variant';
  if (significant.length > 0) return ['positive', `Positive: ${kind} was found in ${genesOf(significant)}`];
  const unsettled = primary.filter((finding) => isPathogenic(finding) || isUncertain(finding));
  if (unsettled.length > 0)
    return ['inconclusive', `Inconclusive: a finding in ${genesOf(unsettled)} does not settle the question`];
  if (!hasData) return ['no_result', "No result: the patient's variants were not analysed"];
  const sought = isSomatic ? 'clinically significant variant' : 'variant that explains the indication';
  return ['negative', `Negative: no ${sought} was found`];
}

/** The answer to the referrer's question, as it reads until a reviewer writes the conclusion. */
export function resultOf(facts: ResultFacts): Result {
  if (!facts.isComplete) {
    const conclusion = 'It must not be read as a negative result, and cannot be issued yet.';
    return { outcome: 'incomplete', headline: 'This report is incomplete', conclusion };
  }
  const { findings } = facts;
  const inSection = (wanted: Finding['section']): Finding[] =>
    findings.filter(({ section }) => section === wanted);
  const [primary, secondary, carrier] = [inSection('primary'), inSection('secondary'), inSection('carrier')];
  const [outcome, headline] = headlineOf(primary, facts);
  const sentences = [
    ...primary.map(sentenceOn),
    ...new Set(primary.map((finding) => sentenceOnCopies(finding, findings))),
    outcome === 'negative' && 'This does not exclude a genetic cause: see the limitations.',
    outcome === 'no_result' && 'The case has no annotated variant data of the patient.',
    secondary.length > 0 && `There is also a secondary finding in ${genesOf(secondary)}.`,
    carrier.length > 0 && `The patient is a carrier for ${genesOf(carrier)}.`,
  ];
  return { outcome, headline, conclusion: sentences.filter(Boolean).join(' ') };
}
