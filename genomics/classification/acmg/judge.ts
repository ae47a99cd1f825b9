import { ACMG_CODES } from '../codes.js';
import type { AcmgEvidence } from '../evidence/types.js';
import type { Criterion } from '../result.js';
import * as RULES from './rules.js';

export function acmgCriteria(evidence: AcmgEvidence): Criterion[] {
  return ACMG_CODES.map((code) => {
    const { state, strength, reason, evidence_ids } = RULES[code](evidence);
    return { code, state, strength, source: 'rule', reason, evidence_ids };
  });
}
