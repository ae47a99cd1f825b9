import type { Span } from '../../reference/genome.js';
import {
  AUTOSOMAL_RECESSIVE,
  type DosageLocus,
  SUFFICIENT_EVIDENCE,
} from '../../reference/layers/dosage/types.js';
import type { PopulationMatch, RankReason } from '../annotation.js';
import type { StructuralCall } from '../../formats/vcf/structural/call.js';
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

/** The verdicts of a table's sections, with a gap for each that does not apply. */
export type Sections = (RankReason | undefined)[];

export const PVS1_POINTS: Record<Disruption['strength'], number> = {
  very_strong: 0.9,
  strong: 0.45,
  moderate: 0.3,
};

export const ONE_PREDICTOR =
  'Only gnomAD was asked, and the standard wants two independent predictors: confirm it with another, such as DECIPHER.';

const MAX_NAMES = 5;

export function reason(section: string, points: number | null, text: string): RankReason {
  return { section, points, text };
}

/** The first of the verdicts with the most points. */
export function highest(candidates: Sections): RankReason | undefined {
  let best: RankReason | undefined;
  for (const each of candidates) if (each && (!best || each.points! > best.points!)) best = each;
  return best;
}

export function nameList(names: string[]): string {
  const distinct = [...new Set(names)];
  const rest = distinct.length - MAX_NAMES;
  return distinct.slice(0, MAX_NAMES).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

export function isHarmed({ hit }: GeneEffect): boolean {
  return hit.protein_coding && hit.impact !== 'MODIFIER';
}

export function harmsRecessiveGene(effect: GeneEffect): boolean {
  const { haploinsufficiency, consequence } = effect.hit;
  return (
    haploinsufficiency === AUTOSOMAL_RECESSIVE &&
    consequence !== 'transcript_amplification' &&
    isHarmed(effect)
  );
}

export function isHaploinsufficient({ hit }: GeneEffect): boolean {
  return hit.main_transcript && hit.haploinsufficiency === SUFFICIENT_EVIDENCE;
}

/** gnomAD's thresholds as the standard gives them. ClinGen's own finding on a gene overrules a prediction. */
export function isPredictedHaploinsufficient({ hit, gene }: GeneEffect): boolean {
  const isUndecided = hit.haploinsufficiency === null || hit.haploinsufficiency < SUFFICIENT_EVIDENCE;
  return (
    hit.main_transcript &&
    isUndecided &&
    (hit.pli ?? 0) >= 0.9 &&
    (hit.loeuf ?? Infinity) < (gene.constraint?.loeufLimit ?? 0)
  );
}
