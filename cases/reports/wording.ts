import type { VariantInfo } from '../../genomics/classification/result.js';
import { shortList } from '../../genomics/classification/wording.js';
import type { Origin } from '../../genomics/inheritance/origin.js';
import type { StructuralVariant } from '../../genomics/structural/annotation.js';
import type { Finding } from './report.js';

const LONGEST_ALLELE = 20;

const STRUCTURAL_NAMES: Record<string, string> = {
  DEL: 'deletion',
  DUP: 'duplication',
  INS: 'insertion',
  INV: 'inversion',
  BND: 'breakend',
  CNV: 'copy-number change',
  LOH: 'loss of heterozygosity',
  CPX: 'complex rearrangement',
};

export const ORIGIN_NAMES: Record<Origin['kind'], string> = {
  de_novo: 'de novo',
  possible_parental_mosaic: 'possibly from a mosaic parent',
  maternal: 'maternal',
  paternal: 'paternal',
  biparental: 'from both parents',
  unknown: 'unknown',
};

export const count = (value: number): string => value.toLocaleString('en-US');
export const words = (term: string): string => term.replaceAll('_', ' ');
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** In UTC, so that a report reads the same wherever it is made. */
export const dayOf = (time: string): string => time.slice(0, 'yyyy-mm-dd'.length);

export function inWords(items: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}

export function alleleName({
  chrom,
  pos,
  ref,
  alt,
}: Pick<Finding, 'chrom' | 'pos' | 'ref' | 'alt'>): string | null {
  if (pos === null) return null;
  const short = (bases: string | null): string =>
    bases!.length > LONGEST_ALLELE
      ? `${bases!.slice(0, LONGEST_ALLELE)}… (${count(bases!.length)} bases)`
      : bases!;
  return `${chrom}:${pos} ${short(ref)}>${short(alt)}`;
}

export function smallVariantName({ gene, hgvsc, hgvsp, normalized, alteration }: VariantInfo): string {
  if (alteration) return alteration.name;
  const [coding, protein] = [hgvsc, hgvsp].map((name) => name?.slice(name.indexOf(':') + 1));
  return [gene, coding ?? alleleName(normalized), protein].filter(Boolean).join(' ');
}

export function structuralName(chrom: string, sv: StructuralVariant, genes: string[]): string {
  const place = sv.end > sv.start ? `${chrom}:${sv.start}-${sv.end}` : `${chrom}:${sv.start}`;
  const kind =
    sv.type === 'CNV' && sv.dosage_change ? `copy-number ${sv.dosage_change}` : STRUCTURAL_NAMES[sv.type];
  return [shortList(genes), kind ?? sv.type, place].filter(Boolean).join(' ');
}

/** A class in the middle of a sentence. */
export function classInWords(classification: string): string {
  if (classification.startsWith('Uncertain')) return 'of uncertain significance';
  return classification.startsWith('Tier') ? classification : classification.toLowerCase();
}

/** What a finding says until a reviewer writes something better. */
export function interpretationOf(finding: Finding): string {
  const { name, zygosity, call, origin, condition, inheritance, classification } = finding;
  const found = origin === 'germline' ? 'The patient carries' : 'The tumour has';
  const mode = condition?.inheritance ? ` (${condition.inheritance})` : '';
  const about = condition
    ? ` ${finding.classification_type === 'amp' ? 'in' : 'for'} ${condition.name}${mode}`
    : '';
  const isKnown = inheritance !== null && inheritance.kind !== 'unknown';
  return [
    zygosity ? `The patient is ${zygosity} for ${name}.` : call && `${found} ${name}.`,
    `${zygosity || call ? 'The variant' : name} is classified as ${classInWords(classification)}${about}.`,
    isKnown && `Its origin is ${ORIGIN_NAMES[inheritance.kind]}, by the family's calls.`,
    classification.startsWith('Uncertain') && 'It should not be used for clinical decisions.',
  ]
    .filter(Boolean)
    .join(' ');
}

export function codeWithStrength({ code, strength }: { code: string; strength: string | null }): string {
  return strength ? `${code} (${words(strength)})` : code;
}
