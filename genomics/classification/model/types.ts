import type { CaseFacts } from '../case-facts.js';
import type { ClassificationRequest } from '../request.js';
import type { ClassificationResult } from '../result.js';

export interface ModelTask {
  model: string;
  /** For all attempts together. */
  budgetMs: number;
}

/** What the user wrote, which is all that a quote may come from. */
export type CaseText = Pick<ClassificationRequest, 'phenotype_terms' | 'description' | 'additional_context'>;

export interface Question extends ModelTask {
  /** The rules' answer. */
  result: ClassificationResult;
  text: CaseText;
  caseFacts?: CaseFacts | null;
}

/** What a request can do without, where a server refuses it. */
export const OPTIONAL_PARAMETERS = ['store', 'json_schema', 'reasoning_effort'] as const;
export type OptionalParameter = (typeof OPTIONAL_PARAMETERS)[number];

export const ATTEMPT_OUTCOMES = [
  'answered',
  'rate_limited',
  'server_error',
  'unreachable',
  'timed_out',
  'cut_off',
  'malformed',
  'refused',
  'quota_exhausted',
  'rejected',
  'no_key',
  'prompt_cut',
  'prompt_too_long',
  'over_budget',
] as const;
export type AttemptOutcome = (typeof ATTEMPT_OUTCOMES)[number];

export interface TokenUsage {
  prompt_tokens: number;
  completion_tokens: number;
}

/** One call to the model's server, as it is stored. */
export interface ModelAttempt {
  outcome: AttemptOutcome;
  prompt_version: number;
  http_status?: number;
  retry_after_ms?: number;
  /** The server's own name for what answered, which often carries a date. */
  served_model?: string;
  /** The text as it came, usable or not. */
  reply?: string;
  usage?: TokenUsage;
  refused_parameters?: OptionalParameter[];
}

export interface DroppedClaim {
  kind: 'proposal' | 'dispute';
  code: string;
  reason: string;
}

export interface ModelReport {
  requested: string;
  attempts: ModelAttempt[];
  /** Over all attempts. Null where the server counted none. */
  usage: TokenUsage | null;
  /** The model's own words, unchecked. */
  summary: string | null;
  classification_by_rules: ClassificationResult['classification'];
  dropped: DroppedClaim[];
}

/** `model_report` is there where a model was asked, whether or not it answered. */
export type AdvisedResult = ClassificationResult & { model_report?: ModelReport };
