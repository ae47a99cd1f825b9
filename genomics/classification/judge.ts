import { expertVerdict, reviewedRecord } from './acmg/clinvar-rules.js';
import { limitWarnings } from './acmg/frequency-rules.js';
import { acmgCriteria } from './acmg/judge.js';
import { judgeAlteration } from './amp/alteration.js';
import { ampCriteria, somaticItems } from './amp/judge.js';
import type { AlterationEvidence, AmpEvidence } from './amp/types.js';
import { evidenceItems } from './evidence/items.js';
import type { AcmgEvidence } from './evidence/types.js';
import { oncogenicityCriteria } from './oncogenicity/criteria.js';
import { type Judgement, RESULT_FORMAT_VERSION } from './result.js';

/** Everything that the rules may look at, as plain JSON. */
export type Evidence = AcmgEvidence | AmpEvidence | AlterationEvidence;

/** Judges every criterion that data can settle. A pure function of the evidence. */
export function judge(evidence: Evidence): Judgement {
  if (evidence.type === 'alteration') return judgeAlteration(evidence);
  const common = {
    format_version: RESULT_FORMAT_VERSION,
    variant_info: evidence.variant,
    warnings: evidence.warnings,
    reference: evidence.reference,
  };
  if (evidence.type === 'amp') {
    const { tumourType, findings } = evidence;
    return {
      classification_type: 'amp',
      ...common,
      evidence: [...evidenceItems(evidence.molecular), ...somaticItems(evidence)],
      condition: tumourType.condition,
      tumour_type: tumourType.entered,
      partial_profiles: evidence.partialProfiles,
      oncogenicity: { criteria: oncogenicityCriteria(evidence) },
      criteria: ampCriteria(evidence),
      findings,
    };
  }
  return {
    classification_type: 'acmg',
    ...common,
    warnings: [...evidence.warnings, ...limitWarnings(evidence)],
    evidence: evidenceItems(evidence),
    condition: evidence.disease.condition,
    conditions: evidence.disease.options,
    risk_allele: evidence.riskAllele,
    criteria: acmgCriteria(evidence),
    expert_verdict: expertVerdict(evidence),
    reviewed_record: reviewedRecord(evidence),
  };
}
