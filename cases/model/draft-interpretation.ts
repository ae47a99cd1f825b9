import { invalidField, Problem } from '../../common/problem.js';
import { replyOf, whyUnanswered } from '../../genomics/classification/model/attempts.js';
import {
  faultOfDraft,
  type InterpretationFacts,
  interpretationPrompt,
} from '../../genomics/classification/model/interpretation.js';
import { modelTaskFor, readModelSettings } from '../../genomics/classification/model/settings.js';
import { VerdictStore } from '../../storage/reviews/verdict-store.js';
import type { Case } from '../case.js';
import type { Lab } from '../lab.js';
import { draftReport } from '../reports/draft.js';
import { premiseOf } from '../reports/readiness.js';
import type { SmallFinding } from '../reports/report.js';
import { askForAccount } from './ask.js';

function factsOf({
  name,
  classification,
  condition,
  zygosity,
  criteria,
  somatic,
}: SmallFinding): InterpretationFacts {
  const met = [...criteria, ...(somatic?.oncogenicity?.criteria ?? [])];
  return {
    ...{ variant: name, classification, zygosity, condition: condition?.name ?? null },
    met_criteria: met.map(({ code, strength, reason }) => ({ code, strength, reason })),
  };
}

/** Has the model write a finding's interpretation, which stays marked as a draft until a reviewer saves it. */
export async function draftInterpretation(
  lab: Lab,
  { ofCase, findingId }: { ofCase: Case; findingId: string },
  signal?: AbortSignal,
): Promise<void> {
  const task = modelTaskFor(readModelSettings(), undefined);
  if (!task) throw new Problem('conflict', 'No model is configured. The operator can set VARLOOM_MODELS.');
  const finding = (await draftReport(lab, ofCase, signal)).findings.find(
    ({ finding_id }) => finding_id === findingId,
  );
  if (!finding || finding.classification_type === 'sv')
    throw invalidField('finding_id', 'is not a finding of the draft that has criteria');
  if (finding.interpretation_by !== null && !finding.interpretation_is_draft)
    throw new Problem(
      'conflict',
      `${finding.interpretation_by} has written this interpretation. Empty it first to have it drafted.`,
    );
  const facts = factsOf(finding);
  const prompt = interpretationPrompt(facts);
  const attempts = await askForAccount(lab, ofCase.accountId, task, prompt, signal);
  const text = replyOf(prompt.readable, attempts)?.interpretation.trim();
  if (text === undefined) throw new Problem('unavailable', `${whyUnanswered(attempts)}.`);
  const fault = faultOfDraft(text, facts);
  if (fault)
    throw new Problem(
      'unavailable',
      `The model's draft ${fault}, so it was not kept. Ask again, or write it yourself.`,
    );
  await new VerdictStore(lab.database).setInterpretation(findingId, {
    text,
    author: task.model,
    written_for: premiseOf([finding]),
    is_draft: true,
  });
}
