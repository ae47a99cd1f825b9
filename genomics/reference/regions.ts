import type { Contig, Span } from './genome.js';

/** For each contig index, the starts and ends of its spans in turn. */
export type RegionsData = Record<number, number[]>;

/** A set of positions of one genome, as sorted spans that neither overlap nor touch. */
export class Regions {
  constructor(private readonly bounds: RegionsData) {}

  static from(spans: Iterable<Span & { contig: Contig }>): Regions {
    const bounds: RegionsData = {};
    for (const { contig, start, end } of [...spans].sort((a, b) => a.start - b.start)) {
      if (end < start) continue;
      const own = (bounds[contig.index] ??= []);
      const last = own.length - 1;
      if (last > 0 && start <= own[last] + 1) own[last] = Math.max(own[last], end);
      else own.push(start, end);
    }
    return new Regions(bounds);
  }

  /** Whether every position from `start` to `end` is in the set. */
  contains(contig: Contig, start: number, end: number): boolean {
    const bounds = this.bounds[contig.index];
    if (bounds === undefined) return false;
    const at = firstEndingFrom(bounds, start);
    return at < bounds.length && bounds[at] <= start && end <= bounds[at + 1];
  }

  overlaps(contig: Contig, start: number, end: number): boolean {
    const bounds = this.bounds[contig.index];
    if (bounds === undefined) return false;
    const at = firstEndingFrom(bounds, start);
    return at < bounds.length && bounds[at] <= end;
  }

  /** The spans on a contig, cut to `start` and `end`. */
  spans(contig: Contig, start = 1, end = Infinity): Span[] {
    const bounds = this.bounds[contig.index] ?? [];
    const spans: Span[] = [];
    for (let at = firstEndingFrom(bounds, start); at < bounds.length && bounds[at] <= end; at += 2) {
      spans.push({ start: Math.max(bounds[at], start), end: Math.min(bounds[at + 1], end) });
    }
    return spans;
  }

  toJSON(): RegionsData {
    return this.bounds;
  }
}

function firstEndingFrom(bounds: number[], pos: number): number {
  let low = 0;
  let high = bounds.length >> 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (bounds[2 * middle + 1] < pos) low = middle + 1;
    else high = middle;
  }
  return 2 * low;
}
