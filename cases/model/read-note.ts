import type { Warning } from '../../common/warning.js';
import { replyOf, whyUnanswered } from '../../genomics/classification/model/attempts.js';
import { modelTaskFor, readModelSettings } from '../../genomics/classification/model/settings.js';
import { checkedTerms, notePrompt, type ProposedTerm, termsByName } from '../../genomics/phenotype/notes.js';
import { hpoLayer } from '../../genomics/reference/layers/hpo/index.js';
import type { Lab } from '../lab.js';
import { bundleWithHpo } from '../phenotype.js';
import { askForAccount } from './ask.js';

export interface NoteReading {
  terms: ProposedTerm[];
  model: string | null;
  warnings: Warning[];
}

/** Proposes HPO terms for a clinical note, which is not kept. */
export async function readNote(
  lab: Lab,
  { accountId, text }: { accountId: string; text: string },
  signal?: AbortSignal,
): Promise<NoteReading> {
  const ontology = (await bundleWithHpo(lab)).layer(hpoLayer)!.ontology();
  const settings = readModelSettings();
  const task = settings.VARLOOM_MODEL_READS_NOTES ? modelTaskFor(settings, undefined) : null;
  const prompt = notePrompt(text);
  const attempts = task ? await askForAccount(lab, accountId, task, prompt, signal) : [];
  const reply = replyOf(prompt.readable, attempts);
  const warnings: Warning[] = [];
  if (task && !reply)
    warnings.push({
      code: 'model_unavailable',
      message: `${whyUnanswered(attempts)}, so only names and synonyms were matched.`,
    });

  const terms = new Map<string, ProposedTerm>();
  const disputed = new Set<string>();
  for (const term of [
    ...termsByName(ontology, text),
    ...(reply ? checkedTerms(ontology, text, reply) : []),
  ]) {
    if (!terms.has(term.id)) terms.set(term.id, term);
    else if (terms.get(term.id)!.excluded !== term.excluded) disputed.add(term.name);
  }
  if (disputed.size > 0)
    warnings.push({
      code: 'present_and_excluded',
      message: `These were read both as present and as absent, so check them: ${[...disputed].join(', ')}.`,
    });
  return { terms: [...terms.values()], model: reply && task!.model, warnings };
}
