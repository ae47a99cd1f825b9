import { invalidField } from '../../common/problem.js';
import type { Bundle } from '../reference/bundle.js';
import { combine } from './combine.js';
import { gatherEvidence, type GatherOptions } from './gather.js';
import { judge } from './judge.js';
import type { ClassificationRequest } from './request.js';
import type { ClassificationResult } from './result.js';

/** The rules' answer, with no model and no reviewer. */
export function classifyVariant(
  bundle: Bundle,
  request: ClassificationRequest,
  options: GatherOptions = {},
): ClassificationResult {
  return combine(judge(gatherEvidence(bundle, request, options)));
}

/**
 * An earlier result judged again, as for another condition. What a model or a reviewer added is kept, without any
 * citation of evidence that no longer applies.
 */
export function reclassify<Result extends ClassificationResult>(
  bundle: Bundle,
  request: ClassificationRequest,
  earlier: Result,
  options: GatherOptions = {},
): Result {
  if (earlier.classification_type !== 'acmg')
    throw invalidField('condition', 'only an acmg classification has a disease to choose');
  const judgement = judge(gatherEvidence(bundle, request, options));
  const ids = new Set(judgement.evidence.map(({ id }) => id));
  const changes = earlier.amendments.changes.map((change) => ({
    ...change,
    evidence_ids: change.evidence_ids?.filter((id) => ids.has(id)),
  }));
  const warnings = [
    ...judgement.warnings,
    ...earlier.warnings.filter(({ code }) => code.startsWith('model_')),
  ];
  return combine({ ...earlier, ...judgement, warnings }, { changes }) as Result;
}
