import { type AcmgClass, isBenignCode, sideOf } from '../codes.js';
import type { AcmgJudgement, Criterion, ExpertVerdict } from '../result.js';
import { classIfEnough, classOfPoints, type MetCriterion, POINT_RANGES, totalPoints } from './points.js';

export type Met = Criterion & MetCriterion;

export function carriesClinvarRecord({ code }: Pick<Criterion, 'code'>): boolean {
  return code === 'PP5' || code === 'BP6';
}

/** A reviewer sets a record aside by striking the criterion that carries it (either, for a VUS). */
export function isSetAside({ classification }: ExpertVerdict, criteria: Criterion[]): boolean {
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
 * The panel has already weighed what the reference data show, so those points are moved into its class's range.
 * What the case, a model or a reviewer adds or takes away counts from there.
 */
export function classFromExpert(verdict: ExpertVerdict, byRules: Met[], final: Met[]): AcmgClass {
  if (final.some(({ code, source }) => code === 'BA1' && source === 'reviewer')) return 'Benign';
  const { min, max } = POINT_RANGES[verdict.classification];
  const known = totalPoints(
    byRules.filter(({ evidence_ids: ids }) => !ids.some((id) => id.startsWith('case:'))),
  );
  const points = Math.min(max, Math.max(min, known)) + totalPoints(final) - known;
  return sideOf(verdict.classification) === 0 ? classIfEnough(points, final) : classOfPoints(points);
}

/**
 * Laboratories agree that it is pathogenic, on case and functional evidence that the rules cannot see, and nothing
 * here speaks against it. A reviewer who has weakened a criterion has judged the evidence, and is not overruled.
 */
export function isAdoptable(
  { reviewed_record: record }: AcmgJudgement,
  byRules: Met[],
  final: Met[],
): boolean {
  return (
    !!record &&
    sideOf(record.classification) > 0 &&
    final.some(({ code, source }) => code === 'PP5' && source === 'rule') &&
    !final.some(({ code }) => isBenignCode(code)) &&
    totalPoints(final) >= totalPoints(byRules)
  );
}

/** `without` is the class with the record left out. */
export function clinvarConflict(
  { reviewed_record: reviewed }: AcmgJudgement,
  expert: ExpertVerdict | null,
  final: Met[],
  { classification, without }: Record<'classification' | 'without', AcmgClass>,
): string | null {
  const reviewedSide = reviewed ? sideOf(reviewed.classification) : 0;
  if (reviewedSide !== 0 && reviewedSide !== sideOf(classification))
    return `ClinVar's well-reviewed record says ${reviewed!.classification}, but the criteria here give ${classification}.`;
  const carrier = final.find(carriesClinvarRecord);
  if (!expert && !carrier) return null;
  const recordSide = expert ? sideOf(expert.classification) : carrier!.code === 'PP5' ? 1 : -1;
  if (sideOf(without) === 0 || sideOf(without) === recordSide) return null;
  const claim = expert?.classification ?? (recordSide > 0 ? 'pathogenic' : 'benign');
  return `ClinVar's record says ${claim}, but the other evidence alone gives ${without}.`;
}
