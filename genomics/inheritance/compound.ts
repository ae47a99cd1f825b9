import type { Genotype } from '../rows/row.js';
import type { Zygosity } from '../rows/zygosity.js';
import { CARRYING, type Family, LACKING } from './patterns.js';
import type { FamilyMember } from './pedigree.js';

/** The relatives' calls of one allele, in the order of `family.relatives`. */
export type RelativeCalls = readonly Zygosity[];

/** Whether the family's calls leave room for two of the patient's alleles to lie on different chromosomes. */
export function couldBeInTrans(family: Family, first: RelativeCalls, second: RelativeCalls): boolean {
  const inBoth = (member: FamilyMember | null, wanted: readonly Zygosity[]): boolean =>
    member !== null &&
    [first, second].every((calls) => wanted.includes(calls[family.relatives.indexOf(member)]));
  const lacksOne = (member: FamilyMember | null): boolean =>
    member !== null &&
    [first, second].some((calls) => LACKING.includes(calls[family.relatives.indexOf(member)]));
  // Both came from the other parent, unless that one lacks an allele too, which is then de novo.
  const gaveNeither = (parent: FamilyMember | null, other: FamilyMember | null): boolean =>
    inBoth(parent, LACKING) && !lacksOne(other);

  const { father, mother, relatives } = family;
  if (gaveNeither(father, mother) || gaveNeither(mother, father)) return false;
  return !relatives.some((relative) => relative.affected === false && inBoth(relative, CARRYING));
}

export type PhasedCall = Pick<Genotype, 'gt' | 'phase_set'>;

const ONE_OF_TWO_PHASED_COPIES = /^(1\|[0.]|[0.]\|1)$/;

/** Phase without a set is mostly statistical, and too often wrong for rare alleles to judge a pair by. */
export function calledPhase(first: PhasedCall, second: PhasedCall): 'cis' | 'trans' | null {
  if (first.phase_set === null || first.phase_set !== second.phase_set) return null;
  const [one, other] = [first.gt ?? '', second.gt ?? ''];
  if (![one, other].every((gt) => ONE_OF_TWO_PHASED_COPIES.test(gt))) return null;
  return one.indexOf('1') === other.indexOf('1') ? 'cis' : 'trans';
}

/** The alleles of one gene that the relatives carry alike, and that are phased alike in the patient. */
export interface AlleleGroup extends PhasedCall {
  calls: RelativeCalls;
  alleles: number;
}

/** The groups of one gene whose alleles have a possible partner there. */
export function groupsWithPartner<Group extends AlleleGroup>(
  family: Family,
  groups: readonly Group[],
): Group[] {
  return groups.filter((group) =>
    groups.some(
      (other) =>
        (other !== group || group.alleles > 1) &&
        calledPhase(group, other) !== 'cis' &&
        couldBeInTrans(family, group.calls, other.calls),
    ),
  );
}
