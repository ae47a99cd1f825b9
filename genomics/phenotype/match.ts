import type { NamedTerm, Ontology } from './ontology.js';

export interface MatchedPhenotypes {
  terms: NamedTerm[];
  /** The texts that name no term. Nothing is guessed from part of a text, which may be a denial. */
  unmatched: string[];
}

const HPO_ID = /^\s*HP[:_]\s?(\d{7})\b|\(HP:(\d{7})\)\s*$/i;
const DENIAL = /^\s*(no|not|without|negative for|denies|family history)\b/i;

function termsIn(hpo: Ontology, text: string): NamedTerm[] {
  const id = DENIAL.test(text) ? null : HPO_ID.exec(text);
  const whole = hpo.named(text);
  if (whole) return [whole];
  const parts = text.split(/[,;]/).filter((part) => part.trim() !== '');
  const listed = parts.length > 1 ? parts.map((part) => termsIn(hpo, part)) : [];
  if (listed.length > 0 && listed.every((terms) => terms.length > 0)) return listed.flat();
  const byId = id && hpo.term(`HP:${id[1] ?? id[2]}`);
  return byId ? [byId] : [];
}

/** Reads HPO ids, names and exact synonyms; a text may list several, parted by commas or semicolons. */
export function matchPhenotypes(hpo: Ontology, texts: readonly string[]): MatchedPhenotypes {
  const terms = new Map<string, NamedTerm>();
  const unmatched: string[] = [];
  for (const text of texts.filter((each) => each.trim() !== '')) {
    const found = termsIn(hpo, text);
    if (found.length === 0) unmatched.push(text);
    for (const term of found) terms.set(term.id, term);
  }
  return { terms: [...terms.values()], unmatched };
}
