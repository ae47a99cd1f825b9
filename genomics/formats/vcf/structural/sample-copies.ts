import type { VcfRecord } from '../record.js';
import type { DosageChange } from './call.js';

/** A fractional copy number this far from the normal one is a mosaic or subclonal change. */
const MOSAIC_COPIES = 0.25;

/** What one sample's fields say of its copies of a segment. */
export interface SampleCopies {
  copies: number;
  /** The copies of the rarer haplotype, where the caller gives them. */
  minorCopies: number | null;
  /** The indexes that GT calls, without the missing ones. */
  alleles: number[];
  isHaploid: boolean;
}

/** The FORMAT key of the total copy number. */
export function copyNumberKey(formatKeys: readonly string[]): string | undefined {
  return formatKeys.find((name) => name === 'CN' || name === 'TCN');
}

export function parseCopies(text: string | null): number | null {
  const copies = text ? Number(text) : NaN;
  return copies >= 0 && copies < Infinity ? copies : null;
}

export function sampleCopies(record: VcfRecord, sample: number): SampleCopies | null {
  const field = (key: string | undefined): string | null => (key ? record.sampleField(sample, key) : null);
  const copies = parseCopies(field(copyNumberKey(record.formatKeys)));
  if (copies === null) return null;
  const genotype = field('GT') ?? '';
  // Canvas counts the major haplotype, and DRAGEN and ASCAT the minor one.
  const major = parseCopies(field('MCC'));
  return {
    copies,
    minorCopies: major === null ? parseCopies(field('MCN')) : copies - major,
    alleles: genotype.match(/\d+/g)?.map(Number) ?? [],
    isHaploid: /^\d+$/.test(genotype),
  };
}

export function isNear(copies: number, whole: number): boolean {
  return Math.abs(copies - whole) < MOSAIC_COPIES;
}

/** `chromosome` is null in a pseudoautosomal region. */
export function changeOf(
  { copies, isHaploid }: SampleCopies,
  chromosome: string | null,
): DosageChange | 'none' | 'unknown' {
  // Two copies of X are normal in a female and a gain in a male.
  if (chromosome === 'X' && !isHaploid && isNear(copies, 2)) return 'unknown';
  const normal = chromosome === 'Y' || (chromosome === 'X' && isHaploid) ? 1 : 2;
  if (isNear(copies, normal)) return 'none';
  return copies < normal ? 'loss' : 'gain';
}
