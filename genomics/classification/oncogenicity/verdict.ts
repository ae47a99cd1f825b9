import { notMet } from '../assessment.js';
import { type CriterionCode, ONCOGENICITY_CLASSES, type OncogenicityClass, type Strength } from '../codes.js';
import type { Criterion, Oncogenicity } from '../result.js';

const POINTS: Record<Strength, number> = {
  supporting: 1,
  moderate: 2,
  strong: 4,
  very_strong: 8,
  stand_alone: 8,
};

/** The most points that each class has, in the order of `ONCOGENICITY_CLASSES`. */
const HIGHEST_POINTS = [-7, -1, 5, 9, Infinity];

/** A criterion, and those beside which it is not counted, since they rest on the same observation. In order of precedence. */
const EXCLUSIONS: [CriterionCode, CriterionCode[]][] = [
  ['OS1', ['OS2', 'OS3']],
  ['OM1', ['OS1', 'OS3']],
  ['OM2', ['OVS1']],
  ['OM4', ['OS1', 'OS3', 'OM1']],
  ['OM3', ['OM1', 'OM4']],
  ['SBS1', ['SBVS1']],
  ['SBP1', ['SBP2']],
];

export function isOncogenic(classification: OncogenicityClass): boolean {
  return classification === 'Oncogenic' || classification === 'Likely Oncogenic';
}

/** What a reviewer has set stays as it is. */
function withExclusions(given: Criterion[]): Criterion[] {
  const criteria = [...given];
  for (const [code, others] of EXCLUSIONS) {
    const index = criteria.findIndex(
      (each) => each.code === code && each.state === 'met' && each.source === 'rule',
    );
    const other = criteria.find((each) => others.includes(each.code) && each.state === 'met');
    if (index < 0 || !other) continue;
    const { code: _, source, ...byRules } = criteria[index];
    const assessment = notMet(
      `${byRules.reason} It is not counted beside ${other.code}.`,
      byRules.evidence_ids,
    );
    criteria[index] = { code, ...assessment, source, rule_assessment: byRules };
  }
  return criteria;
}

/** Adds up the criteria as the ClinGen/CGC/VICC procedure does (Horak et al. 2022). */
export function oncogenicityVerdict(assessed: Criterion[]): Oncogenicity {
  const criteria = withExclusions(assessed);
  const points = criteria
    .filter(({ state }) => state === 'met')
    .reduce((sum, { code, strength }) => sum + (code.startsWith('SB') ? -1 : 1) * POINTS[strength!], 0);
  return {
    classification: ONCOGENICITY_CLASSES[HIGHEST_POINTS.findIndex((most) => points <= most)],
    points,
    criteria,
  };
}
