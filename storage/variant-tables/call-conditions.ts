import { type Compartment, patternsOf } from '../../genomics/inheritance/patterns.js';
import { PSEUDOAUTOSOMAL_REGIONS } from '../../genomics/reference/assemblies.js';
import { CARRIER_ZYGOSITIES, lettersOf, type Zygosity } from '../../genomics/rows/zygosity.js';
import type { VariantFilter } from './filter.js';
import { allOf, anyOf, type Statement } from './statement.js';

/** Up to this many samples, a condition for each is faster than a loop over lists. */
const UNROLLED_SAMPLES = 12;

export function hasZygosity(sample: number | string, allowed: readonly Zygosity[]): string {
  return `contains('${lettersOf(allowed).join('')}', zygosity[${sample}])`;
}

function qualityConditions(statement: Statement, filter: VariantFilter, sample: number | string): string[] {
  const { min_depth, min_gq } = filter;
  return [
    ...(min_depth === undefined ? [] : [`${statement.depth(sample)} >= ${statement.integer(min_depth)}`]),
    ...(min_gq === undefined ? [] : [`${statement.call('gq', sample)} >= ${statement.integer(min_gq)}`]),
  ];
}

function sampleCondition(statement: Statement, filter: VariantFilter, sample: number | string): string {
  const { zygosity = CARRIER_ZYGOSITIES, min_allele_fraction: least, max_allele_fraction: most } = filter;
  const fraction = statement.call('allele_fraction', sample);
  return allOf([
    hasZygosity(sample, zygosity),
    ...qualityConditions(statement, filter, sample),
    least !== undefined && `${fraction} >= ${statement.number(least)}`,
    most !== undefined && `${fraction} <= ${statement.number(most)}`,
  ]);
}

/** The sample that the filter is about, if it is about one. */
export function subjectOf({ sample, inheritance }: VariantFilter): string | undefined {
  return inheritance?.family.patient.sample ?? sample;
}

export function callCondition(statement: Statement, filter: VariantFilter): string | undefined {
  const subject = subjectOf(filter);
  if (subject !== undefined) return sampleCondition(statement, filter, statement.sampleNumber(subject));
  const { zygosity, min_depth, min_gq, min_allele_fraction, max_allele_fraction } = filter;
  if ((zygosity ?? min_depth ?? min_gq ?? min_allele_fraction ?? max_allele_fraction) === undefined)
    return undefined;
  const { samples } = statement.table;
  if (samples.length <= UNROLLED_SAMPLES) {
    return anyOf(samples.map((_, index) => sampleCondition(statement, filter, index + 1)));
  }
  const condition = sampleCondition(statement, filter, 'place');
  return `len(list_filter(range(1, ${samples.length + 1}), lambda place: ${condition})) > 0`;
}

function inCompartment(statement: Statement, compartment: Compartment): string {
  const sexSpecific = (contig: 'X' | 'Y'): string => {
    const shared = PSEUDOAUTOSOMAL_REGIONS[statement.table.assembly][contig];
    return allOf([
      `contig = '${contig}'`,
      ...shared.map(({ start, end }) => `pos NOT BETWEEN ${start} AND ${end}`),
    ]);
  };
  const special = { x: sexSpecific('X'), y: sexSpecific('Y'), mitochondrial: `contig = 'MT'` };
  return compartment === 'autosomal' ? `NOT ${anyOf(Object.values(special))}` : special[compartment];
}

export function inheritanceCondition(statement: Statement, filter: VariantFilter): string | undefined {
  if (!filter.inheritance) return undefined;
  const patterns = patternsOf(filter.inheritance.mode, filter.inheritance.family);
  const conditions = patterns.map(({ compartment, requirements }) =>
    allOf([
      inCompartment(statement, compartment),
      ...requirements.flatMap(({ sample, allowed, decisive }) => {
        const number = statement.sampleNumber(sample);
        if (!decisive) return hasZygosity(number, allowed);
        // GATK writes 0/0 where a sample has no reads at all.
        const hasReads = `coalesce(${statement.depth(number)}, 1) > 0`;
        return [hasZygosity(number, allowed), hasReads, ...qualityConditions(statement, filter, number)];
      }),
    ]),
  );
  return anyOf(conditions);
}
