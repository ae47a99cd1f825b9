import { ACMG_CLASSES, VUS, isBenignCode } from '../codes.js';
import type { AcmgClass } from '../codes.js';
import type { AcmgJudgement, AcmgResult, Criterion, ExpertVerdict } from '../result.js';
import { describeCriteria, describeVariant, plural } from '../wording.js';
import {
  POINT_RANGES,
  classByPoints,
  classIfEnough,
  classOfPoints,
  isAtLeastStrong,
  totalPoints,
} from './points.js';
import type { MetCriterion } from './points.js';
import { classBy2015Table } from './table-2015.js';

type AcmgVerdict = Pick<
  AcmgResult,
  | 'classification'
  | 'points'
  | 'classification_2015'
  | 'classification_without_clinvar'
  | 'clinvar_conflict'
  | 'conflicts'
  | 'evidence_summary'
>;

function metCriteria(criteria: Criterion[]): (Criterion & MetCriterion)[] {
  return criteria.filter((criterion): criterion is Criterion & MetCriterion => criterion.state === 'met');
}

function carriesClinvarRecord({ code }: Pick<Criterion, 'code'>): boolean {
  return code === 'PP5' || code === 'BP6';
}

/** 1 for pathogenic, -1 for benign, 0 for uncertain. */
export function sideOf(name: AcmgClass): number {
  return Math.sign(ACMG_CLASSES.indexOf(name) - ACMG_CLASSES.indexOf(VUS));
}

/** A reviewer sets a panel's verdict aside by striking the criterion that carries it (either, for a VUS). */
function isSetAside({ classification }: ExpertVerdict, criteria: Criterion[]): boolean {
  const otherSide = ['PP5', null, 'BP6'][sideOf(classification) + 1];
  return criteria.some(
    (criterion) =>
      carriesClinvarRecord(criterion) &&
      criterion.code !== otherSide &&
      criterion.source === 'reviewer' &&
      criterion.state !== 'met',
  );
}

/**
 * The panel has already weighed what the rules see, so the rules' points are moved into its class's range. What
 * a model or a reviewer adds or takes away counts from there.
 */
function classFromExpert(
  verdict: ExpertVerdict,
  byRules: MetCriterion[],
  final: (Criterion & MetCriterion)[],
): AcmgClass {
  if (final.some(({ code, source }) => code === 'BA1' && source === 'reviewer')) return 'Benign';
  const { min, max } = POINT_RANGES[verdict.classification];
  const rulePoints = totalPoints(byRules);
  const points = Math.min(max, Math.max(min, rulePoints)) + totalPoints(final) - rulePoints;
  return verdict.classification === VUS ? classIfEnough(points, final) : classOfPoints(points);
}

function clinvarConflict(
  expert: ExpertVerdict | null,
  criteria: MetCriterion[],
  without: AcmgClass,
): string | null {
  const record = criteria.find(carriesClinvarRecord);
  if (!expert && !record) return null;
  const recordSide = expert ? sideOf(expert.classification) : record!.code === 'PP5' ? 1 : -1;
  if (sideOf(without) === 0 || sideOf(without) === recordSide) return null;
  const claim = expert?.classification ?? (recordSide > 0 ? 'pathogenic' : 'benign');
  return `ClinVar's record says ${claim}, but the other evidence alone gives ${without}.`;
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
  const [common, loss] = ['BA1', 'PVS1'].map((code) => criteria.find((each) => each.code === code)!);
  const isNull = loss.state !== 'not_met' && loss.evidence_ids.includes('consequence');
  return common.state === 'met' && isNull
    ? 'The evidence conflicts: it is a null variant (PVS1), and yet common (BA1).'
    : null;
}

function explainClass(name: AcmgClass, criteria: MetCriterion[], expert: ExpertVerdict | null): string {
  const points = totalPoints(criteria);
  const total = plural(points, 'point');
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
  const classification = expert ? classFromExpert(expert, metCriteria(byRules), final) : classByPoints(final);
  const byTable = classBy2015Table(final);
  const without = classByPoints(final.filter((criterion) => !carriesClinvarRecord(criterion)));
  const withClinvar = clinvarConflict(expert, final, without);
  const conflicts = [withClinvar, opposedCriteria(final) ?? commonNullVariant(criteria)].filter(
    (conflict) => conflict !== null,
  );
  const summary = [
    `${describeVariant(judgement.variant_info)} is ${explainClass(classification, final, expert)}`,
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
    points: totalPoints(final),
    classification_2015: byTable === classification ? null : byTable,
    classification_without_clinvar: without,
    clinvar_conflict: withClinvar !== null,
    conflicts,
    evidence_summary: summary.join(' '),
  };
}
