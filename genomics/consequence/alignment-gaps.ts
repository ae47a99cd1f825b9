import type { Genome, Span } from '../reference/genome.js';
import { type GenomicChange, onStrand } from './change.js';
import type { CdnaEdit } from './coding-edit.js';
import { genomeToCdna } from './mapping.js';
import { cdnaBases } from './sequence.js';
import { cdnaLength, type Transcript } from './transcript.js';

/** How the changed genome differs from the transcript, at a place where the reference genome already did. */
export interface GapEdit extends CdnaEdit {
  readonly start: number;
  readonly end: number;
  /** The places that its HGVS name cites, and what follows them. Null where that needs bases the genome lacks. */
  readonly name: { first: number; last: number; edit: string } | null;
}

/** From an aligned base before the change and the gap that it meets, to one after both. */
function spanWithGap({ blocks, exons }: Transcript, change: GenomicChange): Span | null {
  // An indel meets a gap that it can be moved up to along a repeat.
  const reach = change.ref.length === change.alt.length ? 0 : 1;
  const [low, high] = [change.start, (change.namedAlong(1) ?? change).end];
  for (let at = 1; at < blocks.length; at++) {
    const [before, after] = [blocks[at - 1], blocks[at]];
    if (low - reach >= after.start || high + reach <= before.end) continue;
    const span = { start: Math.min(low - 1, before.end), end: Math.max(high + 1, after.start) };
    const isInExon = exons.some(({ start, end }) => start <= span.start && end >= span.end);
    if (isInExon && span.start >= before.start && span.end <= after.end) return span;
  }
  return null;
}

/** Moves an insertion or a deletion as far 3' as it goes. `cdna` counts from 1. */
function placedIndel(cdna: string, start: number, ref: string, alt: string): GapEdit {
  let unit = ref || alt;
  while (cdna[start + ref.length] === unit[0]) [unit, start] = [unit.slice(1) + unit[0], start + 1];
  const end = start + ref.length - 1;
  const name = ref
    ? { first: start, last: end, edit: 'del' }
    : cdna.endsWith(unit, start)
      ? { first: start - unit.length, last: end, edit: 'dup' }
      : { first: end, last: start, edit: `ins${unit}` };
  return { start, end, inserted: alt && unit, growth: alt.length - ref.length, name };
}

/**
 * Null for a change that meets no gap. Most calls at a gap only correct the genome to the transcript, so that naming
 * them along the genome would make a frameshift of a healthy allele.
 */
export function editAtGap(genome: Genome, transcript: Transcript, change: GenomicChange): GapEdit | null {
  const span = transcript.alignmentGaps && change.hasSequence ? spanWithGap(transcript, change) : null;
  if (!span) return null;
  const [first, last] = [span.start, span.end]
    .map((pos) => genomeToCdna(transcript, pos)!)
    .sort((a, b) => a - b);
  const cdna = ` ${cdnaBases(genome, transcript, 1, cdnaLength(transcript))}`;
  const flank = (from: number, to: number) => genome.bases(change.contig, from, to);
  let ref = cdna.slice(first, last + 1);
  let alt = onStrand(
    flank(span.start, change.start - 1) + change.alt + flank(change.end + 1, span.end),
    transcript.strand,
  );
  if (ref === alt)
    return { start: first, end: last, inserted: alt, growth: 0, name: { first, last, edit: '=' } };

  let start = first;
  while (ref && ref[0] === alt[0]) [ref, alt, start] = [ref.slice(1), alt.slice(1), start + 1];
  while (ref && ref.at(-1) === alt.at(-1)) [ref, alt] = [ref.slice(0, -1), alt.slice(0, -1)];
  const isKnown = !ref.includes('N');
  if (isKnown && (!ref || !alt)) return placedIndel(cdna, start, ref, alt);
  const end = start + ref.length - 1;
  const edit = ref.length + alt.length === 2 ? `${ref}>${alt}` : `delins${alt}`;
  const name = isKnown ? { first: start, last: end, edit } : null;
  return { start, end, inserted: alt, growth: alt.length - ref.length, name };
}
