import { IMPACTS } from '../../consequence/terms.js';
import type { Transcript } from '../../consequence/transcript.js';
import type { Contig } from '../../reference/genome.js';
import { AUTOSOMAL_RECESSIVE, SUFFICIENT_EVIDENCE } from '../../reference/layers/dosage/types.js';
import type { GeneHit, GeneOverlap } from '../annotation.js';
import { impliedEvent } from '../../formats/vcf/structural/breakend.js';
import {
  contains,
  cutAfter,
  type Shape,
  sharedBases,
  type StructuralCall,
  type StructuralType,
} from '../../formats/vcf/structural/call.js';
import { share } from '../rounding.js';
import { breakOutcome, insertionOutcome, uncertainBreakOutcome } from './breakpoint-outcomes.js';
import type { GeneMap, MappedGene } from './gene-map.js';
import { codingBases, cutName, exonsTouched, isCutInExon, isCutInside, placeName } from './geometry.js';
import { withoutDoubtfulFrame } from './imprecise-frame.js';
import {
  deletionOutcome,
  duplicationOutcome,
  inversionOutcome,
  isInterior,
  outcomeNamed,
} from './interval-outcomes.js';
import { type Disruption, IMPACT_OF, type Outcome, type StructuralTerm } from './outcome.js';

export interface GeneEffect {
  gene: MappedGene;
  transcript: Transcript;
  term: StructuralTerm;
  hit: GeneHit;
  disruption: Disruption | null;
  frameIsInDoubt: boolean;
  /** Higher is listed first. */
  importance: number;
}

/** An outcome and where on the transcript it arises. */
interface Finding {
  outcome: Outcome;
  overlap: GeneOverlap;
  location: string;
  exons: [number, number] | null;
  codingBases: number;
}

type Examiner = (transcript: Transcript) => Finding | null;

const INTERVAL_OUTCOMES = {
  DEL: deletionOutcome,
  DUP: duplicationOutcome,
  INV: inversionOutcome,
  CNV: outcomeNamed('copy_number_change'),
  LOH: outcomeNamed('loss_of_heterozygosity'),
  CPX: outcomeNamed('complex_structural_alteration'),
};

/** Finds what events do to genes. */
export class GeneEffects {
  /** Large events cover the same genes again and again, always to the same effect. */
  private readonly wholeGenes = new Map<StructuralType, Map<MappedGene, GeneEffect>>();

  constructor(private readonly map: GeneMap) {}

  /** Every gene hit, the most important first. */
  of(event: Shape, contig: Contig): GeneEffect[] {
    const effects = event.type === 'BND' ? this.ofBreakend(event, contig) : this.ofSpan(event, contig);
    return effects.length > 1 ? effects.sort(byImportance) : effects;
  }

  private ofSpan(event: Shape, contig: Contig): GeneEffect[] {
    if (!this.wholeGenes.has(event.type)) this.wholeGenes.set(event.type, new Map());
    const wholeGenes = this.wholeGenes.get(event.type)!;
    const effects: GeneEffect[] = [];
    const examine: Examiner = (transcript) => examineEvent(transcript, event);
    for (const gene of this.map.overlapping(contig, event.start, event.end)) {
      const isWhole = contains(event, gene);
      let effect = isWhole ? wholeGenes.get(gene) : undefined;
      if (effect === undefined) {
        effect = gravestEffect(gene, examine, 'variant');
        if (effect && isWhole) wholeGenes.set(gene, effect);
      }
      if (effect) effects.push(effect);
    }
    return effects;
  }

  private ofBreakend(event: Shape, contig: Contig): GeneEffect[] {
    const { mate } = event;
    const ends = [{ at: 'variant' as GeneHit['at'], contig, cut: cutAfter(event.start, event.side) }];
    if (mate?.contig) ends.push({ at: 'mate', contig: mate.contig, cut: cutAfter(mate.pos, mate.side) });
    const implied = impliedEvent(event);
    const effects: GeneEffect[] = [];
    for (const { at, contig, cut } of ends) {
      const examine: Examiner = (transcript) =>
        implied && ends.every((end) => isCutInside(transcript, end.cut))
          ? examineEvent(transcript, implied)
          : examineBreak(transcript, cut, event);
      for (const gene of this.map.overlapping(contig, cut, cut)) {
        const effect = effects.some((found) => found.gene === gene)
          ? undefined
          : gravestEffect(gene, examine, at);
        if (effect) effects.push(effect);
      }
    }
    return effects;
  }
}

export function byImportance(first: GeneEffect, second: GeneEffect): number {
  return second.importance - first.importance;
}

/** A copy-number variant as the deletion or duplication that it is, where that is known. */
export function asSimpleEvent(call: StructuralCall, change = call.dosageChange): StructuralCall {
  if (call.type !== 'CNV' || (change !== 'loss' && change !== 'gain')) return call;
  return { ...call, type: change === 'loss' ? 'DEL' : 'DUP' };
}

function examineEvent(transcript: Transcript, event: Shape): Finding | null {
  if (event.type === 'INS' || event.type === 'BND') {
    return isCutInside(transcript, event.start)
      ? findingAtCut(
          transcript,
          event.start,
          withoutDoubtfulFrame(transcript, event, insertionOutcome(transcript, event)),
        )
      : null;
  }
  if (sharedBases(transcript, event) === 0) return null;
  const from = placeName(transcript, transcript.strand === 1 ? event.start : event.end);
  const to = placeName(transcript, transcript.strand === 1 ? event.end : event.start);
  const isWhole = contains(event, transcript);
  const hasFivePrimeEnd = event.start <= transcript.start === (transcript.strand === 1);
  const partOverlap = isInterior(transcript, event)
    ? 'within'
    : hasFivePrimeEnd
      ? 'five_prime'
      : 'three_prime';
  return {
    outcome: withoutDoubtfulFrame(transcript, event, INTERVAL_OUTCOMES[event.type](transcript, event)),
    overlap: isWhole ? 'whole' : partOverlap,
    location: isWhole ? 'whole gene' : from === to ? from : `${from} to ${to}`,
    exons: exonsTouched(transcript, event),
    codingBases: codingBases(transcript, event),
  };
}

function examineBreak(transcript: Transcript, cut: number, { subtype }: Shape): Finding | null {
  if (!isCutInside(transcript, cut)) return null;
  // A tandem duplication that ends in a gene leaves one whole copy of it.
  const mayLeaveWhole = subtype === 'single' || subtype === 'duplication_like';
  const outcome = mayLeaveWhole
    ? uncertainBreakOutcome(transcript, cut, subtype === 'single')
    : breakOutcome(transcript, cut);
  return findingAtCut(transcript, cut, outcome);
}

function findingAtCut(transcript: Transcript, cut: number, outcome: Outcome): Finding {
  const exons = isCutInExon(transcript, cut) ? exonsTouched(transcript, { start: cut, end: cut }) : null;
  return { outcome, overlap: 'within', location: cutName(transcript, cut), exons, codingBases: 0 };
}

/** On a main transcript, unless a minor isoform fares worse. */
function gravestEffect(gene: MappedGene, examine: Examiner, at: GeneHit['at']): GeneEffect | undefined {
  let gravest: GeneEffect | undefined;
  for (const transcript of gene.minor.length === 0 ? gene.main : [...gene.main, ...gene.minor]) {
    const isMain = gene.main.includes(transcript);
    const finding = examine(transcript);
    if (finding === null) continue;
    const effect = effectOf(gene, transcript, finding, isMain, at);
    const harmsIsoform = effect.hit.protein_coding && effect.hit.consequence !== 'transcript_amplification';
    const mayReplace = isMain || (harmsIsoform && gravest?.hit.impact === 'MODIFIER');
    if (
      !gravest ||
      (mayReplace && IMPACTS.indexOf(effect.hit.impact) < IMPACTS.indexOf(gravest.hit.impact))
    ) {
      gravest = effect;
    }
  }
  return gravest;
}

function effectOf(
  gene: MappedGene,
  transcript: Transcript,
  finding: Finding,
  isMain: boolean,
  at: GeneHit['at'],
): GeneEffect {
  const { term, frame, disruption, frameIsInDoubt = false } = finding.outcome;
  const hit: GeneHit = {
    symbol: gene.symbol,
    transcript: transcript.id,
    main_transcript: isMain,
    protein_coding: gene.proteinCoding && transcript.cds !== null,
    at,
    overlap: finding.overlap,
    consequence: term,
    impact: IMPACT_OF[term],
    location: finding.location,
    first_exon: finding.exons?.[0] ?? null,
    last_exon: finding.exons?.[1] ?? null,
    exon_count: transcript.exons.length,
    coding_fraction:
      transcript.cds &&
      finding.codingBases &&
      share(finding.codingBases, codingBases(transcript, transcript)),
    frame: frame ?? null,
    haploinsufficiency: gene.dosage?.haploinsufficiency ?? null,
    triplosensitivity: gene.dosage?.triplosensitivity ?? null,
    pli: gene.constraint?.pli ?? null,
    loeuf: gene.constraint?.loeuf ?? null,
  };
  return {
    gene,
    transcript,
    term,
    hit,
    disruption: disruption ?? null,
    frameIsInDoubt,
    importance: importanceOf(hit),
  };
}

/** By harm to a protein, then by ClinGen's evidence, then by constraint. */
function importanceOf(hit: GeneHit): number {
  const harm = 100 * (IMPACTS.length - IMPACTS.indexOf(hit.impact)) + (hit.protein_coding ? 150 : 0);
  const evidence = (score: number | null): number => {
    if (score === AUTOSOMAL_RECESSIVE) return 5;
    return score !== null && score <= SUFFICIENT_EVIDENCE ? 10 * score : 0;
  };
  const dosage =
    hit.consequence === 'transcript_amplification'
      ? evidence(hit.triplosensitivity) + evidence(hit.haploinsufficiency) / 4
      : evidence(hit.haploinsufficiency);
  return harm + dosage + (hit.pli ?? 0);
}
