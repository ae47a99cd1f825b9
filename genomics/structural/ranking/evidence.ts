import type { Span } from '../../reference/genome.js';
import {
  AUTOSOMAL_RECESSIVE,
  type DosageLocus,
  SUFFICIENT_EVIDENCE,
} from '../../reference/layers/dosage/types.js';
import type { PopulationMatch } from '../annotation.js';
import type { StructuralCall } from '../calls/call.js';
import type { GeneEffect } from '../genes/gene-effects.js';
import type { MappedGene } from '../genes/gene-map.js';
import type { Disruption } from '../genes/outcome.js';
import type { ClinvarResult } from '../matching/clinvar.js';

/** All that a rank is worked out from. */
export interface Evidence {
  call: StructuralCall;
  effects: GeneEffect[];
  /** How many of them are protein-coding; null where no gene models are installed. */
  codingGenes: number | null;
  /** The curated genes and regions that the event overlaps or spans; null where that is unknown. */
  curated: DosageLocus[] | null;
  regulatoryCount: number | null;
  /** Null where no population database can speak for the event. */
  frequentVariants: PopulationMatch[] | null;
  clinvar: ClinvarResult;
  codingGenesIn(span: Span): MappedGene[];
  /** The effects that the event would have if it lay at `span`. */
  effectsAt(span: Span): GeneEffect[];
  /** How many reviewed pathogenic small variants ClinVar has in a span. */
  pathogenicSmallVariantsIn(span: Span): number;
}

/** A section's verdict. Points are whole hundredths, which keeps floating point off the class boundaries. */
export interface Scored {
  section: string;
  hundredths: number | null;
  text: string;
}

export const PVS1_HUNDREDTHS: Record<Disruption['strength'], number> = {
  very_strong: 90,
  strong: 45,
  moderate: 30,
};

const MAX_NAMES = 5;

export function scored(section: string, hundredths: number | null, text: string): Scored {
  return { section, hundredths, text };
}

export function highest(candidates: Scored[]): Scored | undefined {
  return candidates.toSorted((a, b) => (b.hundredths ?? 0) - (a.hundredths ?? 0))[0];
}

export function nameList(names: string[]): string {
  const distinct = [...new Set(names)];
  const rest = distinct.length - MAX_NAMES;
  return distinct.slice(0, MAX_NAMES).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

export function isHarmed({ hit }: GeneEffect): boolean {
  return hit.protein_coding && hit.impact !== 'MODIFIER';
}

export function recessiveGenesHarmed({ effects }: Evidence): string[] {
  return effects
    .filter((effect) => effect.hit.haploinsufficiency === AUTOSOMAL_RECESSIVE && isHarmed(effect))
    .filter(({ hit }) => hit.consequence !== 'transcript_amplification')
    .map(({ hit }) => hit.symbol);
}

export function isHaploinsufficient({ hit }: GeneEffect): boolean {
  return hit.main_transcript && hit.haploinsufficiency === SUFFICIENT_EVIDENCE;
}

/** gnomAD's thresholds as the standard gives them. ClinGen's own finding on a gene overrules a prediction. */
export function isPredictedHaploinsufficient({ hit }: GeneEffect): boolean {
  const isUndecided = hit.haploinsufficiency === null || hit.haploinsufficiency < SUFFICIENT_EVIDENCE;
  return hit.main_transcript && isUndecided && (hit.pli ?? 0) >= 0.9 && (hit.loeuf ?? 1) < 0.35;
}
