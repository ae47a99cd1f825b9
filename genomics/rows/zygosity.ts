/** How a sample stands to one alternate allele. The variant table keeps one letter per sample. */
export const ZYGOSITY_LETTER = {
  /** Two or more copies were called, and some but not all are this allele. */
  heterozygous: 'e',
  homozygous: 'o',
  /** One copy was called, and it is this allele. */
  haploid: 'h',
  /** One copy is this allele and another was not called, as in `./1`. */
  half_call: 'p',
  reference: 'r',
  /** Fully called, with some other alternate allele and not this one. */
  other_allele: 'x',
  /** Also a genotype that rests on no informative read. */
  no_call: '.',
  /** The caller gives no genotype, and its read counts or copy number, if any, show the allele. */
  not_genotyped: 'n',
} as const;

export type Zygosity = keyof typeof ZYGOSITY_LETTER;

export const ZYGOSITIES = Object.keys(ZYGOSITY_LETTER) as Zygosity[];

export const CARRIER_ZYGOSITIES: readonly Zygosity[] = [
  'heterozygous',
  'homozygous',
  'haploid',
  'half_call',
  'not_genotyped',
];

const BY_LETTER = new Map<string, Zygosity>(ZYGOSITIES.map((name) => [ZYGOSITY_LETTER[name], name]));

export function zygosityOfLetter(letter: string): Zygosity {
  return BY_LETTER.get(letter) ?? 'no_call';
}

export function lettersOf(zygosities: readonly Zygosity[]): string[] {
  return zygosities.map((zygosity) => ZYGOSITY_LETTER[zygosity]);
}
