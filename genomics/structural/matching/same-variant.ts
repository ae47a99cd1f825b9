import { MIN_STRUCTURAL_LENGTH } from '../../reference/allele.js';
import type { StructuralCall } from '../../formats/vcf/structural/call.js';
import { KIND, type PlacementColumn } from '../../reference/intervals/known-variants.js';
import type { BaseColumn } from '../../reference/intervals/storage.js';
import type { ContigTrack } from '../../reference/intervals/track.js';

const MIN_RECIPROCAL_OVERLAP = 0.5;
const MAX_INSERTION_DISTANCE = 100;
const MAX_BREAKPOINT_DISTANCE = 500;
/** Of an inversion's length. Containment is not identity: a shorter one may cut a gene that a longer one spares. */
const MAX_INVERSION_SHIFT = 0.1;
const MIN_INSERTION_LENGTH_RATIO = 0.5;

export interface Match {
  /** In the contig's track. */
  index: number;
  /** Higher is closer: the reciprocal overlap, or the breakpoints' distance as a negative number. */
  closeness: number;
}

type Entries = ContigTrack<PlacementColumn | BaseColumn>;

/** Null for a copy-number variant whose direction is unknown, and for the types that the databases do not hold. */
export function kindOf({ type }: StructuralCall): number | null {
  if (type === 'CNV' || type === 'LOH' || type === 'CPX') return null;
  return type === 'DEL' ? KIND.loss : type === 'DUP' ? KIND.gain : KIND[type];
}

export function matchesByOverlap({ type }: StructuralCall): boolean {
  return type === 'DEL' || type === 'DUP' || type === 'CNV';
}

/** The known variants that are likely to be the same event as the call. */
export function matchesOf(call: StructuralCall, entries: Entries): Match[] {
  return matchesByOverlap(call) ? overlapMatches(call, entries) : breakpointMatches(call, entries);
}

function overlapMatches(call: StructuralCall, entries: Entries): Match[] {
  const { start, end } = call;
  const { starts, ends, columns } = entries;
  const kind = kindOf(call);
  const length = end - start + 1;
  const matches: Match[] = [];
  // Whatever shares half of an interval holds its middle, or stops right beside it.
  const middle = Math.floor((start + end) / 2);
  const shortest = Math.ceil(length * MIN_RECIPROCAL_OVERLAP);
  for (const index of entries.overlapping(middle, middle + 1, shortest, length / MIN_RECIPROCAL_OVERLAP)) {
    if (columns.kind[index] !== kind) continue;
    const shared = Math.min(end, ends[index]) - Math.max(start, starts[index]) + 1;
    const closeness = shared / Math.max(length, ends[index] - starts[index] + 1);
    if (closeness >= MIN_RECIPROCAL_OVERLAP) matches.push({ index, closeness });
  }
  return matches;
}

function breakpointMatches(call: StructuralCall, entries: Entries): Match[] {
  const kind = kindOf(call);
  const limit = distanceLimit(call);
  const longest = call.type === 'INV' ? call.end - call.start + 1 + 2 * limit : 1;
  const matches: Match[] = [];
  for (const index of entries.overlapping(call.start - limit, call.start + limit, 1, longest)) {
    if (entries.columns.kind[index] !== kind) continue;
    const distance = Math.max(
      Math.abs(entries.starts[index] - call.start),
      farEndDistance(call, entries, index),
    );
    if (distance <= limit) matches.push({ index, closeness: -distance });
  }
  return matches;
}

function distanceLimit({ type, start, end }: StructuralCall): number {
  if (type === 'INS') return MAX_INSERTION_DISTANCE;
  if (type === 'BND') return MAX_BREAKPOINT_DISTANCE;
  return Math.min(MAX_BREAKPOINT_DISTANCE, Math.floor((end - start + 1) * MAX_INVERSION_SHIFT));
}

function farEndDistance(
  { type, end, length, mate }: StructuralCall,
  { ends, columns }: Entries,
  index: number,
): number {
  if (type === 'INV') return Math.abs(ends[index] - end);
  if (type === 'BND') {
    return mate?.contig?.index === columns.mateContig[index]
      ? Math.abs(columns.matePos[index] - mate.pos)
      : Infinity;
  }
  const known = columns.length[index];
  if (length === null || known === 0) return 0;
  return Math.min(length, known) / Math.max(length, known) >= MIN_INSERTION_LENGTH_RATIO ? 0 : Infinity;
}

/** Whether finding no match tells anything: the databases hold no short events, and none without a type or mate. */
export function isMatchable(call: StructuralCall): boolean {
  if (call.type === 'BND') return Boolean(call.mate?.contig);
  return kindOf(call) !== null && (call.length ?? Infinity) >= MIN_STRUCTURAL_LENGTH;
}
