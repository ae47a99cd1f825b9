import type { Warning } from '../../../common/warning.js';
import type { VcfRecord } from '../../formats/vcf/record.js';
import type { Sample } from '../assay.js';
import { alleleNumbers } from '../calls/call.js';
import { alleleIndexes } from '../calls/germline.js';
import { CONFIDENT_GENOTYPE_QUALITY } from '../calls/pedigree.js';
import { CALLABLE_DEPTH } from './coverage.js';

export interface RelatednessCheck {
  check: 'parent_child' | 'trio' | 'distinct_people' | 'tumor_normal';
  /** Labels. A child comes last. */
  samples: string[];
  /** Those that could have shown a conflict. */
  sites: number;
  conflicts: number;
  verdict: 'consistent' | 'inconsistent' | 'too_few_sites';
}

interface Rule {
  check: RelatednessCheck['check'];
  columns: number[];
  /** Whether a site conflicts, or null where it says nothing. */
  conflicts(record: VcfRecord): boolean | null;
  /** The share of conflicts that errors stay below, and the wrong person exceeds. */
  tolerated: number;
  /** Sites needed for a verdict of `consistent`. */
  minSites: number;
}

const MIN_CONFLICTS = 3;

/** Tests what the samples are declared to be against their autosomal substitutions. */
export class RelatednessTally {
  private readonly tallies: { rule: Rule; sites: number; conflicts: number }[];

  constructor(private readonly samples: Sample[]) {
    this.tallies = [...familyRules(samples), ...pairRules(samples)].map((rule) => ({
      rule,
      sites: 0,
      conflicts: 0,
    }));
  }

  add(record: VcfRecord): void {
    for (const tally of this.tallies) {
      const conflicts = tally.rule.conflicts(record);
      if (conflicts !== null) tally.sites++;
      if (conflicts) tally.conflicts++;
    }
  }

  finish(): RelatednessCheck[] {
    return this.tallies.map(({ rule, sites, conflicts }) => {
      const enough = sites >= rule.minSites;
      // Relatives can share every allele of a short region, so sameness shows only over many sites.
      const judged = enough || rule.check !== 'distinct_people';
      const fails = judged && conflicts >= MIN_CONFLICTS && conflicts > rule.tolerated * sites;
      return {
        check: rule.check,
        samples: rule.columns.map((column) => this.samples[column].label),
        sites,
        conflicts,
        verdict: fails ? 'inconsistent' : enough ? 'consistent' : 'too_few_sites',
      };
    });
  }
}

function familyRules(samples: Sample[]): Rule[] {
  const columnsOf = (...relationships: string[]): number[] =>
    samples.flatMap(({ relationship }, column) =>
      relationships.includes(relationship ?? '') ? [column] : [],
    );
  const parents = columnsOf('mother', 'father');
  const children = columnsOf('proband', 'sibling');
  const rules: Rule[] = [];
  for (const child of children) {
    for (const parent of parents) {
      rules.push(genotypeRule('parent_child', [parent, child], 0.02, 30, ([a, b]) => Math.abs(a - b) === 2));
      rules.push(genotypeRule('distinct_people', [parent, child], 0.95, 200, ([a, b]) => a === b));
    }
    if (parents.length === 2) rules.push(genotypeRule('trio', [...parents, child], 0.05, 30, breaksMendel));
  }
  if (parents.length === 2)
    rules.push(genotypeRule('distinct_people', parents, 0.95, 200, ([a, b]) => a === b));
  return rules;
}

/** `conflicts` is given each sample's count of the alternate allele. */
function genotypeRule(
  check: Rule['check'],
  columns: number[],
  tolerated: number,
  minSites: number,
  conflicts: (copies: number[]) => boolean,
): Rule {
  return {
    check,
    columns,
    tolerated,
    minSites,
    conflicts(record) {
      if (record.filter !== null && record.filter !== 'PASS') return null;
      const copies = columns.map((column) => confidentCopies(record, column));
      return copies.every((count) => count !== null) && copies.some((count) => count > 0)
        ? conflicts(copies)
        : null;
    },
  };
}

function breaksMendel([first, second, child]: number[]): boolean {
  const fewest = Number(first === 2) + Number(second === 2);
  const most = Number(first > 0) + Number(second > 0);
  return child < fewest || child > most;
}

function confidentCopies(record: VcfRecord, column: number): number | null {
  const alleles = alleleIndexes(record.sampleField(column, 'GT'));
  const isDeep = Number(record.sampleField(column, 'DP')) >= CALLABLE_DEPTH;
  const isSure = Number(record.sampleField(column, 'GQ') ?? Infinity) >= CONFIDENT_GENOTYPE_QUALITY;
  return alleles?.length === 2 && isDeep && isSure ? alleles[0] + alleles[1] : null;
}

/** A tumour gains alleles and loses one of two, but it cannot get back a reference allele that its owner lacks. */
function pairRules(samples: Sample[]): Rule[] {
  const columns = ['tumor', 'normal'].map((role) => samples.findIndex((sample) => sample.role === role));
  if (columns.includes(-1)) return [];
  const conflicts = (record: VcfRecord): boolean | null => {
    const [tumour, normal] = columns.map((column) => referenceShare(record, column));
    return tumour === null || normal === null || normal > 0.05 ? null : tumour > 0.2;
  };
  return [{ check: 'tumor_normal', columns, tolerated: 0.05, minSites: 10, conflicts }];
}

function referenceShare(record: VcfRecord, column: number): number | null {
  const [reference, alternate] = alleleNumbers(record, column, 'AD') ?? [0, 0];
  return reference + alternate >= CALLABLE_DEPTH ? reference / (reference + alternate) : null;
}

const MISMATCHES: Record<RelatednessCheck['check'], (labels: string[]) => Warning> = {
  parent_child: ([parent, child]) => ({
    code: 'relationship_mismatch',
    message: `${parent} does not look like a parent of ${child}: they share no allele at`,
  }),
  trio: ([first, second, child]) => ({
    code: 'relationship_mismatch',
    message: `${first} and ${second} do not look like the parents of ${child}: Mendel's rules fail at`,
  }),
  distinct_people: ([first, second]) => ({
    code: 'relationship_mismatch',
    message: `${first} and ${second} look like one person: their genotypes are the same at`,
  }),
  tumor_normal: ([tumour, normal]) => ({
    code: 'tumor_normal_mismatch',
    message: `${tumour} does not match its normal ${normal}: it has an allele that the homozygous normal lacks at`,
  }),
};

export function relatednessWarnings(checks: RelatednessCheck[]): Warning[] {
  return checks
    .filter(({ verdict }) => verdict === 'inconsistent')
    .map(({ check, samples, sites, conflicts }) => {
      const { code, message } = MISMATCHES[check](samples);
      return {
        code,
        message: `${message} ${conflicts} of ${sites} sites. Check for a sample swap or contamination.`,
        count: conflicts,
      };
    });
}
