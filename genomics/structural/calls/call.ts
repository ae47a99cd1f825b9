import type { Contig, Span } from '../../reference/genome.js';
import type { SkippedStructural, StructuralSkipCode, StructuralType } from '../annotation.js';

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
  /** Bases that a deletion puts in place of those that it removes. */
  insertedBases?: number;
  side?: Side | null;
  mate?: Mate;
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

export function isSkipped(result: object): result is SkippedStructural {
  return 'status' in result;
}
