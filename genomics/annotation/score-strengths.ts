import { calibratedEvidence, type ScoreEvidence } from './score.js';
import { SCORES } from './scores.js';

export type ScoreName = keyof typeof SCORES;

/** Null where the score lies between the bands and so is no evidence either way. */
export function scoreEvidence(name: ScoreName, score: number): ScoreEvidence | null {
  return calibratedEvidence(SCORES[name].calibration, score);
}
