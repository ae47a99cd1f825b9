import { Problem } from '../../common/problem.js';
import { combine } from '../../genomics/classification/combine.js';
import type { AdvisedResult } from '../../genomics/classification/model/types.js';
import type { ReviewerChange } from '../../genomics/classification/result.js';
import { type CompletedClassification, isCompleted } from '../../storage/classification/classification.js';
import { ClassificationStore } from '../../storage/classification/classification-store.js';
import { inTransaction, type Queryable } from '../../storage/database.js';
import { ReviewStore } from '../../storage/reviews/review-store.js';
import type { ClassifiedSubject } from '../../storage/reviews/verdict.js';
import type { Lab } from '../lab.js';
import { alleleOfResult } from './classified-allele.js';
import { conditionChange, type ConditionChoice } from './classify-in-case.js';
import type { ReviewRequest } from './review-request.js';
import { sign, type Signature } from './sign.js';

const STATUS_AFTER = { approve: 'approved', override: 'overridden', withdraw: 'withdrawn' } as const;

/** The result as it would stand. Once criteria change, the summary is the rules' alone: the model did not see them. */
function withChanges(result: AdvisedResult, changes: ReviewerChange[]): AdvisedResult {
  return changes.length === 0
    ? result
    : combine(result, { changes: [...result.amendments.changes, ...changes] });
}

async function requireResult(
  database: Queryable,
  id: string,
  lock: boolean,
): Promise<CompletedClassification> {
  const classification = await new ClassificationStore(database).find(id, { lock });
  if (classification === null) throw new Problem('not_found', 'The classification was deleted.');
  if (isCompleted(classification)) return classification;
  throw new Problem(
    'conflict',
    `There is no result to review: the classification is ${classification.status}.`,
  );
}

function subjectOf({ id, jobId, caseId }: CompletedClassification, result: AdvisedResult): ClassifiedSubject {
  return {
    ...{ id, classification_id: id, job_id: jobId, case_id: caseId, result },
    assembly: result.variant_info.assembly,
    classification_type: result.classification_type,
    allele: alleleOfResult(result),
  };
}

/** Approves a classification, changes its criteria or withdraws it. Everything is written, or nothing. */
export async function reviewClassification(
  lab: Lab,
  id: string,
  request: ReviewRequest,
  signature: Signature,
): Promise<void> {
  const read = await requireResult(lab.database, id, false);
  const forCondition = await conditionChange(lab, read, request);
  await inTransaction(lab.database, async (connection) => {
    const reviews = new ReviewStore(connection);
    await reviews.lockOwners(read.jobId, read.caseId);
    const stored = await requireResult(connection, id, true);
    if (await reviews.has(signature.reviewId)) return;
    const comment = request.comment || null;
    const changes = request.changes.map((change) => ({ ...change, reason: change.reason || comment! }));
    const judged = forCondition(stored);
    const result = withChanges(judged.result, changes);
    const status = STATUS_AFTER[request.decision];
    const decision = {
      ...{ status, comment, changes, revision: request.revision, section: request.section },
      condition: judged.request.condition ?? null,
      classification_before: stored.result.classification,
      classification: result.classification,
    };
    await sign(connection, subjectOf(stored, result), decision, signature);
    await new ClassificationStore(connection).noteReview(id, status, judged.request, result);
  });
}

/** The result that a review would leave. Nothing is stored. */
export async function previewReview(
  lab: Lab,
  id: string,
  { changes, ...choice }: ConditionChoice & Pick<ReviewRequest, 'changes'>,
): Promise<AdvisedResult> {
  const stored = await requireResult(lab.database, id, false);
  const { result } = (await conditionChange(lab, stored, choice))(stored);
  return withChanges(
    result,
    changes.map((change) => ({ ...change, reason: change.reason || 'No reason yet.' })),
  );
}
