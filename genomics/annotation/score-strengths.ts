export type ScoreName = 'revel' | 'alphamissense' | 'spliceai';

/** What a score is worth as evidence under the ACMG/AMP rules. */
export interface ScoreEvidence {
  criterion: 'PP3' | 'BP4';
  strength: 'supporting' | 'moderate' | 'strong' | 'very_strong';
}

type Band = readonly [limit: number, strength: ScoreEvidence['strength']];

interface Calibration {
  source: string;
  /** Strongest first: a score at or above the limit. */
  pathogenic: readonly Band[];
  /** Strongest first: a score at or below the limit. */
  benign: readonly Band[];
}

/** ClinGen's calibrations. A three-point interval counts as moderate, since the 2015 rules have no such strength. */
const CALIBRATIONS: Readonly<Record<ScoreName, Calibration>> = {
  revel: {
    source: 'Pejaver et al. 2022',
    pathogenic: [
      [0.932, 'strong'],
      [0.773, 'moderate'],
      [0.644, 'supporting'],
    ],
    benign: [
      [0.003, 'very_strong'],
      [0.016, 'strong'],
      [0.183, 'moderate'],
      [0.29, 'supporting'],
    ],
  },
  alphamissense: {
    source: 'Bergquist et al. 2025',
    pathogenic: [
      [0.99, 'strong'],
      [0.906, 'moderate'],
      [0.792, 'supporting'],
    ],
    benign: [
      [0.099, 'moderate'],
      [0.169, 'supporting'],
    ],
  },
  spliceai: {
    source: 'Walker et al. 2023',
    pathogenic: [[0.2, 'supporting']],
    benign: [[0.1, 'supporting']],
  },
};

/** Null where the score lies between the bands and so is no evidence either way. */
export function scoreEvidence(name: ScoreName, score: number): ScoreEvidence | null {
  const { pathogenic, benign } = CALIBRATIONS[name];
  const damaging = pathogenic.find(([limit]) => score >= limit);
  if (damaging) return { criterion: 'PP3', strength: damaging[1] };
  const tolerated = benign.find(([limit]) => score <= limit);
  return tolerated ? { criterion: 'BP4', strength: tolerated[1] } : null;
}

/** As the expert panels write it: `PP3_Moderate`, `BP4_Supporting`. */
export function evidenceLabel({ criterion, strength }: ScoreEvidence): string {
  return `${criterion}_${strength.replace(/(?:^|_)(.)/g, (_, letter: string) => letter.toUpperCase())}`;
}
