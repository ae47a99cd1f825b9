import type { Contig, Span } from '../genome.js';
import { Regions, type RegionsData } from '../regions.js';

/** What one source of a track can speak for. */
export interface SourceCoverage {
  /** The manifest's `covers`. */
  covers: RegionsData | null;
  /** The indexes of the contigs on which it has entries. */
  contigs: number[];
  /** The kinds of entry that it has: a file of deletions says nothing about insertions. */
  kinds: number[];
}

export class Coverage {
  private readonly sources: { covers: Regions | null; contigs: Set<number>; kinds: number[] }[];

  constructor(sources: SourceCoverage[]) {
    this.sources = sources.map(({ covers, contigs, kinds }) => ({
      covers: covers && new Regions(covers),
      contigs: new Set(contigs),
      kinds,
    }));
  }

  /** Whether finding nothing here, of this kind if one is given, means that there is nothing. */
  includes(contig: Contig, { start, end }: Span, kind?: number): boolean {
    return this.sources.some(
      ({ covers, contigs, kinds }) =>
        (kind === undefined || kinds.includes(kind)) &&
        (covers?.contains(contig, start, Math.min(end, contig.length)) ?? contigs.has(contig.index)),
    );
  }
}
