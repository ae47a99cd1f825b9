import { type GenomicChange, overlaps } from './change.js';
import { TERM, type TermSet } from './terms.js';
import { lastStartingBy, type Span, type Transcript } from './transcript.js';

/** No splice term reaches further into an intron than the polypyrimidine tract. */
export const SPLICE_REACH = 17;
/** Annotators use an "intron" this short to step over an error in the genome. It is not spliced. */
export const MAX_FALSE_INTRON = 13;

export const SPLICE_SITES = TERM.splice_donor_variant | TERM.splice_acceptor_variant;
const FINER_THAN_REGION =
  SPLICE_SITES | TERM.splice_donor_5th_base_variant | TERM.splice_donor_region_variant;

/** `intron_variant` and the splice terms. */
export function spliceTerms(transcript: Transcript, change: GenomicChange, touchesExon: boolean): TermSet {
  const { exons, strand } = transcript;
  let terms = 0;
  for (const { start, end } of differingStretches(change)) {
    let index = Math.max(0, lastStartingBy(exons, start) - 1);
    for (; index + 1 < exons.length && exons[index].end - 3 <= end; index++) {
      const [first, last] = [exons[index].end + 1, exons[index + 1].start - 1];
      const length = last - first + 1;
      if (length <= MAX_FALSE_INTRON && overlaps(start, end, first, last)) continue;
      terms |=
        strand === 1
          ? termsInIntron(start - first + 1, end - first + 1, length)
          : termsInIntron(last - end + 1, last - start + 1, length);
    }
  }
  if (touchesExon) terms &= ~TERM.splice_polypyrimidine_tract_variant;
  if (terms & TERM.splice_donor_5th_base_variant) terms &= ~TERM.splice_donor_region_variant;
  if (terms & FINER_THAN_REGION) terms &= ~TERM.splice_region_variant;
  return terms;
}

/** Positions count along the transcript from the intron's first base, which is 1. */
function termsInIntron(start: number, end: number, length: number): TermSet {
  const hits = (first: number, last: number): boolean => overlaps(start, end, first, last);
  const isInsertion = start > end;
  const besideSiteInside = isInsertion && length > MAX_FALSE_INTRON && (start === 3 || end === length - 2);
  const besideSiteOutside = isInsertion && (start === 1 || end === length);
  let terms = 0;
  if (hits(1, 2)) terms |= TERM.splice_donor_variant;
  if (hits(length - 1, length)) terms |= TERM.splice_acceptor_variant;
  if (hits(5, 5)) terms |= TERM.splice_donor_5th_base_variant;
  if (hits(3, 6)) terms |= TERM.splice_donor_region_variant;
  if (hits(3, length - 2) || besideSiteInside) terms |= TERM.intron_variant;
  const inRegion = hits(-2, 0) || hits(3, 8) || hits(length - 7, length - 2) || hits(length + 1, length + 3);
  if (inRegion || besideSiteInside || besideSiteOutside) terms |= TERM.splice_region_variant;
  if (overlaps(Math.min(start, end), Math.max(start, end), length - SPLICE_REACH + 1, length - 2)) {
    terms |= TERM.splice_polypyrimidine_tract_variant;
  }
  return terms;
}

/** Like VEP, a replacement leaves alone the bases that match when both alleles are laid out from the left. */
function differingStretches({ start, end, ref, alt }: GenomicChange): Span[] {
  if (ref.length < 2 || alt.length < 2) return [{ start, end }];
  const stretches: Span[] = [];
  for (let at = 0; at < ref.length; at++) {
    if (ref[at] === alt[at]) continue;
    const last = stretches.at(-1);
    if (last?.end === start + at - 1) last.end++;
    else stretches.push({ start: start + at, end: start + at });
  }
  return stretches;
}
