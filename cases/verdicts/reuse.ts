import type { CriterionCode } from '../../genomics/classification/codes.js';
import type { ClassificationResult, ReviewerChange } from '../../genomics/classification/result.js';

/** These rest on one patient's family, phase, health or phenotype. */
const OF_A_PATIENT: CriterionCode[] = ['PS2', 'PM6', 'PM3', 'PP1', 'PP4', 'BS2', 'BS4', 'BP2', 'BP5'];

/** The criteria that a verdict's reviewers set, and that hold for any carrier of the variant. */
export function reusableChanges({ classification_type, criteria }: ClassificationResult): ReviewerChange[] {
  if (classification_type !== 'acmg') return [];
  return criteria
    .filter(({ code, source }) => source === 'reviewer' && !OF_A_PATIENT.includes(code))
    .map(({ code, state, strength, reason }) => ({ code, state, strength, reason }));
}
