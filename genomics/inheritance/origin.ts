import type { Assembly } from '../../common/assembly.js';
import type { Genotype, VariantRow } from '../rows/row.js';
import { CARRIER_ZYGOSITIES } from '../rows/zygosity.js';
import { type Compartment, compartmentOf, type Family, LACKING } from './patterns.js';
import type { Sex } from './pedigree.js';

/** From this share of a parent's reads, the allele is the parent's, whatever the genotype says. */
export const INHERITED_FRACTION = 0.25;
/** From this share and this many reads, it is more than sequencing error: the parent may be mosaic. */
export const MOSAIC_FRACTION = 0.03;
export const MOSAIC_READS = 2;
/** A heterozygous parent shows no read of the allele among this many only once in a thousand times. */
const LEAST_PARENT_DEPTH = 10;
const LEAST_PARENT_QUALITY = 20;

export const ORIGINS = [
  'de_novo',
  'possible_parental_mosaic',
  'maternal',
  'paternal',
  'biparental',
  'unknown',
] as const;

export interface Origin {
  kind: (typeof ORIGINS)[number];
  /** A sentence that names the calls. */
  reason: string;
}

export type ParentRole = 'mother' | 'father';

/** What tracing an allele needs of a row. */
export type FamilyCalls = Pick<VariantRow, 'chrom' | 'pos' | 'genotypes'>;

export type Carriage = 'carries' | 'mosaic' | 'lacks' | 'unsure' | 'unknown';

/** Whether a relative has the allele, by the genotype and the reads together. */
export function carriageOf(call: Genotype | null): Carriage {
  if (call === null) return 'unknown';
  if (CARRIER_ZYGOSITIES.includes(call.zygosity)) return 'carries';
  if (!LACKING.includes(call.zygosity)) return 'unknown';
  const [reference, alternate] = call.ad ?? [null, null];
  if ((alternate ?? 0) >= MOSAIC_READS) {
    if (call.allele_fraction! >= INHERITED_FRACTION) return 'carries';
    if (call.allele_fraction! >= MOSAIC_FRACTION) return 'mosaic';
  }
  const depth = call.dp ?? (reference === null ? null : reference + (alternate ?? 0));
  const isWeak = (depth ?? Infinity) < LEAST_PARENT_DEPTH || (call.gq ?? Infinity) < LEAST_PARENT_QUALITY;
  return isWeak ? 'unsure' : 'lacks';
}

/** The parents from whom a child can have an allele of this compartment. */
export function transmittingParents(compartment: Compartment, sex: Sex | null): ParentRole[] {
  if (compartment === 'y') return ['father'];
  const isMaternal = compartment === 'mitochondrial' || (compartment === 'x' && sex === 'male');
  return isMaternal ? ['mother'] : ['father', 'mother'];
}

export function callOfParent(
  family: Family,
  role: ParentRole,
  genotypes: FamilyCalls['genotypes'],
): Genotype | null {
  const parent = family[role];
  return (parent && genotypes[parent.sample]) ?? null;
}

export function describeCall(call: Genotype | null): string {
  if (call === null || call.gt === null) return 'no call';
  const [reference, alternate] = call.ad ?? [null, null];
  if (reference !== null && alternate !== null)
    return `${call.gt}, ${alternate} of ${reference + alternate} reads`;
  return call.dp === null ? call.gt : `${call.gt}, depth ${call.dp}`;
}

/** Where a child's allele came from. A parent who is missing, doubted or poorly read never makes it de novo. */
export function originOf(assembly: Assembly, family: Family, { chrom, pos, genotypes }: FamilyCalls): Origin {
  const child = genotypes[family.patient.sample] ?? null;
  if (carriageOf(child) !== 'carries')
    return { kind: 'unknown', reason: `The patient is not called as a carrier (${describeCall(child)}).` };
  const judged = transmittingParents(compartmentOf(assembly, chrom!, pos!), family.patient.sex).map(
    (role) => {
      const call = callOfParent(family, role, genotypes);
      const seen = `the ${role} (${family[role] ? describeCall(call) : 'not sequenced'})`;
      return { role, doubt: family.doubts[role] ?? null, carriage: carriageOf(call), seen };
    },
  );
  const those = (...wanted: Carriage[]): typeof judged =>
    judged.filter(({ carriage }) => wanted.includes(carriage));
  const list = (some: typeof judged): string => some.map(({ seen }) => seen).join(' and ');

  const carriers = those('carries');
  if (carriers.length === 2) {
    const kind = child!.zygosity === 'homozygous' ? 'biparental' : 'unknown';
    return { kind, reason: `It is carried by both ${list(carriers)}.` };
  }
  if (carriers.length === 1 && carriers[0].doubt === null) {
    const kind = carriers[0].role === 'mother' ? 'maternal' : 'paternal';
    return { kind, reason: `It is carried by ${list(carriers)}.` };
  }
  const doubt = judged.find((parent) => parent.doubt !== null)?.doubt;
  if (doubt) return { kind: 'unknown', reason: doubt };
  const unread = those('unknown', 'unsure');
  if (unread.length > 0) return { kind: 'unknown', reason: `It cannot be ruled out in ${list(unread)}.` };
  const mosaic = those('mosaic');
  if (mosaic.length > 0) {
    const reason = `It is in a small share of the reads of ${list(mosaic)}, who may be mosaic.`;
    return { kind: 'possible_parental_mosaic', reason };
  }
  return { kind: 'de_novo', reason: `It is absent from ${list(judged)}.` };
}
