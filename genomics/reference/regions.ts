import type { Contig, Span } from './genome.js';

/** For each contig index, the starts and ends of its spans in turn. */
export type RegionsData = Record<number, number[]>;

/** A set of positions of one genome, as sorted spans that neither overlap nor touch. */
export class Regions {
  constructor(private readonly bounds: RegionsData) {}

  static from(spans: Iterable<Span & { contig: Contig }>): Regions {
    const byContig: Record<number, Span[]> = {};
    for (const span of spans) (byContig[span.contig.index] ??= []).push(span);
    const bounds = Object.entries(byContig).map(([index, own]) => [
      index,
      mergedSpans(own).flatMap(({ start, end }) => [start, end]),
    ]);
    return new Regions(Object.fromEntries(bounds));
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

/** The same positions, as sorted spans that neither overlap nor touch. */
export function mergedSpans(spans: readonly Span[]): Span[] {
  const merged: Span[] = [];
  for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
    const last = merged.at(-1);
    if (last !== undefined && start <= last.end + 1) last.end = Math.max(last.end, end);
    else if (start <= end) merged.push({ start, end });
  }
  return merged;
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
