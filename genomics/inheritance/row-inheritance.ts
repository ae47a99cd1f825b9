import type { Assembly } from '../../common/assembly.js';
import { type FamilyCalls, type Origin, originOf } from './origin.js';
import { compartmentOf, EVERY_COPY, type Family } from './patterns.js';

export const ALLELIC_STATES = ['heterozygous', 'homozygous', 'hemizygous'] as const;

export interface RowInheritance {
  origin: Origin['kind'];
  reason: string;
  /** By the copies that the patient has there. Null where the call does not say, and for the mitochondrion. */
  zygosity: (typeof ALLELIC_STATES)[number] | null;
}

/** What the family's calls say of one of the patient's alleles. */
export function describeInheritance(
  assembly: Assembly,
  family: Family,
  row: FamilyCalls,
  isUnderDeletion: boolean,
): RowInheritance {
  const { kind, reason } = originOf(assembly, family, row);
  const called = row.genotypes[family.patient.sample]?.zygosity;
  const compartment = compartmentOf(assembly, row.chrom!, row.pos!);
  const hasOneCopy =
    isUnderDeletion || called === 'haploid' || (compartment !== 'autosomal' && family.patient.sex === 'male');
  const onEveryCopy = hasOneCopy ? 'hemizygous' : 'homozygous';
  const zygosity = called === 'heterozygous' ? called : EVERY_COPY.includes(called) ? onEveryCopy : null;
  return {
    origin: kind,
    reason: isUnderDeletion ? `${reason} It is hemizygous, since a deletion removes the other copy.` : reason,
    zygosity: compartment === 'mitochondrial' ? null : zygosity,
  };
}
