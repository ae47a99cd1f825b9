import type { VcfRecord } from '../record.js';

const MAX_QUOTED_CHARACTERS = 40;

/** A whole number, also when written as `1200.0` or `1e+06`. */
export function wholeNumber(text: string | null | undefined): number | null {
  if (!text) return null;
  const value = Number(text);
  return Number.isSafeInteger(value) ? value : null;
}

/** An INFO value that is given either once or for each ALT. */
export function alleleInfo(record: VcfRecord, key: string, altIndex: number): string | null {
  const text = record.info(key);
  if (!text?.includes(',')) return text;
  return text.split(',')[altIndex] ?? null;
}

/** `SVLEN` without its sign, which callers disagree on. Zero counts as not stated. */
export function statedLength(record: VcfRecord, altIndex: number): number | null {
  return Math.abs(wholeNumber(alleleInfo(record, 'SVLEN', altIndex)) ?? 0) || null;
}

/** An allele short enough to quote in a message. */
export function quoted(allele: string): string {
  return allele.length > MAX_QUOTED_CHARACTERS ? `${allele.slice(0, MAX_QUOTED_CHARACTERS)}…` : allele;
}
