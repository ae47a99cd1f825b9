import type { CaseFacts, SecondAllele } from '../case-facts.js';
import { type AcmgClass, type Strength, VUS } from '../codes.js';
import type { AcmgEvidence } from '../evidence/types.js';
import { BA1, BS1 } from './frequency-rules.js';

/** The points from which each strength is given, the strongest first. */
export type Scale = [points: number, Strength][];

/** ClinGen's scale for de novo and in-trans observations. */
export const OBSERVATION_SCALE: Scale = [
  [4, 'very_strong'],
  [2, 'strong'],
  [1, 'moderate'],
  [0.5, 'supporting'],
];

/** Biesecker 2024: a point for each meiosis that halves the chance of what was seen. */
export const SEGREGATION_SCALE: Scale = [
  [4, 'strong'],
  [2, 'moderate'],
  [1, 'supporting'],
];

/** ClinGen's points for one proband, by the other allele's phase and class. */
export const PHASE_POINTS: Record<SecondAllele['phase'], Partial<Record<AcmgClass, number>>> = {
  trans: { Pathogenic: 1, 'Likely Pathogenic': 1, [VUS]: 0.25 },
  unknown: { Pathogenic: 0.5, 'Likely Pathogenic': 0.25 },
  cis: {},
};
export const HOMOZYGOUS_POINTS = 0.5;

export function strengthOn(scale: Scale, points: number): Strength | null {
  return scale.find(([least]) => points >= least)?.[1] ?? null;
}

export function leastPointsOf(scale: Scale, strength: Strength): number {
  return scale.find(([, given]) => given === strength)?.[0] ?? 0;
}

/** A proband who was given terms is taken to be affected, unless the case says otherwise. */
export function isProbandAffected({ phenotype }: AcmgEvidence, { people: [proband] }: CaseFacts): boolean {
  return proband.affected ?? phenotype.status !== 'none_given';
}

/** Finding a common allele in a patient says nothing. */
export function isTooCommon(evidence: AcmgEvidence): boolean {
  return BA1(evidence).state === 'met' || BS1(evidence).state === 'met';
}
