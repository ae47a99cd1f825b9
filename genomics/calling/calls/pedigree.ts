import type { Sample } from '../assay.js';

/** One sample at a site with any number of alleles. */
export interface SiteGenotype {
  /** Indexes into REF and ALT; null where it was not called. */
  alleles: number[] | null;
  /** For each of the site's alleles. */
  reads: number[] | null;
  quality: number | null;
}

export const CONFIDENT_GENOTYPE_QUALITY = 20;

/**
 * In a repeat, a parent's reads can show three alleles about equally, and the caller picks two unsurely.
 * Where a child must have inherited the third, that one replaces the weaker, with a quality of 0. A parent
 * who is homozygous or confidently called is never changed, so no de novo variant is explained away.
 */
export function settleByPedigree(samples: Sample[], genotypes: SiteGenotype[]): SiteGenotype[] {
  const allelesOf = (...relationships: Sample['relationship'][]): number[][] =>
    genotypes.flatMap(({ alleles }, at) =>
      alleles?.length === 2 && relationships.includes(samples[at].relationship) ? [alleles] : [],
    );

  return genotypes.map((genotype, at) => {
    const { relationship } = samples[at];
    const { alleles, reads, quality } = genotype;
    if (relationship !== 'mother' && relationship !== 'father') return genotype;
    if (new Set(alleles).size !== 2 || reads === null || (quality ?? Infinity) >= CONFIDENT_GENOTYPE_QUALITY)
      return genotype;
    const [partner] = allelesOf(relationship === 'mother' ? 'father' : 'mother');
    const [weaker, stronger] = alleles!.toSorted((a, b) => reads[a] - reads[b]);
    // For each child, the alleles that can have come from this parent.
    const passedOn = allelesOf('proband', 'sibling').map((child) =>
      child.filter((_, side) => partner?.includes(child[1 - side]) ?? true),
    );
    const explainsAll = (pair: number[]): boolean =>
      passedOn.every((options) => options.some((allele) => pair.includes(allele)));
    if (explainsAll(alleles!)) return genotype;
    const third = passedOn
      .flat()
      .find((allele) => reads[allele] >= Math.max(2, reads[weaker] / 2) && explainsAll([stronger, allele]));
    return third === undefined
      ? genotype
      : { alleles: [stronger, third].sort((a, b) => a - b), reads, quality: 0 };
  });
}
