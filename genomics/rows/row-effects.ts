import type { AnnotatedAllele } from '../annotation/allele-annotation.js';
import { type Impact, impactOf, type Term, TERM } from '../consequence/terms.js';
import type { TranscriptConsequence } from '../consequence/transcript-consequence.js';
import type { Transcript } from '../consequence/transcript.js';
import type { AnnotatedStructural } from '../structural/annotation.js';
import { distinctEffects, type Effect, geneOf } from './effects.js';
import type { RowFacts, RowJointEffect } from './row-facts.js';

/** What an allele does on every transcript, and on the one that its row shows. */
export interface RowEffects {
  all: Effect[];
  gene: string | null | undefined;
  transcript: string | undefined;
  model?: Transcript;
  terms: readonly string[];
  impact: Impact | null;
}

function smallEffects({ consequences, impact, terms }: AnnotatedAllele): Effect[] {
  if (consequences.length === 0) return impact ? [{ gene: null, impact, terms }] : [];
  return consequences.map(({ transcript, impact, terms }) => ({ gene: geneOf(transcript), impact, terms }));
}

function jointEffect({ shown }: AnnotatedAllele, { consequence }: RowJointEffect): Effect {
  const termSet = consequence.reduce((set, term) => set | TERM[term as Term], 0);
  return { gene: shown && geneOf(shown.transcript), impact: impactOf(termSet), terms: consequence };
}

/** `sv.genes` is capped, with the gravest first. A gene beyond the cap gets the last listed gene's effect. */
function structuralEffects({ sv, geneSymbols, consequences, impact }: AnnotatedStructural): Effect[] {
  if (consequences.length === 0) return [];
  const listed = sv.genes.map((hit) => ({
    gene: hit.symbol,
    impact: hit.impact,
    terms: [hit.consequence],
  }));
  const named = new Set(sv.genes.map(({ symbol }) => symbol));
  const rest = geneSymbols
    .filter((gene) => !named.has(gene))
    .map((gene) => ({ impact, terms: consequences, ...listed.at(-1), gene }));
  return [...listed, ...rest, { gene: null, impact, terms: consequences }];
}

function sameEffects(
  first: readonly TranscriptConsequence[],
  second: readonly TranscriptConsequence[],
): boolean {
  if (first.length !== second.length) return false;
  for (let index = 0; index < first.length; index++) {
    if (first[index].transcript !== second[index].transcript) return false;
    if (first[index].termSet !== second[index].termSet) return false;
  }
  return true;
}

function shownOf({ shown, terms, impact }: AnnotatedAllele, all: Effect[]): RowEffects {
  const model = shown?.transcript;
  return {
    all: distinctEffects(all),
    gene: model && geneOf(model),
    transcript: model?.id,
    model,
    terms,
    impact,
  };
}

/** Neighbouring rows mostly lie in one intron or between the same genes, and then get the very same object. */
let previous: { small: AnnotatedAllele; effects: RowEffects } | null = null;

function ofSmallVariant(small: AnnotatedAllele): RowEffects {
  const repeats =
    previous?.small.impact === small.impact &&
    previous.small.shown?.transcript === small.shown?.transcript &&
    sameEffects(previous.small.consequences, small.consequences);
  if (!repeats) previous = { small, effects: shownOf(small, smallEffects(small)) };
  return previous!.effects;
}

export function rowEffects({ small, structural, jointEffects }: RowFacts): RowEffects | null {
  if (small && !structural && !jointEffects) return ofSmallVariant(small);
  const ofEvent = structural ? structuralEffects(structural) : [];
  if (small) {
    const joint = (jointEffects ?? []).map((effect) => jointEffect(small, effect));
    return shownOf(small, [...smallEffects(small), ...ofEvent, ...joint]);
  }
  if (!structural) return null;
  const { sv, consequences: terms, impact } = structural;
  const [first] = sv.genes;
  return {
    all: distinctEffects(ofEvent),
    gene: first?.symbol,
    transcript: first?.transcript,
    terms,
    impact: terms.length > 0 ? impact : null,
  };
}
