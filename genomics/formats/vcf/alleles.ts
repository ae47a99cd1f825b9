import { Column, MAX_POSITION, type VcfRecord } from './record.js';

export type AlleleKind =
  | 'bases'
  /** `<NON_REF>` and its like, which stand for any allele that was not seen. */
  | 'placeholder'
  | 'spanning_deletion'
  /** A symbolic allele or a breakend. */
  | 'structural'
  | 'invalid';

const BASES = /^[ACGTN]+$/i;
const STRUCTURAL =
  /^(<[^<>\s]+>|[ACGTN]+<[^<>\s]+>|\.[ACGTN]+|[ACGTN]+\.|[ACGTN.]*([[\]])[^[\]\s]+\2[ACGTN.]*)$/i;
const PLACEHOLDERS = new Set(['<NON_REF>', '<*>', '<X>', '.']);
const SPANS_ITS_LENGTH = /^<(DEL|DUP|INV|CNV)/;

export function isBases(allele: string): boolean {
  return allele === 'A' || allele === 'C' || allele === 'G' || allele === 'T' || BASES.test(allele);
}

export function alleleKind(alt: string): AlleleKind {
  if (isBases(alt)) return 'bases';
  if (PLACEHOLDERS.has(alt)) return 'placeholder';
  if (alt === '*') return 'spanning_deletion';
  return STRUCTURAL.test(alt) && !/^[[\]].*[[\]]$/.test(alt) ? 'structural' : 'invalid';
}

export function lastRefBase(record: VcfRecord): number {
  return record.pos + record.columnEnd(Column.REF) - record.columnStart(Column.REF) - 1;
}

/** The last base that an index must find the record by: the furthest that REF, END or SVLEN reaches. */
export function lastBase(record: VcfRecord): number {
  let last = Math.max(lastRefBase(record), Number.parseInt(record.info('END') ?? '') || 0);
  if (record.alts.some((alt) => SPANS_ITS_LENGTH.test(alt))) {
    for (const length of record.info('SVLEN')?.split(',') ?? []) {
      last = Math.max(last, record.pos + (Math.abs(Number.parseInt(length)) || 0));
    }
  }
  return Math.min(last, MAX_POSITION);
}
