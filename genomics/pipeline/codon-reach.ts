import { lastStartingBy, type Transcript } from '../consequence/transcript.js';

/** A base shares its codon with at most this many bases on either side. */
const CODON_REACH = 2;

/**
 * The coding bases nearest to `pos`, before it (-1) or from it on (1), that one codon could span. They may lie
 * across an intron.
 */
export function nearestCodingBases({ cds, exons }: Transcript, pos: number, direction: -1 | 1): number[] {
  const bases: number[] = [];
  if (cds === null) return bases;
  let base = direction === 1 ? pos : pos - 1;
  let index = Math.max(lastStartingBy(exons, base), direction === 1 ? 0 : -1);
  for (; index >= 0 && index < exons.length && bases.length < CODON_REACH; index += direction) {
    const { start, end } = exons[index];
    base = direction === 1 ? Math.max(base, start) : Math.min(base, end);
    for (; base >= start && base <= end && bases.length < CODON_REACH; base += direction) bases.push(base);
  }
  return bases.filter((each) => each >= cds.start && each <= cds.end);
}
