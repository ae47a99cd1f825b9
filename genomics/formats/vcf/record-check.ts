import type { FieldDefinition } from './header.js';
import { Column, type VcfRecord } from './record.js';
import { type FieldKind, RESERVED_KEYS, VALID_CONTIG_NAME, VALID_KEY } from './reserved-keys.js';
import { quoted } from './warning-tally.js';

const FLOAT = /^[-+]?((\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?|inf(inity)?|nan)$/i;
const GENOTYPE = /^[/|]?(\d+|\.)([/|](\d+|\.))*$/;
/** The eight lowest 32-bit integers are reserved. */
const INTEGER_RANGE = [-(2 ** 31) + 8, 2 ** 31 - 1];
const NEVER_NEGATIVE = new Set(['AC', 'AF', 'AN', 'DP', 'END', 'MQ0', 'NS']);

/**
 * The first way in which a record's fields depart from the specification or from the header, or null.
 * This decodes every value, so it is for a sample of a file's records and not for all of them.
 */
export function recordFault(record: VcfRecord): string | null {
  return fixedFieldFault(record) ?? infoFault(record) ?? sampleFault(record);
}

function fixedFieldFault(record: VcfRecord): string | null {
  if (!VALID_CONTIG_NAME.test(record.chrom.replace(/^<(.*)>$/, '$1')))
    return `CHROM ${quoted(record.chrom)} is no valid contig name`;
  const id = record.column(Column.ID);
  if (!isCleanList(id.split(';'))) return `ID ${quoted(id)} has a space, an empty part or a repeat`;
  const qual = record.column(Column.QUAL);
  if (qual !== '.' && (!FLOAT.test(qual) || Number(qual) < 0))
    return `QUAL ${quoted(qual)} is no number from 0 up`;
  const filter = record.column(Column.FILTER);
  const filters = filter.split(';');
  if (!isCleanList(filters) || filters.includes('0') || (filters.length > 1 && filters.includes('.'))) {
    return `FILTER ${quoted(filter)} is no list of filter names`;
  }
  return null;
}

function isCleanList(items: readonly string[]): boolean {
  return items.every((item) => /^\S+$/.test(item)) && new Set(items).size === items.length;
}

function infoFault(record: VcfRecord): string | null {
  const info = record.column(Column.INFO);
  if (info === '.') return null;
  const seen = new Set<string>();
  for (const entry of info.split(';')) {
    const [key] = entry.split('=', 1);
    if (!VALID_KEY.test(key) || seen.has(key)) return `INFO has the invalid or repeated key ${quoted(key)}`;
    seen.add(key);
    const fault = valueFault(record, 'INFO', key, entry === key ? null : entry.slice(key.length + 1), 2);
    if (fault) return fault;
  }
  return null;
}

function sampleFault(record: VcfRecord): string | null {
  const keys = record.formatKeys;
  if (!isCleanList(keys) || !keys.every((key) => VALID_KEY.test(key)) || keys.indexOf('GT') > 0) {
    return `FORMAT ${quoted(keys.join(':'))} is no list of distinct keys with GT first`;
  }
  for (let sample = 0; keys.length > 0 && sample < record.header.samples.length; sample++) {
    const values = record.column(Column.FORMAT + 1 + sample).split(':');
    if (values.length > keys.length) return 'a sample has more fields than FORMAT names';
    const genotype = keys[0] === 'GT' ? values[0] : '.';
    const alleles = genotype.split(/[/|]/).filter(Boolean);
    if (!GENOTYPE.test(genotype) || alleles.some((allele) => Number(allele) > record.alts.length)) {
      return `the genotype ${quoted(genotype)} is not made of the record's alleles`;
    }
    const ploidy = genotype === '.' ? null : alleles.length;
    for (const [index, value] of values.entries()) {
      const fault = valueFault(record, 'FORMAT', keys[index], value, ploidy);
      if (fault) return fault;
    }
  }
  return null;
}

function valueFault(
  record: VcfRecord,
  kind: FieldKind,
  key: string,
  value: string | null,
  ploidy: number | null,
): string | null {
  const definition =
    record.header[kind === 'INFO' ? 'info' : 'format'].get(key) ?? RESERVED_KEYS[kind].get(key);
  if (!definition || value === '.' || value === '') return null;
  if (definition.type === 'Flag')
    return /^[01]?$/.test(value ?? '') ? null : `the flag ${kind}/${key} has a value`;
  if (value === null) return `${kind}/${key} has no value`;
  const items = value.split(',');
  const misfit = items.find((item) => item !== '.' && !fits(item, definition));
  if (misfit !== undefined)
    return `${kind}/${key} has ${quoted(misfit)}, which is no valid ${definition.type} for it`;
  const expected = expectedCount(definition.number, record.alts.length, ploidy);
  if (expected === null || expected === items.length) return null;
  return `${kind}/${key} has ${items.length} values where ${expected} are due`;
}

function fits(item: string, { id, type }: FieldDefinition): boolean {
  if (NEVER_NEGATIVE.has(id) && item.startsWith('-')) return false;
  if (type === 'Float') return FLOAT.test(item);
  if (type === 'Character') return item.length === 1;
  if (type !== 'Integer') return id !== 'CIGAR' || /^(\d+[MIDNSHP=X])+$/.test(item);
  return /^[-+]?\d+$/.test(item) && Number(item) >= INTEGER_RANGE[0] && Number(item) <= INTEGER_RANGE[1];
}

function expectedCount(number: string, alts: number, ploidy: number | null): number | null {
  if (/^\d+$/.test(number)) return Number(number);
  if (alts === 0) return null;
  if (number === 'A') return alts;
  if (number === 'R') return alts + 1;
  if (number !== 'G' || ploidy === null) return null;
  let genotypes = 1;
  for (let copy = 1; copy <= ploidy; copy++) genotypes = (genotypes * (alts + copy)) / copy;
  return genotypes;
}
