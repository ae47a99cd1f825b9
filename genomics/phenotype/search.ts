import type { NamedTerm, Ontology } from './ontology.js';
import { wordsOf } from './words.js';

/**
 * The terms with a name or synonym in which each typed word begins a word, or the term with that id.
 * Those whose own name matches come first, and then the shorter, which are the more general.
 */
export function searchTerms(ontology: Ontology, text: string): NamedTerm[] {
  const digits = /^\s*(?:HP[:_]\s?)?(\d{7})\s*$/i.exec(text)?.[1];
  if (digits) return [ontology.term(`HP:${digits}`) ?? []].flat();
  const typed = wordsOf(text);
  if (typed.length === 0) return [];
  const matches = (words: string[]): boolean =>
    typed.every((start) => words.some((word) => word.startsWith(start)));
  const exact = ontology.named(text);
  const found = new Map(ontology.namedLike(matches).map((term) => [term.id, term]));
  return [...found.values()]
    .map((term) => ({ term, tier: term.id === exact?.id ? 0 : matches(wordsOf(term.name)) ? 1 : 2 }))
    .sort((a, b) => a.tier - b.tier || a.term.name.length - b.term.name.length)
    .map(({ term }) => term);
}
