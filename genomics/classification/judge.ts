import { expertVerdict } from './acmg/clinvar-rules.js';
import { acmgCriteria } from './acmg/judge.js';
import { ampCriteria } from './amp/judge.js';
import { evidenceItems } from './evidence/items.js';
import type { Evidence } from './evidence/types.js';
import { type Judgement, RESULT_FORMAT_VERSION } from './result.js';

/** Judges every criterion that data can settle. A pure function of the evidence. */
export function judge(evidence: Evidence): Judgement {
  const common = {
    format_version: RESULT_FORMAT_VERSION,
    variant_info: evidence.variant,
    evidence: evidenceItems(evidence),
    warnings: evidence.warnings,
    reference: evidence.reference,
  };
  if (evidence.type === 'amp') {
    const { tumourType, findings } = evidence;
    return {
      classification_type: 'amp',
      ...common,
      condition: tumourType.condition,
      criteria: ampCriteria(evidence),
      findings,
    };
  }
  return {
    classification_type: 'acmg',
    ...common,
    condition: evidence.condition,
    criteria: acmgCriteria(evidence),
    expert_verdict: expertVerdict(evidence),
  };
}
