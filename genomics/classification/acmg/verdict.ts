import type { Warning } from '../../../common/warning.js';
import { isBenignCode, sideOf, VUS } from '../codes.js';
import type { AcmgJudgement, AcmgResult, Criterion, ExpertVerdict } from '../result.js';
import { describeCriteria, describeVariant, plural } from '../wording.js';
import {
  carriesClinvarRecord,
  classFromExpert,
  clinvarConflict,
  isAdoptable,
  isSetAside,
  type Met,
} from './clinvar-record.js';
import {
  classByPoints,
  classOfPoints,
  isAtLeastStrong,
  type MetCriterion,
  totalPoints,
  vusLevel,
} from './points.js';
import { classBy2015Table } from './table-2015.js';

type AcmgVerdict = Pick<
  AcmgResult,
  | 'classification'
  | 'class_basis'
  | 'vus_level'
  | 'points'
  | 'classification_2015'
  | 'classification_without_clinvar'
  | 'clinvar_conflict'
  | 'conflicts'
  | 'warnings'
  | 'evidence_summary'
>;

type DrawnClass = Required<Pick<AcmgResult, 'classification' | 'class_basis'>>;

function metCriteria(criteria: Criterion[]): Met[] {
  return criteria.filter((criterion): criterion is Met => criterion.state === 'met');
}

/** A risk allele is never benign, unless a reviewer has found benign evidence of their own. */
function unlessRiskAllele({ risk_allele }: AcmgJudgement, final: Met[], drawn: DrawnClass): DrawnClass {
  const isReviewed = final.some(({ code, source }) => isBenignCode(code) && source === 'reviewer');
  return risk_allele && sideOf(drawn.classification) < 0 && !isReviewed
    ? { classification: VUS, class_basis: 'risk_allele' }
    : drawn;
}

function drawClass(
  judgement: AcmgJudgement,
  expert: ExpertVerdict | null,
  byRules: Met[],
  final: Met[],
): DrawnClass {
  if (expert) return { classification: classFromExpert(expert, byRules, final), class_basis: 'expert_panel' };
  const classification = classByPoints(final);
  return classification === VUS && isAdoptable(judgement, byRules, final)
    ? { classification: 'Likely Pathogenic', class_basis: 'clinvar' }
    : { classification, class_basis: 'criteria' };
}

/** PVS1 is met, or the variant is null and PVS1 could not be judged. */
function mayBeNull(criteria: Criterion[]): boolean {
  const { state, evidence_ids: ids } = criteria.find(({ code }) => code === 'PVS1')!;
  return state !== 'not_met' && ids.includes('consequence');
}

/** These depend on the class, so they replace those of an earlier verdict. */
function withClassWarnings(
  { warnings, risk_allele, condition }: AcmgJudgement,
  drawn: DrawnClass,
  criteria: Criterion[],
): Warning[] {
  const final = metCriteria(criteria);
  const isStrongNull = final.some((criterion) => criterion.code === 'PVS1' && isAtLeastStrong(criterion));
  const isOpenNull =
    drawn.classification === VUS && mayBeNull(criteria) && !final.some(({ code }) => isBenignCode(code));
  const messages = {
    class_rests_on_clinvar:
      drawn.class_basis === 'clinvar' &&
      `The class rests on ClinVar's record, not on the criteria here. Before you sign, read its submitters' evidence${condition ? ` and check that it is for ${condition.name}` : ''}.`,
    probable_pathogenic_null:
      isOpenNull &&
      isStrongNull &&
      'It is a null variant in a gene where loss of function causes disease, and is probably pathogenic. The evidence here is too little to say so.',
    possible_pathogenic_null:
      isOpenNull &&
      !isStrongNull &&
      "It is a null variant, which PVS1 could not count in full. It may be pathogenic, so read PVS1's reason and look for reports of it.",
    risk_allele:
      risk_allele &&
      `${risk_allele.description} The five classes are for Mendelian disease, and do not describe such a risk.`,
  };
  return [
    ...warnings.filter(({ code }) => !(code in messages)),
    ...Object.entries(messages).flatMap(([code, message]) => (message ? { code, message } : [])),
  ];
}

function opposedCriteria(criteria: MetCriterion[]): string | null {
  const strong = criteria.filter(isAtLeastStrong);
  const benign = strong.filter(({ code }) => isBenignCode(code));
  const pathogenic = strong.filter(({ code }) => !isBenignCode(code));
  if (benign.length === 0 || pathogenic.length === 0) return null;
  const codes = (side: MetCriterion[]) => side.map(({ code }) => code).join(', ');
  return `Strong evidence conflicts: ${codes(pathogenic)} against ${codes(benign)}.`;
}

/** BA1 overrules everything, so a null variant beside it is told even where PVS1 is weak or could not be judged. */
function commonNullVariant(criteria: Criterion[]): string | null {
  return criteria.some(({ code, state }) => code === 'BA1' && state === 'met') && mayBeNull(criteria)
    ? 'The evidence conflicts: it is a null variant (PVS1), and yet common (BA1).'
    : null;
}

function explainClass(drawn: DrawnClass, criteria: MetCriterion[], expert: ExpertVerdict | null): string {
  const { classification: name, class_basis: basis } = drawn;
  const points = totalPoints(criteria);
  const total = plural(points, 'point');
  if (basis === 'risk_allele')
    return `${name}, since a risk allele is not benign (the criteria give ${total}).`;
  if (basis === 'clinvar')
    return `${name}, which rests on ClinVar's record from several laboratories (the criteria here give ${total}).`;
  if (expert?.classification === name)
    return `${name}, the verdict of an expert panel in ClinVar (the criteria here give ${total}).`;
  if (expert)
    return `${name}: case evidence or review moved it from an expert panel's ${expert.classification}.`;
  if (criteria.some(({ code }) => code === 'BA1')) return `${name}, since BA1 stands alone.`;
  if (classOfPoints(points) !== name)
    return `${name}: ${total}, but one criterion is not enough to leave VUS.`;
  return `${name}, with ${total}.`;
}

/** What an uncertain answer lacks, of the things that reference data could give. */
function missingData(criteria: Criterion[]): string[] {
  const reasons = criteria
    .filter(({ code, state }) => state === 'not_assessed' && ['PVS1', 'PM2', 'PP3'].includes(code))
    .map(({ code, reason }) => `${code} was not assessed: ${reason}`);
  const notes = criteria
    .filter(
      ({ code, state, evidence_ids: ids }) =>
        state === 'not_met' &&
        (code === 'PM2' || code === 'PP5' || (code === 'BA1' && ids.includes('ba1_exceptions'))),
    )
    .map(({ code, reason }) => `${code} is not met: ${reason}`);
  return [
    ...reasons,
    ...notes,
    'Case evidence (de novo, segregation, functional studies, phase) could settle it.',
  ];
}

/** A conflicting, uncertain or starless record earns no points, but whoever signs a class must know of it. */
function uncountedRecord(criteria: Criterion[]): string[] {
  const carriers = criteria.filter(carriesClinvarRecord);
  const isUncounted = carriers.every(
    ({ state, source, evidence_ids: ids }) => state === 'not_met' && source === 'rule' && ids.length > 0,
  );
  return isUncounted ? [`${carriers[0].reason} It earns no points.`] : [];
}

export function acmgVerdict(
  judgement: AcmgJudgement,
  byRules: Criterion[],
  criteria: Criterion[],
): AcmgVerdict {
  const final = metCriteria(criteria);
  const { expert_verdict: verdict, condition } = judgement;
  const expert = verdict && !isSetAside(verdict, criteria) ? verdict : null;
  const drawn = unlessRiskAllele(judgement, final, drawClass(judgement, expert, metCriteria(byRules), final));
  const { classification } = drawn;
  const points = totalPoints(final);
  const level = classification === VUS ? vusLevel(points) : null;
  const byTable = classBy2015Table(final);
  const others = final.filter((criterion) => !carriesClinvarRecord(criterion));
  const without = unlessRiskAllele(judgement, others, {
    classification: classByPoints(others),
    class_basis: 'criteria',
  }).classification;
  const withClinvar = clinvarConflict(judgement, expert, final, { classification, without });
  const conflicts = [withClinvar, opposedCriteria(final) ?? commonNullVariant(criteria)].filter(
    (conflict) => conflict !== null,
  );
  const summary = [
    `${describeVariant(judgement.variant_info)} is ${explainClass(drawn, final, expert)}`,
    ...(level ? [`Among uncertain variants it ranks ${level}.`] : []),
    ...(judgement.risk_allele ? [judgement.risk_allele.description] : []),
    condition
      ? `Assumed: ${condition.name}, ${condition.inheritance ?? 'inheritance unknown'}.`
      : 'No disease could be assumed from the installed data.',
    ...describeCriteria(final),
    ...conflicts,
    ...(without === classification || withClinvar ? [] : [`Without ClinVar's record it is ${without}.`]),
    ...(byTable === classification ? [] : [`The 2015 table gives ${byTable}.`]),
    ...(classification === VUS ? missingData(criteria) : uncountedRecord(criteria)),
  ];
  return {
    classification,
    class_basis: drawn.class_basis,
    vus_level: level,
    points,
    classification_2015: byTable === classification ? null : byTable,
    classification_without_clinvar: without,
    clinvar_conflict: withClinvar !== null,
    conflicts,
    warnings: withClassWarnings(judgement, drawn, criteria),
    evidence_summary: summary.join(' '),
  };
}
