import type { Warning } from '../../../common/warning.js';
import { VUS } from '../codes.js';
import { combine } from '../combine.js';
import type { ClassificationResult } from '../result.js';
import { plural } from '../wording.js';
import type { Question } from './ask.js';
import { checkClaims } from './check-claims.js';
import { parseReply } from './reply.js';
import type { ModelSettings } from './settings.js';
import type {
  AdvisedResult,
  AttemptOutcome,
  CaseText,
  ModelAttempt,
  ModelReport,
  TokenUsage,
} from './types.js';

const FAILURES: Record<Exclude<AttemptOutcome, 'answered'>, string> = {
  rate_limited: "The model's server is limiting requests",
  server_error: "The model's server failed",
  unreachable: "The model's server could not be reached",
  timed_out: 'The model did not answer in time',
  cut_off: "The model's reply was cut off",
  malformed: "The model's reply was not the JSON that was asked for",
  refused: 'The model refused to answer',
  quota_exhausted: "The model's account has run out of credit",
  rejected: "The model's server rejected the request; the operator should check the key and the model's name",
  no_key: 'Neither OPENAI_API_KEY nor OPENAI_BASE_URL is set',
};

/** "A known pathogenic variant" speaks of some other variant. */
const CLASS_NAME =
  /(?<!(?:known|other|second|likely)[ -])\b(?:(?:likely[ -])?(?:pathogenic|benign)|uncertain significance|vus|tier (?:iv|i{1,3}|[1-4]))\b/gi;

function namesAnotherClass(summary: string, classification: string): boolean {
  const own = classification === VUS ? ['vus', 'uncertain significance'] : [classification.toLowerCase()];
  return (summary.match(CLASS_NAME) ?? []).some(
    (name) => !own.includes(name.toLowerCase().replace('-', ' ')),
  );
}

function totalUsage(attempts: ModelAttempt[]): TokenUsage | null {
  const counted = attempts.flatMap(({ usage }) => usage ?? []);
  if (counted.length === 0) return null;
  const sum = (kind: keyof TokenUsage): number => counted.reduce((total, usage) => total + usage[kind], 0);
  return { prompt_tokens: sum('prompt_tokens'), completion_tokens: sum('completion_tokens') };
}

function unavailableWarning(last: ModelAttempt | undefined): Warning {
  const cause = FAILURES[last === undefined || last.outcome === 'answered' ? 'timed_out' : last.outcome];
  const status = last?.http_status ? ` (HTTP ${last.http_status})` : '';
  return {
    code: 'model_unavailable',
    message: `${cause}${status}. This is the rules' answer alone, and no free text was read.`,
  };
}

function adviceWarnings(advised: ClassificationResult, report: ModelReport, isAtOdds: boolean): Warning[] {
  const { classification_by_rules: byRules, dropped } = report;
  const disputed = advised.amendments.disputes.map(({ code }) => code);
  const messages = {
    model_changed_class:
      advised.classification !== byRules &&
      `The rules alone give ${byRules}, and the model's criteria made it ${advised.classification}. Check their quotes.`,
    model_disputes_rule:
      disputed.length > 0 && `The model disputes ${disputed.join(', ')}: see amendments.disputes.`,
    model_claims_dropped:
      dropped.length > 0 &&
      `${plural(dropped.length, 'claim')} of the model took no effect: see model_report.dropped.`,
    model_summary_withheld:
      isAtOdds &&
      "The model's summary names a class that the criteria do not give, so evidence_summary leaves it out.",
  };
  return Object.entries(messages).flatMap(([code, message]) => (message ? { code, message } : []));
}

/** The rules' answer with whatever of the model's reply checks out, or with a warning where none was usable. */
export function withAdvice({ model, result, text }: Question, attempts: ModelAttempt[]): AdvisedResult {
  const report: ModelReport = {
    requested: model,
    attempts,
    usage: totalUsage(attempts),
    summary: null,
    classification_by_rules: result.classification,
    dropped: [],
  };
  const reply = parseReply(attempts.find(({ outcome }) => outcome === 'answered')?.reply ?? '');
  if (reply === null) {
    return {
      ...result,
      warnings: [...result.warnings, unavailableWarning(attempts.at(-1))],
      model_report: report,
    };
  }
  const { proposals, disputes, dropped } = checkClaims(reply, result, text);
  const advised = combine(result, { proposals, disputes });
  const summary = reply.summary.trim();
  report.summary = summary;
  report.dropped = [
    ...dropped,
    ...advised.ignored_proposals.map((one) => ({ kind: 'proposal' as const, ...one })),
  ];
  const isAtOdds = namesAnotherClass(summary, advised.classification);
  const reading = summary === '' || isAtOdds ? '' : ` The model's reading, which sets no class: ${summary}`;
  return {
    ...advised,
    evidence_summary: advised.evidence_summary + reading,
    warnings: [...advised.warnings, ...adviceWarnings(advised, report, isAtOdds)],
    model,
    model_report: report,
  };
}

function notUsed(result: ClassificationResult, why: string): ClassificationResult {
  const message = `${why}, so this is the rules' answer alone, and no free text was read.`;
  return { ...result, warnings: [...result.warnings, { code: 'model_not_used', message }] };
}

/** The rules' answer where no model is asked. It warns if there was text that only a model could read. */
export function withoutAdvice(
  result: ClassificationResult,
  text: CaseText,
  why: string,
): ClassificationResult {
  return text.description || text.additional_context ? notUsed(result, why) : result;
}

/** The same where none is configured. A key or a server with no model named looks like a slip, and always warns. */
export function withNoModel(
  result: ClassificationResult,
  text: CaseText,
  settings: ModelSettings,
): ClassificationResult {
  return settings.OPENAI_API_KEY || settings.OPENAI_BASE_URL
    ? notUsed(result, 'VARLOOM_MODELS names no model')
    : withoutAdvice(result, text, 'No model is configured');
}
