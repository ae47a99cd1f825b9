import { canonicalContigName, PSEUDOAUTOSOMAL_REGIONS } from '../reference/assemblies.js';
import type { Bundle } from '../reference/bundle.js';
import type { Contig, Span } from '../reference/genome.js';

type Reference = Pick<Bundle, 'genome' | 'assembly'>;

/** A stretch of X, and what was added to the positions on Y to reach it. */
export interface SpanOnX extends Span {
  contig: Contig;
  shift: number;
}

/**
 * The parts of a span on Y that are pseudoautosomal, at their place on X. Gene models and databases describe
 * these regions on X only. Empty for any other contig.
 */
export function partsOnX({ genome, assembly }: Reference, contig: Contig, span: Span): SpanOnX[] {
  const x = canonicalContigName(assembly, contig.name) === 'Y' ? genome.contig('X') : null;
  if (x === null) return [];
  const regions = PSEUDOAUTOSOMAL_REGIONS[assembly];
  return regions.Y.flatMap((region, index) => {
    const shift = regions.X[index].start - region.start;
    const [start, end] = [Math.max(span.start, region.start), Math.min(span.end, region.end)];
    return start > end ? [] : [{ contig: x, start: start + shift, end: end + shift, shift }];
  });
}

/** Where a span is looked up: on X if all of it is in a pseudoautosomal region of Y, and else where it is. */
export function lookupPlace(
  reference: Reference,
  contig: Contig,
  start: number,
  end = start,
): { contig: Contig; shift: number } {
  const [part] = partsOnX(reference, contig, { start, end });
  return part && part.end - part.start === end - start ? part : { contig, shift: 0 };
}
