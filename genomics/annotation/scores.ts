import type { Bundle } from '../reference/bundle.js';
import { alphamissense } from '../reference/layers/alphamissense/score.js';
import { maxentscan } from '../reference/layers/maxentscan/score.js';
import { revel } from '../reference/layers/revel/score.js';
import { spliceai } from '../reference/layers/spliceai/score.js';
import type { AnnotatedAllele } from './allele-annotation.js';
import type { Scored } from './score.js';

/** Every pathogenicity score, by its name. A new one goes last, since this is also their order in CSQ. */
export const SCORES = { alphamissense, revel, spliceai, maxentscan };

export const SCORE_FIELDS = { pathogenicity: { members: SCORES } };

export type ScoreLookup = (allele: AnnotatedAllele) => Record<string, Scored | null>;

export function scoreLookup(bundle: Bundle): ScoreLookup {
  const lookups = Object.values(SCORES).map(({ name, open }) => ({ name, find: open(bundle) }));
  return (allele) => {
    const scores: Record<string, Scored | null> = {};
    for (const { name, find } of lookups) scores[name] = find(allele);
    return scores;
  };
}
