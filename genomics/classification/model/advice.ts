import type { Warning } from '../../../common/warning.js';
import { VUS } from '../codes.js';
import { combine } from '../combine.js';
import type { ClassificationResult } from '../result.js';
import { plural } from '../wording.js';
import { replyOf, totalUsage, whyUnanswered } from './attempts.js';
import { checkClaims } from './check-claims.js';
import { readableReply } from './reply.js';
import type { ModelSettings } from './settings.js';
import type { AdvisedResult, CaseText, ModelAttempt, ModelReport, Question } from './types.js';

/** "A known pathogenic variant" speaks of some other variant. */
const CLASS_NAME =
  /(?<!(?:known|other|second|likely)[ -])\b(?:(?:likely[ -])?(?:pathogenic|benign)|uncertain significance|vus|tier (?:iv|i{1,3}|[1-4]))\b/gi;

export function namesAnotherClass(summary: string, classification: string): boolean {
  const own = classification === VUS ? ['vus', 'uncertain significance'] : [classification.toLowerCase()];
  return (summary.match(CLASS_NAME) ?? []).some(
    (name) => !own.includes(name.toLowerCase().replace('-', ' ')),
  );
}

function adviceWarnings(advised: ClassificationResult, report: ModelReport, isAtOdds: boolean): Warning[] {
  const { classification_by_rules: byRules, dropped } = report;
  const disputed = advised.amendments.disputes.map(({ code }) => code);
  const messages = {
    model_changed_class:
      advised.classification !== byRules &&
      `The rules alone give ${byRules}, and the model's criteria made it ${advised.classification}. Check their quotes.`,
    model_disputes_rule:
      disputed.length > 0 &&
      `The model disputes ${disputed.join(', ')}. Its reasons are given with the result.`,
    model_claims_dropped:
      dropped.length > 0 &&
      `${plural(dropped.length, 'claim')} of the model took no effect. The model's report says why.`,
    model_summary_withheld:
      isAtOdds &&
      "The model's summary names a class that the criteria do not give, so the summary of the evidence leaves it out.",
  };
  return Object.entries(messages).flatMap(([code, message]) => (message ? { code, message } : []));
}

/** The rules' answer with whatever of the model's reply checks out, or with a warning where none was usable. */
export function withAdvice(question: Question, attempts: ModelAttempt[]): AdvisedResult {
  const { model, result } = question;
  const report: ModelReport = {
    requested: model,
    attempts,
    usage: totalUsage(attempts),
    summary: null,
    classification_by_rules: result.classification,
    dropped: [],
  };
  const reply = replyOf(readableReply, attempts);
  if (reply === null) {
    const message = `${whyUnanswered(attempts)}. This is the rules' answer alone, and no free text was read.`;
    return {
      ...result,
      warnings: [...result.warnings, { code: 'model_unavailable', message }],
      model_report: report,
    };
  }
  const { proposals, disputes, dropped } = checkClaims(reply, question);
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
