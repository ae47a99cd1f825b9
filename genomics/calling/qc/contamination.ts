import type { Warning } from '../../../common/warning.js';
import { logLikelihood, rounded, sum } from '../../../common/statistics.js';

/** An autosomal variant that a sample carries. */
export interface CarriedSite {
  chrom: string;
  pos: number;
  /** Its reads of the reference and the alternate allele. Null for an indel or a filtered call, which is only a neighbour. */
  depths: [reference: number, alternate: number] | null;
}

export interface Contamination {
  /** The share of reads that come from another person; null with too few sites. */
  fraction: number | null;
  /** Homozygous sites, which hold nearly all of the evidence. */
  sites: number;
  verdict: 'clean' | 'contaminated' | 'too_few_sites';
}

/** The share of reads that show the reference allele at a clean homozygous site. */
export const ERROR_RATE = { usual: 0.002, nanopore: 0.02 };

/** Laboratories commonly accept a sample below this. */
const TOLERATED_FRACTION = 0.02;
/** The log10 odds against a clean sample that a warning needs. */
const MIN_EVIDENCE = 2;
const MIN_SITES = { contaminated: 10, clean: 30 };
const MIN_DEPTH = 10;
/** Variants this close together are often mismapped reads, which look like a stranger's. */
const MIN_SPACING = 50;
/** At greater depth, capture and mapping bias outweigh chance, so reads are scaled down to this. */
const MAX_DEPTH = 100;
const HOMOZYGOUS_FROM = 0.8;
const FRACTIONS = Array.from({ length: 100 }, (_, step) => step / 200);

/** How often a stranger has 0, 1 and 2 reference alleles where a person is homozygous for the alternate one. */
const STRANGER = [0.55, 0.33, 0.12];
const SITE_KINDS = { heterozygous: 0.58, homozygous: 0.38, artefact: 0.04 };
const HETEROZYGOUS_BIAS = [-0.07, 0, 0.07];

/**
 * Estimates how much of a sample is another person's DNA. Where the sample is homozygous for an allele, reads of
 * the reference allele are errors or the stranger's. Genotypes are not taken as called, since a caller mistakes
 * just these sites for heterozygous ones. The sites come in the genome's order.
 */
export function estimateContamination(
  sites: Iterable<CarriedSite>,
  errorRate = ERROR_RATE.usual,
): Contamination {
  const tally = new ContaminationTally();
  for (const site of sites) tally.add(site);
  return tally.estimate(errorRate);
}

/** The same for sites that stream past. Its memory does not grow with their number. */
export class ContaminationTally {
  /** How many sites have each depth and count of reference reads. */
  private readonly counts = Array.from({ length: MAX_DEPTH + 1 }, (_, depth) => new Uint32Array(depth + 1));
  private homozygous = 0;
  /** It is counted once the next site proves to be far enough. */
  private last: CarriedSite | null = null;

  add(site: CarriedSite): void {
    const isCrowded = this.last?.chrom === site.chrom && site.pos - this.last.pos < MIN_SPACING;
    if (!isCrowded) this.countLast();
    this.last = isCrowded ? { ...site, depths: null } : site;
  }

  private countLast(): void {
    const [reference, alternate] = this.last?.depths ?? [0, 0];
    this.last = null;
    const depth = reference + alternate;
    if (!(depth >= MIN_DEPTH && reference >= 0 && alternate >= reference)) return;
    const kept = Math.min(Math.round(depth), MAX_DEPTH);
    this.counts[kept][Math.round((reference * kept) / depth)]++;
    if (alternate >= HOMOZYGOUS_FROM * depth) this.homozygous++;
  }

  estimate(errorRate = ERROR_RATE.usual): Contamination {
    this.countLast();
    const fits = FRACTIONS.map((fraction) => this.logLikelihood(fraction, errorRate));
    const best = fits.indexOf(Math.max(...fits));
    const [fraction, sites] = [FRACTIONS[best], this.homozygous];
    if (
      fraction >= TOLERATED_FRACTION &&
      fits[best] - fits[0] >= MIN_EVIDENCE &&
      sites >= MIN_SITES.contaminated
    )
      return { fraction, sites, verdict: 'contaminated' };
    return sites >= MIN_SITES.clean
      ? { fraction, sites, verdict: 'clean' }
      : { fraction: null, sites, verdict: 'too_few_sites' };
  }

  private logLikelihood(fraction: number, errorRate: number): number {
    let total = 0;
    for (const [depth, byReference] of this.counts.entries()) {
      for (const [reference, count] of byReference.entries()) {
        if (count > 0) total += count * Math.log10(siteChance(reference, depth, fraction, errorRate));
      }
    }
    return total;
  }
}

/** The chance of a site's reads, in a given order. */
function siteChance(reference: number, depth: number, fraction: number, errorRate: number): number {
  const chance = (share: number): number => 10 ** logLikelihood(reference, depth, share);
  const homozygous = STRANGER.map((weight, copies) => weight * chance(errorRate + (fraction * copies) / 2));
  const heterozygous = HETEROZYGOUS_BIAS.map((bias) => chance(0.5 + bias) / HETEROZYGOUS_BIAS.length);
  // An artefact has any share of reference reads, each as likely as the next.
  let artefact = 1 / (depth + 1);
  for (let read = 1; read <= reference; read++) artefact *= read / (depth - read + 1);
  return (
    SITE_KINDS.homozygous * sum(homozygous) +
    SITE_KINDS.heterozygous * sum(heterozygous) +
    SITE_KINDS.artefact * artefact
  );
}

export function contaminationWarnings(label: string, { verdict, fraction, sites }: Contamination): Warning[] {
  if (verdict !== 'contaminated') return [];
  const message = `About ${rounded(100 * fraction!, 1)}% of the reads of ${label} look like another person's, judged at ${sites} homozygous sites. Genotypes and low-fraction calls may be wrong. Check the sample, and ask about a transplant or a transfusion.`;
  return [{ code: 'contamination', message }];
}
