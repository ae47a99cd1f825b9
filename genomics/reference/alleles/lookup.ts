import type { Allele } from '../allele.js';

/** Only `absent` is evidence: a source that covers the place was searched and lacks the allele. */
export type Miss = 'absent' | 'not_covered';

export interface AlleleReader<Found extends object> {
  /** The allele must be normalised. Tell a hit from a miss with `typeof result === 'string'`. */
  lookup(allele: Allele): Found | Miss;
}

/** The record, or null for a miss of either kind or a layer that is not installed. */
export function found<Found extends object>(result: Found | Miss | undefined): Found | null {
  return typeof result === 'object' ? result : null;
}
