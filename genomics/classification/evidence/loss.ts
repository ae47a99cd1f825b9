import { genomeToCdna } from '../../consequence/mapping.js';
import { TERM } from '../../consequence/terms.js';
import type { TranscriptConsequence } from '../../consequence/transcript-consequence.js';
import { cdnaLength, type Transcript } from '../../consequence/transcript.js';
import type { Span } from '../../reference/genome.js';
import type { CodonRange, Effect, Loss } from './types.js';

interface NullVariant {
  consequence: TranscriptConsequence;
  protein: string;
  effect: Effect;
}

/** A stop this close to the last junction, or after it, escapes nonsense-mediated decay. */
const DECAY_ESCAPE_BASES = 50;
const SPLICE_SITE_BASES = 2;

/** The exons in the transcript's order, as places along it. */
function cdnaExons(transcript: Transcript): Span[] {
  const exons = transcript.exons.map(({ start, end }) => {
    const ends = [start, end].map((pos) => genomeToCdna(transcript, pos) ?? cdnaLength(transcript));
    return { start: Math.min(...ends), end: Math.max(...ends) };
  });
  return transcript.strand === 1 ? exons : exons.reverse();
}

function triggersDecay(transcript: Transcript, stopAt: number): boolean {
  const { exons, strand } = transcript;
  const lastExon = exons[strand === 1 ? exons.length - 1 : 0];
  const lastJunction = cdnaLength(transcript) - (lastExon.end - lastExon.start + 1);
  return stopAt <= lastJunction - DECAY_ESCAPE_BASES;
}

/** `removed` is how many bases of the transcript the change replaces. */
function truncation({ consequence, protein, effect }: NullVariant, removed: number): Loss {
  const firstCodon = effect.codons?.[0] ?? 1;
  const { transcript, newStopCodon, termSet, change } = consequence;
  const isFrameshift = (termSet & TERM.frameshift_variant) !== 0;
  const stopCodon = newStopCodon ?? (isFrameshift ? Infinity : firstCodon);
  const stopAt = transcript.cds!.cdnaStart + stopCodon * 3 - 1 - (change.alt.length - removed);
  const lost: Loss['lost'] = [Math.min(firstCodon, protein.length), protein.length];
  if (stopCodon <= protein.length && triggersDecay(transcript, stopAt)) {
    return {
      outcome: 'no_product',
      lost,
      explanation: `The stop at codon ${stopCodon} is expected to trigger nonsense-mediated decay`,
    };
  }
  if (stopCodon > protein.length && consequence.hgvsp?.endsWith('='))
    return { outcome: 'none', lost: [0, 0], explanation: 'The frame shifts only after the usual stop' };
  const stop =
    stopCodon <= protein.length
      ? `The stop at codon ${stopCodon} comes too late for nonsense-mediated decay`
      : 'The shifted frame reads past the usual stop';
  return { outcome: 'shorter_protein', lost, explanation: stop };
}

function laterStart(protein: string): Loss {
  const next = protein.indexOf('M', 1) + 1;
  const explanation =
    next > 0
      ? `The start is lost, and the next methionine is residue ${next}`
      : 'The only methionine is lost';
  return { outcome: 'later_start', lost: [1, next > 0 ? next - 1 : protein.length], explanation };
}

/** Whether an indel in a repeat can be read as lying in the intron, clear of the two bases at each end. */
function sparesSpliceSites({ consequence }: NullVariant): boolean {
  const { exons } = consequence.transcript;
  const isDeep = ({ start, end }: Span) =>
    exons.some(
      (exon, at) =>
        at > 0 && start > exons[at - 1].end + SPLICE_SITE_BASES && end < exon.start - SPLICE_SITE_BASES,
    );
  return isDeep(consequence.change) || isDeep(consequence.change.namedAlong(1) ?? consequence.change);
}

/** The index, in the transcript's order, of the exon whose donor or acceptor lies nearest to the variant. */
function exonAtSite({ consequence }: NullVariant, isDonor: boolean): number {
  const { exons, strand } = consequence.transcript;
  const { start, end } = consequence.change;
  const ordered = strand === 1 ? exons : exons.toReversed();
  const distances = ordered.map((exon, at) => {
    const site = isDonor === (strand === 1) ? exon.end : exon.start;
    return at === (isDonor ? exons.length - 1 : 0) ? Infinity : Math.max(0, start - site, site - end);
  });
  return distances.indexOf(Math.min(...distances));
}

/** A deletion from one coding exon into another joins the two, and takes away both splice sites between them. */
function joinedExons(variant: NullVariant): Loss | null {
  const { consequence, effect } = variant;
  const { transcript, change, termSet } = consequence;
  const ends = [change.start, change.end].map((pos) => genomeToCdna(transcript, pos) ?? 0);
  const [first, last] = [Math.min(...ends), Math.max(...ends)];
  const removed = last - first + 1;
  const { cdnaStart, cdnaEnd } = transcript.cds!;
  if (!effect.codons || removed >= change.ref.length || first < cdnaStart + 3 || last > cdnaEnd - 3)
    return null;
  if (termSet & (TERM.frameshift_variant | TERM.stop_gained)) return truncation(variant, removed);
  return {
    outcome: 'shorter_protein',
    lost: effect.codons,
    explanation: 'It joins two exons, and keeps the frame',
  };
}

function exonNames(first: number, last: number, count: number): string {
  return `${first === last ? `exon ${first}` : `exons ${first} to ${last}`} of ${count}`;
}

/** With no RNA to go by, a broken splice site is taken to skip its exon, as ClinGen's tree does. */
function skippedExon(variant: NullVariant): Loss {
  const { consequence, protein } = variant;
  const { cdnaStart, cdnaEnd } = consequence.transcript.cds!;
  const isDonor = (consequence.termSet & TERM.splice_donor_variant) !== 0;
  if (isDonor && consequence.hgvsc?.endsWith('+2C>T')) {
    return { outcome: 'none', lost: [0, 0], explanation: 'It turns a GC donor into the usual GT' };
  }
  const exons = cdnaExons(consequence.transcript);
  const atSite = exonAtSite(variant, isDonor) + 1;
  const [first, last] = [
    Math.min(atSite, consequence.exons?.[0] ?? atSite),
    Math.max(atSite, consequence.exons?.[1] ?? atSite),
  ];
  const [start, end] = [exons[first - 1].start, exons[last - 1].end];
  const name = exonNames(first, last, exons.length);
  const codonAt = (cdna: number) =>
    Math.min(protein.length, Math.max(1, Math.floor((cdna - cdnaStart) / 3) + 1));
  const toTheEnd: Loss['lost'] = [codonAt(start), protein.length];
  if (end < cdnaStart || start > cdnaEnd) {
    return {
      outcome: 'none',
      lost: [0, 0],
      explanation: `The splice site belongs to ${name}, which is untranslated`,
    };
  }
  if (start <= cdnaStart && end < cdnaEnd) {
    return {
      outcome: 'no_product',
      lost: toTheEnd,
      explanation: `It breaks a splice site of ${name}, which holds the start codon`,
    };
  }
  if (end >= cdnaEnd) {
    return {
      outcome: 'shorter_protein',
      lost: toTheEnd,
      explanation: `It breaks a splice site of ${name}, which holds the stop codon, so no nonsense-mediated decay is expected`,
    };
  }
  if ((end - start + 1) % 3 === 0) {
    return {
      outcome: 'shorter_protein',
      lost: [codonAt(start), codonAt(end)],
      explanation: `Skipping ${name} keeps the frame`,
    };
  }
  return triggersDecay(consequence.transcript, end)
    ? {
        outcome: 'no_product',
        lost: toTheEnd,
        explanation: `Skipping ${name} shifts the frame, and is expected to trigger nonsense-mediated decay`,
      }
    : {
        outcome: 'shorter_protein',
        lost: toTheEnd,
        explanation: `Skipping ${name} shifts the frame, too late for nonsense-mediated decay`,
      };
}

/** The effect of a tandem duplication of whole coding exons that starts and ends in introns; null for anything else. */
export function exonDuplication(
  { transcript, change }: TranscriptConsequence,
  protein: string,
): Pick<Effect, 'kind' | 'codons' | 'residuesChanged' | 'loss'> | null {
  const { exons, strand, cds } = transcript;
  if (!cds || change.ref !== '' || change.alt.length <= 2 * SPLICE_SITE_BASES) return null;
  for (const reading of [change.namedAlong(1), change.namedAlong(-1)]) {
    if (reading?.edit !== 'dup') continue;
    const { low, high } = reading;
    const touched = exons.filter(({ start, end }) => start <= high && end >= low);
    const isWhole = ({ start, end }: Span) =>
      start - SPLICE_SITE_BASES >= low && end + SPLICE_SITE_BASES <= high;
    if (touched.length === 0 || !touched.every(isWhole)) continue;
    const numbers = touched.map((exon) => (strand === 1 ? exons : exons.toReversed()).indexOf(exon) + 1);
    const [first, last] = [Math.min(...numbers), Math.max(...numbers)];
    const places = cdnaExons(transcript);
    const [start, end] = [places[first - 1].start, places[last - 1].end];
    // With the start or the stop codon inside it, one whole copy of the gene remains.
    if (start <= cds.cdnaStart || end >= cds.cdnaEnd) return null;
    const codonAt = (cdna: number) => Math.floor((cdna - cds.cdnaStart) / 3) + 1;
    const codons: CodonRange = [codonAt(start), codonAt(end)];
    const length = end - start + 1;
    if (length % 3 === 0) return { kind: 'in_frame', codons, residuesChanged: length / 3, loss: null };
    const decays = triggersDecay(transcript, end);
    const loss: Loss = {
      outcome: decays ? 'no_product' : 'none',
      lost: [codons[1], protein.length],
      explanation: `A tandem copy of ${exonNames(first, last, exons.length)} shifts the frame, ${decays ? 'and is expected to trigger nonsense-mediated decay' : 'but may escape nonsense-mediated decay'}`,
    };
    return { kind: 'truncating', codons, residuesChanged: 0, loss };
  }
  return null;
}

export function predictLoss(variant: NullVariant): Loss {
  const { effect, consequence, protein } = variant;
  if (consequence.termSet & TERM.transcript_ablation) {
    return {
      outcome: 'no_product',
      lost: [1, protein.length],
      explanation: 'The whole transcript is deleted',
    };
  }
  if (effect.kind === 'start_lost') return laterStart(protein);
  if (effect.nearSpliceSite && sparesSpliceSites(variant)) {
    return {
      outcome: 'none',
      lost: [0, 0],
      explanation: 'The change lies in a repeat, and leaves the exon and its splice site whole',
    };
  }
  if (effect.kind !== 'splice_site') return truncation(variant, consequence.change.ref.length);
  return joinedExons(variant) ?? skippedExon(variant);
}
