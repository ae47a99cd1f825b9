import type { Assembly } from '../../common/assembly.js';
import {
  contaminationWarnings,
  estimateContamination,
  ERROR_RATE,
} from '../../genomics/calling/qc/contamination.js';
import { compartmentOf } from '../../genomics/inheritance/patterns.js';
import {
  relatednessWarnings,
  RelationTally,
  type SiteCall,
  siteCall,
} from '../../genomics/inheritance/relatedness.js';
import { sexOfCalls } from '../../genomics/inheritance/sex.js';
import { CARRIER_ZYGOSITIES, type Zygosity } from '../../genomics/rows/zygosity.js';
import type { Person } from '../../storage/cases/case.js';
import type { CheckCall, CheckSite } from '../../storage/variant-tables/check-sites.js';
import type { Check } from './check.js';
import { type CaseSample, relationsOf } from './samples.js';

/** A sample's calls, each with its site. */
export type SampleCalls = { site: CheckSite; call: CheckCall }[];

const COPIES: Partial<Record<Zygosity, number>> = { reference: 0, heterozygous: 1, homozygous: 2 };
const NO_RECORD: SiteCall = { copies: null, referenceShare: null };

function judged({ site, call }: SampleCalls[number]): SiteCall {
  return siteCall(site.passes ? (COPIES[call.zygosity] ?? null) : null, call);
}

function lyingIn(assembly: Assembly, compartment: 'autosomal' | 'x', calls: SampleCalls): SampleCalls {
  return calls.filter(({ site }) => compartmentOf(assembly, site.contig, site.pos) === compartment);
}

/** Parentage, Mendelian errors, duplicates, and whether one person's samples are one person's. */
export function relationChecks(
  assembly: Assembly,
  people: readonly Person[],
  samples: readonly CaseSample[],
  calls: readonly SampleCalls[],
): Check[] {
  const sites = new Map<string, { chrom: string; pos: number; calls: SiteCall[] }>();
  const counts = calls.map((ofSample, column) => {
    const substitutions = lyingIn(assembly, 'autosomal', ofSample).filter(({ site }) => site.isSubstitution);
    for (const one of substitutions) {
      const { key, contig: chrom, pos } = one.site;
      if (!sites.has(key)) sites.set(key, { chrom, pos, calls: samples.map(() => NO_RECORD) });
      sites.get(key)!.calls[column] = judged(one);
    }
    return substitutions.length;
  });
  const relations = relationsOf(people, samples, counts);
  const tally = new RelationTally(
    relations,
    samples.map(({ label }) => label),
  );
  for (const site of sites.values()) tally.add(site, site.calls);
  return tally.finish().map((result, at) => ({
    check: result.check,
    people: relations[at].columns.map((column) => samples[column].person),
    verdict: result.verdict,
    sites: result.sites,
    conflicts: result.conflicts,
    warning: relatednessWarnings([result])[0] ?? null,
  }));
}

export function sexCheck(assembly: Assembly, { sex }: Person, sample: CaseSample, calls: SampleCalls): Check {
  const sites = lyingIn(assembly, 'x', calls)
    .filter(({ site }) => site.isSubstitution && site.passes)
    .map(({ site, call }) => ({
      pos: site.pos,
      ...siteCall(call.zygosity === 'haploid' ? 2 : (COPIES[call.zygosity] ?? 0), call),
    }))
    .filter(({ copies }) => copies)
    .map(({ pos, copies }) => ({ pos, heterozygous: copies === 1 }));
  const seen = sexOfCalls(sites);
  const heterozygous = sites.filter((site) => site.heterozygous).length;
  const message = `${sample.label} is declared ${sex}, but the calls on X look ${seen}: ${heterozygous} of ${sites.length} are heterozygous. Check for a sample swap.`;
  const fails = seen !== null && seen !== sex;
  return {
    check: 'sex',
    people: [sample.person],
    verdict: fails ? 'inconsistent' : seen ? 'consistent' : 'too_few_sites',
    sites: sites.length,
    conflicts: null,
    warning: fails ? { code: 'sex_mismatch', message } : null,
  };
}

export function contaminationCheck(assembly: Assembly, sample: CaseSample, calls: SampleCalls): Check {
  const carried = lyingIn(assembly, 'autosomal', calls)
    .filter(({ call }) => CARRIER_ZYGOSITIES.includes(call.zygosity))
    .map(({ site, call }) => ({
      chrom: site.contig,
      pos: site.pos,
      depths: site.isSubstitution && site.passes ? call.reads : null,
    }));
  const result = estimateContamination(carried, ERROR_RATE.usual);
  const verdicts = {
    clean: 'consistent',
    contaminated: 'inconsistent',
    too_few_sites: 'too_few_sites',
  } as const;
  return {
    check: 'contamination',
    people: [sample.person],
    verdict: verdicts[result.verdict],
    sites: result.sites,
    conflicts: null,
    warning: contaminationWarnings(sample.label, result)[0] ?? null,
  };
}
