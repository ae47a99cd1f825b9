import type { ProblemData } from '../../common/problem.js';
import type { AdvisedResult, ModelAttempt, ModelTask } from '../../genomics/classification/model/types.js';
import type { ClassificationRequest } from '../../genomics/classification/request.js';
import type { ClassificationResult } from '../../genomics/classification/result.js';
import { VERDICT_STATUSES } from '../reviews/verdict.js';

export type ClassificationStatus = 'queued' | 'running' | 'completed' | 'failed';

export const REVIEW_STATUSES = ['pending', ...VERDICT_STATUSES] as const;
export type ReviewStatus = (typeof REVIEW_STATUSES)[number];

export interface Owned {
  id: string;
  accountId: string;
  jobId: string | null;
  caseId: string | null;
}

export interface Classification extends Owned {
  batchId: string | null;
  status: ClassificationStatus;
  request: ClassificationRequest;
  modelTask: ModelTask | null;
  modelAttempts: ModelAttempt[];
  result: AdvisedResult | null;
  error: ProblemData | null;
  /** How many reviews the result has had. */
  revision: number;
  refusedSignal: { at: string; detail: string } | null;
  createdAt: Date;
}

export interface CompletedClassification extends Classification {
  result: AdvisedResult;
}

export function isCompleted(classification: Classification): classification is CompletedClassification {
  return classification.status === 'completed';
}

/** What the rules made of one request. */
export type Outcome =
  { result: AdvisedResult; error?: undefined } | { result?: undefined; error: ProblemData };

export type Headline = Pick<
  ClassificationResult,
  | 'classification_type'
  | 'classification'
  | 'criteria_applied'
  | 'variant_info'
  | 'model'
  | 'reference'
  | 'warnings'
>;

export function headlineOf(result: ClassificationResult): Headline {
  const { classification_type, classification, criteria_applied, variant_info, model, reference, warnings } =
    result;
  return { classification_type, classification, criteria_applied, variant_info, model, reference, warnings };
}

/** The values of the columns `result`, `headline` and `error`. */
export function outcomeColumns({ result, error }: Outcome): (string | null)[] {
  return [result, result && headlineOf(result), error].map((value) => (value ? JSON.stringify(value) : null));
}
