import { BASE_CODES, BASE_LETTERS, NOT_A_BASE } from '../sequence/base-codes.js';

/** Every allele table begins with these columns. The text is set only where the code is `SPELLED_OUT`. */
export const ALLELE_CODE_COLUMN = 0;
export const ALLELE_TEXT_COLUMN = 0;
export const SPELLED_OUT = 0;

const MAX_CODED_BASES = 13;
const REF_LENGTH_SHIFT = 2 * MAX_CODED_BASES + 1;

/** REF and ALT as one integer that no other pair shares: REF's length, a marker bit, two bits a base. */
export function alleleCode(ref: string, alt: string): number {
  if (ref.length + alt.length > MAX_CODED_BASES) return SPELLED_OUT;
  const bases = appendBases(appendBases(1, ref), alt);
  return bases === SPELLED_OUT ? SPELLED_OUT : ((ref.length - 1) << REF_LENGTH_SHIFT) | bases;
}

function appendBases(code: number, bases: string): number {
  for (let at = 0; at < bases.length && code !== SPELLED_OUT; at++) {
    const base = BASE_CODES[bases.charCodeAt(at)];
    code = base < NOT_A_BASE ? (code << 2) | base : SPELLED_OUT;
  }
  return code;
}

export function decodeAlleleCode(code: number): [ref: string, alt: string] {
  let bases = '';
  for (let rest = code & ((1 << REF_LENGTH_SHIFT) - 1); rest > 1; rest >>= 2) {
    bases = String.fromCharCode(BASE_LETTERS[rest & 3]) + bases;
  }
  const refLength = (code >>> REF_LENGTH_SHIFT) + 1;
  return [bases.slice(0, refLength), bases.slice(refLength)];
}
