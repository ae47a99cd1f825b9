export const BASE_LETTERS = Buffer.from('ACGT');

export const NOT_A_BASE = 4;

/** For each byte, its place in `BASE_LETTERS`, in either case. */
export const BASE_CODES = new Uint8Array(256).fill(NOT_A_BASE);
BASE_LETTERS.forEach((letter, code) => (BASE_CODES[letter] = BASE_CODES[letter | 0x20] = code));

const LAST_BLANK = ' '.charCodeAt(0);

/** In a FASTA's sequence, everything but blanks and line ends takes a position. */
export function isLetter(byte: number): boolean {
  return byte > LAST_BLANK;
}
