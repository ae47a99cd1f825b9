import { exonNumber, lastStartingBy, type Transcript } from '../../consequence/transcript.js';
import type { Span } from '../../reference/genome.js';
import { sharedBases } from '../../formats/vcf/structural/call.js';

/** A stop codon further than this before the last exon junction triggers nonsense-mediated decay. */
const DECAY_DISTANCE = 50;

/** The exon that holds a base, or the one to its left, by its index in `exons`. */
export function placeOf({ exons }: Transcript, pos: number): { index: number; exonic: boolean } {
  const index = lastStartingBy(exons, pos);
  return { index, exonic: index >= 0 && pos <= exons[index].end };
}

/** `exon 3`, `intron 2`, `upstream` or `downstream`. */
export function placeName(transcript: Transcript, pos: number): string {
  const isForward = transcript.strand === 1;
  if (pos < transcript.start) return isForward ? 'upstream' : 'downstream';
  if (pos > transcript.end) return isForward ? 'downstream' : 'upstream';
  const { index, exonic } = placeOf(transcript, pos);
  const number = exonNumber(transcript, index);
  return exonic ? `exon ${number}` : `intron ${isForward ? number : number - 1}`;
}

/** The name of the place between `pos` and the next base: an exon only if both are in it. */
export function cutName(transcript: Transcript, pos: number): string {
  return placeName(transcript, placeOf(transcript, pos).exonic ? pos + 1 : pos);
}

export function isCutInExon(transcript: Transcript, pos: number): boolean {
  const { index, exonic } = placeOf(transcript, pos);
  return exonic && pos < transcript.exons[index].end;
}

export function isCutInside({ start, end }: Span, pos: number): boolean {
  return start <= pos && pos < end;
}

export function exonicBases({ exons }: Transcript, span: Span): number {
  let bases = 0;
  for (let at = Math.max(lastStartingBy(exons, span.start), 0); at < exons.length; at++) {
    if (exons[at].start > span.end) break;
    bases += sharedBases(exons[at], span);
  }
  return bases;
}

export function codingBases(transcript: Transcript, { start, end }: Span): number {
  const { cds } = transcript;
  if (cds === null) return 0;
  return exonicBases(transcript, { start: Math.max(start, cds.start), end: Math.min(end, cds.end) });
}

/** The share of the coding sequence inside a span. */
export function codingShare(transcript: Transcript, span: Span): number {
  const bases = codingBases(transcript, span);
  return bases === 0 ? 0 : bases / codingBases(transcript, transcript);
}

/** The part of a transcript that follows, in its own direction, the cut after `pos`. */
export function downstreamOf({ start, end, strand }: Transcript, pos: number): Span {
  return strand === 1 ? { start: pos + 1, end } : { start, end: pos };
}

/** The cuts on the 5' and 3' sides of a span. */
export function cutsOf({ strand }: Transcript, { start, end }: Span): [number, number] {
  return strand === 1 ? [start - 1, end] : [end, start - 1];
}

export function lastExonOf({ exons, strand }: Transcript): Span {
  return exons[strand === 1 ? exons.length - 1 : 0];
}

/** Whether a stop codon soon after the cut would have the transcript destroyed. */
export function expectsDecay(transcript: Transcript, pos: number): boolean {
  const rest = downstreamOf(transcript, pos);
  return exonicBases(transcript, rest) - sharedBases(lastExonOf(transcript), rest) > DECAY_DISTANCE;
}

/** The numbers of the first and last exons that a span touches. */
export function exonsTouched(transcript: Transcript, { start, end }: Span): [number, number] | null {
  const left = placeOf(transcript, start);
  const first = left.exonic ? left.index : left.index + 1;
  const last = lastStartingBy(transcript.exons, end);
  if (first > last) return null;
  const [one, other] = [exonNumber(transcript, first), exonNumber(transcript, last)];
  return [Math.min(one, other), Math.max(one, other)];
}
