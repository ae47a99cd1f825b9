import type { CdnaEdit } from '../consequence/coding-edit.js';
import { codingContextOf, codingTerms } from '../consequence/coding-terms.js';
import { nameProteinChange } from '../consequence/hgvs-protein.js';
import { severityRank, type Term, termsOf, type TermSet } from '../consequence/terms.js';
import { formatAminoAcids, type TranscriptConsequence } from '../consequence/transcript-consequence.js';
import { preferenceRank, type Transcript } from '../consequence/transcript.js';
import type { AnnotatedAllele } from './allele-annotation.js';

/** One alternate allele, with one sample's genotype at its record. */
export interface AlleleCall {
  annotation: AnnotatedAllele;
  /** Which ALT of the record this is, from 0. */
  altIndex: number;
  gt: string | null;
  phaseSet: number | null;
}

/** What an allele does together with its neighbours in one codon. */
export interface JointEffect {
  /** `unknown` where the genotypes do not say that they share a chromosome, so the effect is only possible. */
  phase: 'cis' | 'unknown';
  transcript: Transcript;
  termSet: TermSet;
  terms: readonly Term[];
  hgvsp: string | null;
  aminoAcids: string;
  /** The other calls, by their places in the list. */
  partners: number[];
}

interface Carrier {
  index: number;
  call: AlleleCall;
  /** The chromosome copies that carry the allele, as bits, in the order of GT. */
  copies: number;
  onEveryCopy: boolean;
  phased: boolean;
}

/** Whether two alleles change different bases of one codon, in any transcript. */
export function sharesCodon(first: AnnotatedAllele, second: AnnotatedAllele): boolean {
  return first.consequences.some((own) => second.consequences.some((other) => areNeighbours(own, other)));
}

/** For each of one sample's calls, the gravest effect that it has with others in its codon; null if it has none. */
export function jointEffects(calls: readonly AlleleCall[]): (JointEffect | null)[] {
  const carriers = calls.map(toCarrier).filter(({ copies }) => copies !== 0);
  const effects: (JointEffect | null)[] = calls.map(() => null);
  for (const carrier of carriers) {
    const { consequences, shown } = carrier.call.annotation;
    const order = ({ transcript, termSet, phase }: JointEffect): number =>
      (transcript === shown?.transcript ? 0 : 1 + preferenceRank(transcript)) * 64 +
      severityRank(termSet) * 2 +
      (phase === 'cis' ? 0 : 1);
    const candidates = consequences.flatMap((own) => effectsOn(own, carrier, carriers));
    effects[carrier.index] = candidates.sort((a, b) => order(a) - order(b))[0] ?? null;
  }
  return effects;
}

function toCarrier(call: AlleleCall, index: number): Carrier {
  const alleles = (call.gt ?? '').replace(/^[/|]/, '').split(/[/|]/);
  const carried = alleles.map((allele) => allele === String(call.altIndex + 1));
  return {
    index,
    call,
    copies: carried.reduce((copies, carries, copy) => (carries ? copies | (1 << copy) : copies), 0),
    onEveryCopy: carried.every(Boolean),
    phased: call.gt?.includes('/') === false,
  };
}

function phaseOf(first: Carrier, second: Carrier): 'cis' | 'trans' | 'unknown' {
  if (first.onEveryCopy || second.onEveryCopy) return 'cis';
  if (!first.phased || !second.phased || first.call.phaseSet !== second.call.phaseSet) return 'unknown';
  return first.copies & second.copies ? 'cis' : 'trans';
}

function areNeighbours(first: TranscriptConsequence, second: TranscriptConsequence): boolean {
  const [own, other] = [first.coding?.edit, second.coding?.edit];
  if (!own || !other || first.transcript.id !== second.transcript.id) return false;
  return own.firstCodon <= other.lastCodon && other.firstCodon <= own.lastCodon && areApart(first, second);
}

/** Two changes to the same base, or two insertions at one place, cannot be on one chromosome. */
function areApart(
  { change: first }: TranscriptConsequence,
  { change: second }: TranscriptConsequence,
): boolean {
  const samePlace = first.start === second.start && first.end === second.end;
  return !samePlace && (first.end < second.start || second.end < first.start);
}

/** The effect of every set of neighbours that can lie on one chromosome with the carrier. */
function effectsOn(
  own: TranscriptConsequence,
  carrier: Carrier,
  carriers: readonly Carrier[],
): JointEffect[] {
  type Member = { carrier: Carrier; consequence: TranscriptConsequence };
  const fit = (first: Member, second: Member): boolean =>
    phaseOf(first.carrier, second.carrier) !== 'trans' && areApart(first.consequence, second.consequence);
  const self = { carrier, consequence: own };
  const neighbours = carriers.flatMap((other) => {
    const consequence = other.call.annotation.consequences.find((candidate) => areNeighbours(own, candidate));
    return consequence && fit(self, { carrier: other, consequence }) ? [{ carrier: other, consequence }] : [];
  });
  const isCertain = (member: Member): boolean => phaseOf(carrier, member.carrier) === 'cis';

  return neighbours.flatMap((first) => {
    const group = [self, first];
    for (const other of neighbours.filter(isCertain))
      if (group.every((member) => fit(member, other))) group.push(other);
    const effect = combine(group.map(({ consequence }) => consequence));
    if (!effect) return [];
    const certain = group.every((a, at) =>
      group.slice(at + 1).every((b) => phaseOf(a.carrier, b.carrier) === 'cis'),
    );
    const partners = group.slice(1).map((member) => member.carrier.index);
    return [{ ...effect, phase: certain ? 'cis' : 'unknown', partners }];
  });
}

function combine(group: TranscriptConsequence[]): Omit<JointEffect, 'phase' | 'partners'> | null {
  const { transcript, coding } = group[0];
  const { region, sequence } = coding!;
  if (!sequence) return null;
  const edits = group
    .map((member) => member.coding!.cdnaEdit)
    .sort((a, b) => a.start! - b.start! || a.end! - b.end!);
  const joined = edits.reduce((first, second): CdnaEdit => ({
    start: first.start,
    end: second.end,
    inserted: first.inserted + sequence.cdna.slice(first.end!, second.start! - 1) + second.inserted,
    growth: first.growth + second.growth,
  }));
  const context = codingContextOf(region, sequence, joined);
  if (!context.codons) return null;
  const termSet = codingTerms(context);
  const name = nameProteinChange(context, termSet);
  const hgvsp = name && `${transcript.proteinId ? `${transcript.proteinId}:` : ''}p.${name}`;
  return {
    transcript,
    termSet,
    terms: termsOf(termSet),
    hgvsp,
    aminoAcids: formatAminoAcids(context.codons),
  };
}
