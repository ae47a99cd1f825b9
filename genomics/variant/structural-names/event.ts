import type { Warning } from '../../../common/warning.js';

/** A loss or gain as an array, MLPA or exome report names it. Its breakpoints are never exact. */
export interface NamedEvent {
  chrom: string;
  type: 'DEL' | 'DUP' | 'CNV' | 'LOH';
  /** The first and last base that are known to be affected. */
  start: number;
  end: number;
  /** How far outwards each end may lie, where the name says. */
  outerStart: number | null;
  outerEnd: number | null;
  copyNumber: number | null;
  warnings: Warning[];
}
