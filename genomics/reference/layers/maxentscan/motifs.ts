export type SiteKind = 'donor' | 'acceptor';

/** How many bases of each motif lie before and after the exon's boundary, along the transcript. */
export const MOTIF_REACH: Record<SiteKind, { before: number; after: number }> = {
  donor: { before: 3, after: 6 },
  acceptor: { before: 20, after: 3 },
};

/** Which of an acceptor's 21 other bases each of its nine tables covers. The last four are the overlaps, and divide. */
// prettier-ignore
export const ACCEPTOR_WORDS: [offset: number, length: number][] = [
  [0, 7], [7, 7], [14, 7], [4, 7], [11, 7], [4, 3], [7, 4], [11, 3], [14, 4],
];
const MULTIPLYING_TABLES = 5;
export const DONOR_WORD_LENGTH = 7;

/** Yeo and Burge 2004: the frequencies of A, C, G and T at an intron's first two and last two bases. */
const BACKGROUND = [0.27, 0.23, 0.23, 0.27];
const inBits = (frequencies: number[]) =>
  frequencies.map((share, base) => Math.log2(share / BACKGROUND[base]));
const CONSENSUS: Record<SiteKind, number[][]> = {
  donor: [inBits([0.004, 0.0032, 0.9896, 0.0032]), inBits([0.0034, 0.0039, 0.0042, 0.9884])],
  acceptor: [inBits([0.9903, 0.0032, 0.0034, 0.003]), inBits([0.0027, 0.0037, 0.9905, 0.003])],
};

/** Base-2 logarithms, each at the index that its word spells in base 4, with A, C, G and T as 0 to 3. */
export interface MotifTables {
  donor: number[];
  acceptor: number[][];
}

const DIGITS = Int8Array.from({ length: 128 }, (_, code) => 'ACGT'.indexOf(String.fromCharCode(code)));

function digitAt(bases: string, at: number): number {
  return DIGITS[bases.charCodeAt(at)];
}

export function wordIndex(word: string): number {
  let index = 0;
  for (let at = 0; at < word.length; at++) index = index * 4 + digitAt(word, at);
  return index;
}

/** MaxEntScan's score, in bits, of the site whose boundary lies before `bases[boundary]`. All bases must be known. */
export function motifScore(tables: MotifTables, kind: SiteKind, bases: string, boundary: number): number {
  const { before, after } = MOTIF_REACH[kind];
  const pair = kind === 'donor' ? boundary : boundary - 2;
  const rest = bases.slice(boundary - before, pair) + bases.slice(pair + 2, boundary + after);
  let score = CONSENSUS[kind][0][digitAt(bases, pair)] + CONSENSUS[kind][1][digitAt(bases, pair + 1)];
  if (kind === 'donor') return score + tables.donor[wordIndex(rest)];
  ACCEPTOR_WORDS.forEach(([offset, length], table) => {
    const bits = tables.acceptor[table][wordIndex(rest.slice(offset, offset + length))];
    score += table < MULTIPLYING_TABLES ? bits : -bits;
  });
  return score;
}
