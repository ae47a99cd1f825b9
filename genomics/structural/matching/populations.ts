import type { Span } from '../../reference/genome.js';
import type { LookupStatus, PopulationMatch } from '../annotation.js';
import { lengthOf, sharedBases, type StructuralCall } from '../../formats/vcf/structural/call.js';
import { share } from '../rounding.js';
import type { PopulationColumn, PopulationTrack } from '../../reference/intervals/known-variants.js';
import type { BaseColumn } from '../../reference/intervals/storage.js';
import type { ContigTrack } from '../../reference/intervals/track.js';
import { isMatchable, kindOf, matchesByOverlap, matchesOf } from './same-variant.js';

/** Below this, a frequency is no evidence. */
const MIN_FREQUENCY = 0.001;

/** How much of a loss or gain must lie within a common one. */
const MIN_SHARE_WITHIN_COMMON = 0.5;

export interface PopulationResult {
  status: LookupStatus;
  match: PopulationMatch | null;
}

export function isMostlyWithin(event: Span, common: Span): boolean {
  return sharedBases(event, common) >= lengthOf(event) * MIN_SHARE_WITHIN_COMMON;
}

/** One database of population frequencies. */
export class Population {
  constructor(
    private readonly source: PopulationMatch['source'],
    private readonly stored: PopulationTrack | null,
  ) {}

  /** The closest match, from the earliest source that has one. */
  lookUp(call: StructuralCall): PopulationResult {
    if (this.stored === null) return { status: 'not_installed', match: null };
    const entries = this.stored.track.on(call.contig);
    const matches = entries ? matchesOf(call, entries) : [];
    if (entries === null || matches.length === 0) {
      const isCovered = isMatchable(call) && this.stored.coverage.includes(call.contig, call, kindOf(call)!);
      return { status: isCovered ? 'absent' : 'not_covered', match: null };
    }
    const { source, reliable, af } = entries.columns;
    // DGV repeats a variant for every study that saw it, and the small ones say little of its frequency.
    const size = (index: number): number => (this.source === 'dgv' ? reliable[index] : 0);
    const [best] = matches.sort(
      (a, b) =>
        source[a.index] - source[b.index] ||
        size(b.index) - size(a.index) ||
        b.closeness - a.closeness ||
        (af[b.index] || 0) - (af[a.index] || 0),
    );
    return { status: 'found', match: this.describe(call, entries, best.index) };
  }

  /** The variants of 0.1% or more that could account for the call. A loss or gain may be a part of a longer one. */
  frequentVariants(call: StructuralCall): PopulationMatch[] {
    const entries = this.stored?.track.on(call.contig);
    if (!entries) return [];
    const { kind, reliable, af } = entries.columns;
    const needed = Math.ceil(lengthOf(call) * MIN_SHARE_WITHIN_COMMON);
    const middle = Math.floor((call.start + call.end) / 2);
    const byOverlap = matchesByOverlap(call);
    const candidates = byOverlap
      ? entries.overlapping(middle, middle + 1, needed)
      : matchesOf(call, entries).map(({ index }) => index);
    const wanted = kindOf(call);
    const variants: PopulationMatch[] = [];
    for (const index of candidates) {
      if (!(af[index] >= MIN_FREQUENCY) || kind[index] !== wanted || reliable[index] === 0) continue;
      const variant = this.describe(call, entries, index);
      if (!byOverlap || isMostlyWithin(call, variant)) variants.push(variant);
    }
    return variants;
  }

  private describe(
    call: StructuralCall,
    entries: ContigTrack<PopulationColumn | BaseColumn>,
    index: number,
  ): PopulationMatch {
    const span = { start: entries.starts[index], end: entries.ends[index] };
    const af = entries.columns.af[index];
    return {
      source: this.source,
      id: entries.label(index) || null,
      start: span.start,
      end: span.end,
      af: Number.isNaN(af) ? null : Math.round(af * 1e9) / 1e9,
      reliable: entries.columns.reliable[index] === 1,
      overlap: matchesByOverlap(call)
        ? share(sharedBases(span, call), Math.max(lengthOf(span), lengthOf(call)))
        : null,
    };
  }
}
