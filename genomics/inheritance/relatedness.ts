import type { Warning } from '../../common/warning.js';

export const RELATEDNESS_CHECKS = [
  'parent_child',
  'trio',
  'distinct_people',
  'same_person',
  'tumor_normal',
] as const;
export const CHECK_VERDICTS = ['consistent', 'inconsistent', 'too_few_sites'] as const;

export type CheckVerdict = (typeof CHECK_VERDICTS)[number];

/** What some samples are declared to be. A child comes last, and a tumour first. */
export interface Relation {
  check: (typeof RELATEDNESS_CHECKS)[number];
  columns: number[];
}

export interface RelatednessCheck {
  check: Relation['check'];
  /** Labels. A child comes last. */
  samples: string[];
  /** Those that could have shown a conflict. */
  sites: number;
  conflicts: number;
  verdict: CheckVerdict;
}

/** One sample at an autosomal substitution. Each value is null unless the call is good enough to judge by. */
export interface SiteCall {
  /** Of the alternate allele. */
  copies: number | null;
  referenceShare: number | null;
}

interface Rule {
  /** Whether a site conflicts, or null where it says nothing. */
  conflicts(calls: SiteCall[]): boolean | null;
  /** The share of conflicts that errors stay below, and the wrong person exceeds. */
  tolerated: number;
  /** Sites needed for a verdict of `consistent`. */
  minSites: number;
  /** Sites needed for a verdict of `inconsistent`. */
  minSitesToFail?: number;
  /** A conflict needs a reference call, so files that list only variants cannot pass. */
  needsReferenceCalls?: true;
  code: string;
  fault(labels: string[]): string;
}

const MIN_CONFLICTS = 3;
/** Relatives can share every allele of a short region, so sameness shows only over many sites or many regions. */
const MIN_REGIONS_FOR_SAMENESS = 30;
const REGION_BASES = 1_000_000;
const LEAST_DEPTH = 10;
const LEAST_QUALITY = 20;

function byCopies(conflicts: (copies: number[]) => boolean): Rule['conflicts'] {
  return (calls) =>
    calls.every(({ copies }) => copies !== null) && calls.some(({ copies }) => copies! > 0)
      ? conflicts(calls.map(({ copies }) => copies!))
      : null;
}

function breaksMendel([first, second, child]: number[]): boolean {
  const fewest = Number(first === 2) + Number(second === 2);
  const most = Number(first > 0) + Number(second > 0);
  return child < fewest || child > most;
}

const RULES: Record<Relation['check'], Rule> = {
  parent_child: {
    conflicts: byCopies(([parent, child]) => Math.abs(parent - child) === 2),
    tolerated: 0.02,
    minSites: 30,
    needsReferenceCalls: true,
    code: 'relationship_mismatch',
    fault: ([parent, child]) => `${parent} does not look like a parent of ${child}: they share no allele at`,
  },
  trio: {
    conflicts: byCopies(breaksMendel),
    // A shorter list may be just the child's de novo variants.
    minSitesToFail: 10,
    needsReferenceCalls: true,
    tolerated: 0.05,
    minSites: 30,
    code: 'relationship_mismatch',
    fault: ([first, second, child]) =>
      `${first} and ${second} do not look like the parents of ${child}: Mendel's rules fail at`,
  },
  distinct_people: {
    conflicts: byCopies(([first, second]) => first === second),
    tolerated: 0.95,
    minSites: 200,
    code: 'relationship_mismatch',
    fault: ([first, second]) =>
      `${first} and ${second} look like one person: their genotypes are the same at`,
  },
  same_person: {
    conflicts: byCopies(([first, second]) => first !== second),
    tolerated: 0.1,
    minSites: 30,
    code: 'identity_mismatch',
    fault: ([first, second]) =>
      `${first} and ${second} do not look like one person: their genotypes differ at`,
  },
  // A tumour gains alleles and loses one of two, but it cannot get back a reference allele that its owner lacks.
  tumor_normal: {
    conflicts: ([{ referenceShare: tumour }, { referenceShare: normal }]) =>
      tumour === null || normal === null || normal > 0.05 ? null : tumour > 0.2,
    tolerated: 0.05,
    minSites: 10,
    code: 'tumor_normal_mismatch',
    fault: ([tumour, normal]) =>
      `${tumour} does not match its normal ${normal}: it has an allele that the homozygous normal lacks at`,
  },
};

/** A depth or a quality that the file does not state is not held against a call. */
export function siteCall(
  copies: number | null,
  {
    depth,
    quality,
    reads,
  }: { depth: number | null; quality: number | null; reads: readonly number[] | null },
): SiteCall {
  const [reference, alternate] = reads ?? [0, 0];
  const isSure = (depth ?? Infinity) >= LEAST_DEPTH && (quality ?? Infinity) >= LEAST_QUALITY;
  return {
    copies: isSure ? copies : null,
    referenceShare: reference + alternate >= LEAST_DEPTH ? reference / (reference + alternate) : null,
  };
}

/** Tests what samples are declared to be against their autosomal substitutions. */
export class RelationTally {
  private readonly tallies: (Relation & {
    sites: number;
    conflicts: number;
    regions: Set<string>;
    hasReferenceCalls?: true;
  })[];

  constructor(
    relations: readonly Relation[],
    private readonly labels: readonly string[],
  ) {
    this.tallies = relations.map((relation) => ({ ...relation, sites: 0, conflicts: 0, regions: new Set() }));
  }

  add({ chrom, pos }: { chrom: string; pos: number }, calls: readonly SiteCall[]): void {
    const region = `${chrom}:${Math.floor(pos / REGION_BASES)}`;
    for (const tally of this.tallies) {
      const conflicts = RULES[tally.check].conflicts(tally.columns.map((column) => calls[column]));
      if (conflicts === null) continue;
      tally.sites++;
      tally.regions.add(region);
      if (conflicts) tally.conflicts++;
      if (tally.columns.some((column) => calls[column].copies === 0)) tally.hasReferenceCalls = true;
    }
  }

  finish(): RelatednessCheck[] {
    return this.tallies.map(({ check, columns, sites, conflicts, regions, hasReferenceCalls }) => {
      const { minSites, minSitesToFail = 0, tolerated, needsReferenceCalls } = RULES[check];
      const isOfSameness = check === 'distinct_people';
      const enough = sites >= minSites || (isOfSameness && regions.size >= MIN_REGIONS_FOR_SAMENESS);
      const canFail = isOfSameness ? enough : sites >= minSitesToFail;
      const fails = canFail && conflicts >= MIN_CONFLICTS && conflicts > tolerated * sites;
      const couldFail = hasReferenceCalls || !needsReferenceCalls;
      return {
        check,
        samples: columns.map((column) => this.labels[column]),
        sites,
        conflicts,
        verdict: fails ? 'inconsistent' : enough && couldFail ? 'consistent' : 'too_few_sites',
      };
    });
  }
}

export function relatednessWarnings(checks: readonly RelatednessCheck[]): Warning[] {
  return checks
    .filter(({ verdict }) => verdict === 'inconsistent')
    .map(({ check, samples, sites, conflicts }) => ({
      code: RULES[check].code,
      message: `${RULES[check].fault(samples)} ${conflicts} of ${sites} sites. Check for a sample swap or contamination.`,
      count: conflicts,
    }));
}
