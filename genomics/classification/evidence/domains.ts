import type { CodonRange, Effect, GeneFacts, KnownDomain } from './types.js';

/** A match to a family of sequences shows no function. Pathogenic missense changes in it do. */
const CRITICAL_VARIANTS = 3;
const FREE_OF_BENIGN = { pathogenic: 10, benignShare: 0.05 };

export function overlapsAny(ranges: CodonRange[], codons: CodonRange | null): boolean {
  return !!codons && ranges.some(([first, last]) => first <= codons[1] && last >= codons[0]);
}

export function domainAt({ domains }: GeneFacts, { codons }: Effect): KnownDomain | undefined {
  return domains?.find(({ first, last }) => overlapsAny([[first, last]], codons));
}

export function isCritical({ pathogenic, benign }: KnownDomain): boolean {
  return pathogenic >= CRITICAL_VARIANTS && pathogenic > benign;
}

export function isFreeOfBenign({ pathogenic, benign }: KnownDomain): boolean {
  return pathogenic >= FREE_OF_BENIGN.pathogenic && benign <= FREE_OF_BENIGN.benignShare * pathogenic;
}
