import { ACMG_CLASSES, VUS, isBenignCode } from '../codes.js';
import type { AcmgClass, CriterionCode, Strength, VusLevel } from '../codes.js';

export interface MetCriterion {
  code: CriterionCode;
  strength: Strength;
}

/** Tavtigian 2020. BA1 needs no points; these are what it takes away when a reviewer weighs it against a panel. */
const POINTS: Record<Strength, number> = {
  supporting: 1,
  moderate: 2,
  strong: 4,
  very_strong: 8,
  stand_alone: 8,
};

export const POINT_RANGES: Record<AcmgClass, { min: number; max: number }> = {
  Benign: { min: -Infinity, max: -7 },
  'Likely Benign': { min: -6, max: -1 },
  [VUS]: { min: 0, max: 5 },
  'Likely Pathogenic': { min: 6, max: 9 },
  Pathogenic: { min: 10, max: Infinity },
};

/** Pairs that rest on the same observation. Together they count as the stronger one, or `atMost` if that is more. */
const OVERLAPS: { codes: CriterionCode[]; atMost: number }[] = [
  { codes: ['PM1', 'PP3'], atMost: POINTS.strong },
  { codes: ['PS2', 'PM6'], atMost: 0 },
];

export function totalPoints(criteria: MetCriterion[]): number {
  let total = 0;
  for (const { code, strength } of criteria)
    total += isBenignCode(code) ? -POINTS[strength] : POINTS[strength];
  for (const { codes, atMost } of OVERLAPS) {
    const pair = criteria.filter(({ code }) => codes.includes(code)).map(({ strength }) => POINTS[strength]);
    if (pair.length === 2) total -= Math.max(0, pair[0] + pair[1] - Math.max(atMost, ...pair));
  }
  return total;
}

export function classOfPoints(points: number): AcmgClass {
  return ACMG_CLASSES.find((name) => points <= POINT_RANGES[name].max)!;
}

/** The thirds of the uncertain range, which ClinVar calls VUS-high, VUS-mid and VUS-low. */
export function vusLevel(points: number): VusLevel {
  return points >= 4 ? 'high' : points >= 2 ? 'mid' : 'low';
}

export function isAtLeastStrong({ strength }: MetCriterion): boolean {
  return POINTS[strength] >= POINTS.strong;
}

/** The class of `points`, held at VUS unless two criteria agree with it, or one benign one is strong. */
export function classIfEnough(points: number, criteria: MetCriterion[]): AcmgClass {
  const benign = criteria.filter(({ code }) => isBenignCode(code));
  const isEnough =
    points < 0 ? benign.length >= 2 || benign.some(isAtLeastStrong) : criteria.length - benign.length >= 2;
  return isEnough ? classOfPoints(points) : VUS;
}

/** BA1 stands alone. */
export function classByPoints(criteria: MetCriterion[]): AcmgClass {
  return criteria.some(({ code }) => code === 'BA1')
    ? 'Benign'
    : classIfEnough(totalPoints(criteria), criteria);
}
