import type { Block } from '../table/block.js';
import type { TableWriter } from '../table/table-writer.js';
import { BASE_CODES, BASE_LETTERS, NOT_A_BASE } from '../sequence/base-codes.js';

/** Every allele table begins with these columns. The text is set only where the code is `SPELLED_OUT`. */
const ALLELE_CODE_COLUMN = 0;
const ALLELE_TEXT_COLUMN = 0;
const SPELLED_OUT = 0;

const HIGHEST_SUBSTITUTION = 0b1_11_11;
const MAX_CODED_BASES = 13;
const REF_LENGTH_BITS = 4;

interface Change {
  ref: string;
  alt: string;
}

export function writeAllele(table: TableWriter, { ref, alt }: Change): void {
  const code = alleleCode(ref, alt);
  table.setNumber(ALLELE_CODE_COLUMN, code);
  if (code === SPELLED_OUT) table.setText(ALLELE_TEXT_COLUMN, `${ref}>${alt}`);
}

export function readAllele(block: Block, row: number): Change {
  const code = block.number(ALLELE_CODE_COLUMN, row);
  const [ref, alt] =
    code === SPELLED_OUT ? block.text(ALLELE_TEXT_COLUMN, row).split('>') : decodeAlleleCode(code);
  return { ref, alt };
}

export function holdsAllele(block: Block, row: number, { ref, alt }: Change): boolean {
  const code = block.number(ALLELE_CODE_COLUMN, row);
  return (
    code === alleleCode(ref, alt) &&
    (code !== SPELLED_OUT || block.text(ALLELE_TEXT_COLUMN, row) === `${ref}>${alt}`)
  );
}

/**
 * REF and ALT as one integer that no other pair shares, and that is small for short alleles: a marker bit, two
 * bits a base and, unless both are one base, REF's length.
 */
function alleleCode(ref: string, alt: string): number {
  if (ref.length + alt.length > MAX_CODED_BASES) return SPELLED_OUT;
  const bases = appendBases(appendBases(1, ref), alt);
  return bases <= HIGHEST_SUBSTITUTION ? bases : (bases << REF_LENGTH_BITS) | ref.length;
}

function appendBases(code: number, bases: string): number {
  for (let at = 0; at < bases.length && code !== SPELLED_OUT; at++) {
    const base = BASE_CODES[bases.charCodeAt(at)];
    code = base < NOT_A_BASE ? (code << 2) | base : SPELLED_OUT;
  }
  return code;
}

function decodeAlleleCode(code: number): [ref: string, alt: string] {
  let bases = '';
  const isSubstitution = code <= HIGHEST_SUBSTITUTION;
  for (let rest = isSubstitution ? code : code >> REF_LENGTH_BITS; rest > 1; rest >>= 2) {
    bases = String.fromCharCode(BASE_LETTERS[rest & 3]) + bases;
  }
  const refLength = isSubstitution ? 1 : code % 2 ** REF_LENGTH_BITS;
  return [bases.slice(0, refLength), bases.slice(refLength)];
}
