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
