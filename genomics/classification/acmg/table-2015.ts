import { VUS, isBenignCode } from '../codes.js';
import type { AcmgClass, Strength } from '../codes.js';
import type { MetCriterion } from './points.js';

function tally(criteria: MetCriterion[]): Record<Strength, number> {
  const counts = { supporting: 0, moderate: 0, strong: 0, very_strong: 0, stand_alone: 0 };
  for (const { strength } of criteria) counts[strength]++;
  return counts;
}

function pathogenicRow(criteria: MetCriterion[]): AcmgClass | null {
  const { very_strong: veryStrong, moderate, supporting, ...rest } = tally(criteria);
  // The table has no row for a second very strong criterion, which is at least a strong one.
  const strong = rest.strong + Math.max(0, veryStrong - 1);
  if (veryStrong > 0 && (strong >= 1 || moderate + supporting >= 2)) return 'Pathogenic';
  if (strong >= 2) return 'Pathogenic';
  const threeModerate =
    moderate >= 3 || (moderate === 2 && supporting >= 2) || (moderate === 1 && supporting >= 4);
  if (strong === 1 && threeModerate) return 'Pathogenic';
  if ((veryStrong > 0 || strong === 1) && moderate >= 1) return 'Likely Pathogenic';
  return (strong === 1 && supporting >= 2) || threeModerate ? 'Likely Pathogenic' : null;
}

function benignRow(criteria: MetCriterion[]): AcmgClass | null {
  const counts = tally(criteria);
  const strong = counts.strong + counts.very_strong;
  // The table knows no moderate benign evidence.
  const supporting = counts.supporting + counts.moderate;
  if (counts.stand_alone > 0 || strong >= 2) return 'Benign';
  return strong + supporting >= 2 ? 'Likely Benign' : null;
}

/** Table 5 of Richards 2015, with each criterion at the strength given. */
export function classBy2015Table(criteria: MetCriterion[]): AcmgClass {
  const pathogenic = pathogenicRow(criteria.filter(({ code }) => !isBenignCode(code)));
  const benign = benignRow(criteria.filter(({ code }) => isBenignCode(code)));
  return pathogenic && benign ? VUS : (pathogenic ?? benign ?? VUS);
}
