import type { CaseFacts } from '../case-facts.js';
import type { Strength } from '../codes.js';
import type { AcmgEvidence } from '../evidence/types.js';
import { BA1, BS1 } from './frequency-rules.js';

/** ClinGen's scale for de novo and in-trans observations. */
const STRENGTH_FROM: [points: number, Strength][] = [
  [4, 'very_strong'],
  [2, 'strong'],
  [1, 'moderate'],
  [0.5, 'supporting'],
];

export function strengthOfObservation(points: number): Strength | null {
  return STRENGTH_FROM.find(([least]) => points >= least)?.[1] ?? null;
}

/** A proband who was given terms is taken to be affected, unless the case says otherwise. */
export function isProbandAffected({ phenotype }: AcmgEvidence, { people: [proband] }: CaseFacts): boolean {
  return proband.affected ?? phenotype.status !== 'none_given';
}

/** Finding a common allele in a patient says nothing. */
export function isTooCommon(evidence: AcmgEvidence): boolean {
  return BA1(evidence).state === 'met' || BS1(evidence).state === 'met';
}
