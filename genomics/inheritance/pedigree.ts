import { invalidField } from '../../common/problem.js';

export type Sex = 'female' | 'male';

export interface FamilyMember {
  /** The name of a sample column, or a person's id in a case. */
  sample: string;
  /** Null where the parent was not sequenced. */
  father: string | null;
  mother: string | null;
  sex: Sex | null;
  affected: boolean | null;
}

export interface Pedigree {
  proband: string;
  members: FamilyMember[];
}

interface RelatedSample {
  name: string;
  relationship: string | null;
  sex: string | null;
}

export const LARGEST_FAMILY = 50;

function refuse(message: string): never {
  throw invalidField('pedigree', message);
}

/** The family that a calling job's relationships describe. Its parents are taken to be unaffected. */
export function pedigreeOfRelationships(samples: readonly RelatedSample[]): Pedigree | null {
  const named = (wanted: string): string | null =>
    samples.find(({ relationship }) => relationship === wanted)?.name ?? null;
  const proband = named('proband');
  if (proband === null) return null;
  const members = samples.map(({ name, relationship, sex }): FamilyMember => {
    const isChild = relationship === 'proband' || relationship === 'sibling';
    const parentSex = relationship === 'mother' ? 'female' : relationship === 'father' ? 'male' : null;
    return {
      sample: name,
      father: isChild ? named('father') : null,
      mother: isChild ? named('mother') : null,
      sex: (sex as Sex | null) ?? parentSex,
      affected: relationship === 'proband' ? true : parentSex ? false : null,
    };
  });
  return { proband, members };
}

/** Refuses a family that cannot exist. It gives the members with the parents who were only named. */
export function completeFamily(given: readonly FamilyMember[]): FamilyMember[] {
  const members = new Map(given.map((member) => [member.sample, { ...member }]));
  if (members.size < given.length) {
    const twice = given.find(({ sample }, at) => given.findIndex((other) => other.sample === sample) < at)!;
    refuse(`"${twice.sample}" is listed twice.`);
  }
  for (const member of members.values()) {
    requireParent(members, member.father, 'male');
    requireParent(members, member.mother, 'female');
  }
  if (members.size > LARGEST_FAMILY) refuse(`a family may have ${LARGEST_FAMILY} members.`);
  for (const member of members.values()) {
    if (ancestorsOf(members, member).has(member.sample)) refuse(`"${member.sample}" is their own ancestor.`);
  }
  return [...members.values()];
}

/** The one who is named, or else the first affected child, or else the first who is affected. */
export function chooseProband(members: readonly FamilyMember[], named?: string | null): string {
  const affected = members.filter((member) => member.affected);
  const chosen = named ?? (affected.find(({ father, mother }) => father ?? mother) ?? affected[0])?.sample;
  if (chosen === undefined) refuse('nobody is affected. Mark the patient as affected, or name the proband.');
  if (!members.some(({ sample }) => sample === chosen))
    refuse(`the proband "${chosen}" is not one of its members.`);
  return chosen;
}

/** Checks a family against the job's samples. */
export function buildPedigree(
  given: readonly FamilyMember[],
  samples: readonly string[],
  proband?: string | null,
): Pedigree {
  const members = completeFamily(given);
  const stranger = members.find(({ sample }) => !samples.includes(sample));
  if (stranger) refuse(`"${stranger.sample}" is not a sample of this job.`);
  return { proband: chooseProband(members, proband), members };
}

/** A parent who is only named joins the family, and one of unstated sex gets the sex of the role. */
function requireParent(members: Map<string, FamilyMember>, name: string | null, sex: Sex): void {
  if (name === null) return;
  const parent = members.get(name) ?? { sample: name, father: null, mother: null, sex, affected: null };
  parent.sex ??= sex;
  if (parent.sex !== sex) refuse(`"${name}" is a ${sex === 'male' ? 'father' : 'mother'} but is not ${sex}.`);
  members.set(name, parent);
}

function ancestorsOf(
  members: Map<string, FamilyMember>,
  { father, mother }: FamilyMember,
): Set<string | null> {
  const ancestors = new Set([father, mother]);
  for (const name of ancestors) {
    const ancestor = name === null ? undefined : members.get(name);
    if (ancestor) ancestors.add(ancestor.father).add(ancestor.mother);
  }
  return ancestors;
}

/** The members who have calls, under the names that those go by. Null where the proband has none. */
export function sequencedPart(
  { proband, members }: Pedigree,
  names: ReadonlyMap<string, string>,
): Pedigree | null {
  const nameOf = (id: string | null): string | null => (id === null ? null : (names.get(id) ?? null));
  if (!names.has(proband)) return null;
  return {
    proband: names.get(proband)!,
    members: members
      .filter(({ sample }) => names.has(sample))
      .map(({ sample, father, mother, ...member }) => ({
        sample: names.get(sample)!,
        father: nameOf(father),
        mother: nameOf(mother),
        ...member,
      })),
  };
}
