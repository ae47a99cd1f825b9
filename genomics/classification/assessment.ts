import type { Strength } from './codes.js';
import type { Assessment } from './result.js';

export function met(strength: Strength | null, reason: string, evidenceIds: string[] = []): Assessment {
  return { state: 'met', strength, reason, evidence_ids: evidenceIds };
}

/** The data were there, and the criterion does not hold. */
export function notMet(reason: string, evidenceIds: string[] = []): Assessment {
  return { state: 'not_met', strength: null, reason, evidence_ids: evidenceIds };
}

/** The data that would settle it are missing. */
export function notAssessed(reason: string, evidenceIds: string[] = []): Assessment {
  return { state: 'not_assessed', strength: null, reason, evidence_ids: evidenceIds };
}
