import type { FieldDefinition } from '../formats/vcf/header.js';
import { Column, type VcfRecord } from '../formats/vcf/record.js';

/** A flag is `true`. Null is a missing value, or a list whose length does not fit the record's alleles. */
export type Fields = Record<string, string | true | null>;

const HIGHEST_PLOIDY = 16;

/** Their counts are fixed by the specification, whatever a header says. */
const RESERVED_FORMAT_NUMBERS = new Map(
  Object.entries({ AD: 'R', ADF: 'R', ADR: 'R', PL: 'G', GL: 'G', GP: 'G' }),
);
const RESERVED_INFO_NUMBERS = new Map(Object.entries({ AC: 'A', AF: 'A' }));

function binomial(items: number, chosen: number): number {
  let ways = 1;
  for (let step = 1; step <= chosen; step++) ways = (ways * (items - chosen + step)) / step;
  return ways;
}

/** The places of the genotypes with 0, 1, 2 … copies of the allele, the rest being the reference. */
function genotypePlaces(valueCount: number, allele: number, alleles: number): number[] | null {
  for (let ploidy = 1; ploidy <= HIGHEST_PLOIDY; ploidy++) {
    if (binomial(alleles + ploidy - 1, ploidy) !== valueCount) continue;
    const places = [0];
    for (let copy = ploidy; copy > 0; copy--) places.push(places.at(-1)! + binomial(allele + copy - 1, copy));
    return places;
  }
  return null;
}

function valueForAllele(
  text: string,
  number: string | undefined,
  allele: number,
  alleles: number,
): string | null {
  if (text === '.' || text === '') return null;
  if (number !== 'A' && number !== 'R' && number !== 'G') return text;
  const values = text.split(',');
  const places = {
    A: () => (values.length === alleles - 1 ? [allele - 1] : null),
    R: () => (values.length === alleles ? [0, allele] : null),
    G: () => genotypePlaces(values.length, allele, alleles),
  }[number]();
  const own = places?.map((place) => values[place]).join(',') ?? '.';
  return own === '.' ? null : own;
}

function numberOf(
  key: string,
  definitions: ReadonlyMap<string, FieldDefinition>,
  reserved: Map<string, string>,
): string | undefined {
  const declared = definitions.get(key)?.number;
  return declared === undefined || declared === '.' ? reserved.get(key) : declared;
}

/** The record's INFO, with each per-allele list cut down to one alternate allele. */
export function infoOfAllele(record: VcfRecord, altIndex: number): Fields {
  if (record.isMissing(Column.INFO)) return {};
  const entries = record.column(Column.INFO).split(';').filter(Boolean);
  return Object.fromEntries(
    entries.map((entry) => {
      const equals = entry.indexOf('=');
      if (equals < 0) return [entry, true];
      const key = entry.slice(0, equals);
      const number = numberOf(key, record.header.info, RESERVED_INFO_NUMBERS);
      return [key, valueForAllele(entry.slice(equals + 1), number, altIndex + 1, record.alts.length + 1)];
    }),
  );
}

/** The same for one sample's FORMAT fields. GT stays as the caller wrote it. */
export function formatOfAllele(record: VcfRecord, altIndex: number, sample: number): Fields {
  return Object.fromEntries(
    record.formatKeys.map((key) => {
      const number = numberOf(key, record.header.format, RESERVED_FORMAT_NUMBERS);
      return [
        key,
        valueForAllele(record.sampleField(sample, key) ?? '.', number, altIndex + 1, record.alts.length + 1),
      ];
    }),
  );
}
