import type { Sex } from './pedigree.js';

const MIN_SITES = 20;
/** A woman can be homozygous along one haplotype, so the want of heterozygous calls counts only over more of X. */
const MALE_NEEDS = { sites: 50, regions: 4 };
const REGION_BASES = 1_000_000;
const HETEROZYGOUS_SHARE = { maleAtMost: 0.15, femaleAtLeast: 0.35 };

/** A substitution that a sample carries on X, outside the pseudoautosomal regions. */
export interface XSite {
  pos: number;
  heterozygous: boolean;
}

/** The sex that the calls on X show; null where they are too few, or between the two. */
export function sexOfCalls(sites: readonly XSite[]): Sex | null {
  if (sites.length < MIN_SITES) return null;
  const share = sites.filter(({ heterozygous }) => heterozygous).length / sites.length;
  if (share >= HETEROZYGOUS_SHARE.femaleAtLeast) return 'female';
  const regions = new Set(sites.map(({ pos }) => Math.floor(pos / REGION_BASES))).size;
  const isEnough = sites.length >= MALE_NEEDS.sites || regions >= MALE_NEEDS.regions;
  return share <= HETEROZYGOUS_SHARE.maleAtMost && isEnough ? 'male' : null;
}
