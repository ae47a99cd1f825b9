const BASE_ORDER = 'TCAG';
const STANDARD_CODE = 'FFLLSSSSYY**CC*WLLLLPPPPHHQQRRRRIIIMTTTTNNKKSSRRVVVVAAAADDEEGGGG';
const MITOCHONDRIAL_CODE = 'FFLLSSSSYY**CCWWLLLLPPPPHHQQRRRRIIMMTTTTNNKKSS**VVVVAAAADDEEGGGG';

export const THREE_LETTER_NAMES: Readonly<Record<string, string>> = {
  A: 'Ala',
  C: 'Cys',
  D: 'Asp',
  E: 'Glu',
  F: 'Phe',
  G: 'Gly',
  H: 'His',
  I: 'Ile',
  K: 'Lys',
  L: 'Leu',
  M: 'Met',
  N: 'Asn',
  P: 'Pro',
  Q: 'Gln',
  R: 'Arg',
  S: 'Ser',
  T: 'Thr',
  U: 'Sec',
  V: 'Val',
  W: 'Trp',
  X: 'Xaa',
  Y: 'Tyr',
  '*': 'Ter',
};

// Any other letter makes a codon's index negative.
const BASE_INDEX = new Int16Array(256).fill(-64);
const COMPLEMENT = Buffer.alloc(256, 'N');
for (const [index, base] of [...BASE_ORDER].entries()) {
  BASE_INDEX[base.charCodeAt(0)] = index;
  COMPLEMENT[base.charCodeAt(0)] = 'AGTC'.charCodeAt(index);
}

/** The residue of the codon at offset `at`: `*` for a stop, `X` where a base is unknown. */
export function translateCodon(bases: string, at: number, mitochondrial: boolean): string {
  const index =
    BASE_INDEX[bases.charCodeAt(at)] * 16 +
    BASE_INDEX[bases.charCodeAt(at + 1)] * 4 +
    BASE_INDEX[bases.charCodeAt(at + 2)];
  return index >= 0 ? (mitochondrial ? MITOCHONDRIAL_CODE : STANDARD_CODE)[index] : 'X';
}

/** Translates every whole codon, reading through stops. */
export function translate(bases: string, mitochondrial: boolean): string {
  let residues = '';
  for (let at = 0; at + 3 <= bases.length; at += 3) residues += translateCodon(bases, at, mitochondrial);
  return residues;
}

export function threeLetterNames(residues: string): string {
  let names = '';
  for (const residue of residues) names += THREE_LETTER_NAMES[residue];
  return names;
}

export function reverseComplement(bases: string): string {
  if (bases.length > 12) return reverseComplementBytes(Buffer.from(bases, 'latin1')).toString('latin1');
  let reversed = '';
  for (let at = bases.length - 1; at >= 0; at--)
    reversed += String.fromCharCode(COMPLEMENT[bases.charCodeAt(at)]);
  return reversed;
}

/** Works in place. */
export function reverseComplementBytes(bases: Buffer): Buffer {
  for (let at = 0; at < bases.length; at++) bases[at] = COMPLEMENT[bases[at]];
  return bases.reverse();
}

/** Whether a ribosome starts here as a rule. The mitochondrion has five such codons. */
export function isStartCodon(codon: string, mitochondrial: boolean): boolean {
  return codon === 'ATG' || (mitochondrial && ['ATA', 'ATT', 'ATC', 'GTG'].includes(codon));
}
