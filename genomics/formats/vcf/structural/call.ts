import type { Contig, Span } from '../../../reference/genome.js';

/** `LOH` is copy-neutral loss of heterozygosity, and `CPX` a complex rearrangement. */
export const STRUCTURAL_TYPES = ['DEL', 'DUP', 'INS', 'INV', 'BND', 'CNV', 'LOH', 'CPX'] as const;

export type StructuralType = (typeof STRUCTURAL_TYPES)[number];

export type StructuralSkipCode =
  'unknown_contig' | 'unknown_sv_type' | 'invalid_sv_extent' | 'invalid_breakend' | 'no_copy_number_change';

export interface SkippedStructural {
  status: 'skipped';
  code: StructuralSkipCode;
  reason: string;
}

export type DosageChange = 'loss' | 'gain';

/** The side of a breakpoint whose sequence stays in the joined molecule. */
export type Side = 'left' | 'right';

export interface Mate {
  /** As the file spells it. */
  chrom: string;
  /** Null where the bundle lacks it. */
  contig: Contig | null;
  pos: number;
  side: Side | null;
}

/** What an allele is and where it lies. An insertion or a breakend spans just the base beside it. */
export interface Shape extends Span {
  type: StructuralType;
  subtype: string | null;
  length: number | null;
  /** Bases put in at the junction, as when a deletion replaces what it removes. */
  insertedBases?: number;
  side?: Side | null;
  mate?: Mate;
  /** How the record's fields disagree on the length, as in `END gives 60 bases and SVLEN 61`. */
  lengthConflict?: string;
  /** The breakpoints are not known to the base. */
  imprecise?: boolean;
  /** It was called from read depth or an array, so nothing says that its ends are joined. */
  fromDepth?: boolean;
  startRange?: [number, number] | null;
  endRange?: [number, number] | null;
}

/** One structural allele, in the same terms whichever caller wrote it. */
export interface StructuralCall extends Shape {
  contig: Contig;
  pos: number;
  startRange: [number, number] | null;
  endRange: [number, number] | null;
  copyNumber: number | null;
  /** Null for an insertion, inversion or breakend. `mixed` where samples differ. */
  dosageChange: DosageChange | 'mixed' | 'unknown' | null;
}

export function skipped(code: StructuralSkipCode, reason: string): SkippedStructural {
  return { status: 'skipped', code, reason };
}

/** The same call at another address. */
export function movedCall(call: StructuralCall, contig: Contig, shift: number): StructuralCall {
  const moved = (range: [number, number] | null): [number, number] | null =>
    range && [range[0] + shift, range[1] + shift];
  return {
    ...call,
    contig,
    pos: call.pos + shift,
    start: call.start + shift,
    end: call.end + shift,
    startRange: moved(call.startRange),
    endRange: moved(call.endRange),
  };
}

/** A stretch of a call, to be judged as an event of its own. */
export function partOfCall(
  call: StructuralCall,
  { contig, start, end }: Span & { contig: Contig },
  type = call.type,
): StructuralCall {
  return {
    ...call,
    type,
    contig,
    pos: start - 1,
    start,
    end,
    length: end - start + 1,
    startRange: null,
    endRange: null,
  };
}

export function isSkipped(result: object): result is SkippedStructural {
  return 'status' in result;
}

export function sharedBases(first: Span, second: Span): number {
  return Math.max(0, Math.min(first.end, second.end) - Math.max(first.start, second.start) + 1);
}

export function lengthOf({ start, end }: Span): number {
  return end - start + 1;
}

export function contains(outer: Span, inner: Span): boolean {
  return outer.start <= inner.start && inner.end <= outer.end;
}

/** The last base before a breakend's cut. */
export function cutAfter(pos: number, side: Side | null | undefined): number {
  return side === 'right' ? pos - 1 : pos;
}
