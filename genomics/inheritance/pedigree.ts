import { invalidField } from '../../common/problem.js';

export type Sex = 'female' | 'male';

export interface FamilyMember {
  /** The name of a sample column. */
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

const PED_NOBODY = ['0', '.', '-9', 'NA'];
const PED_SEXES: Record<string, Sex> = { '1': 'male', '2': 'female' };
const PED_PHENOTYPES: Record<string, boolean> = { '1': false, '2': true };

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

/** Reads PLINK's six columns. People who are not among `samples` are left out, and `unsequenced` names the family's. */
export function parsePed(
  text: string,
  samples: readonly string[],
): { members: FamilyMember[]; unsequenced: string[] } {
  const sequenced = new Set(samples);
  const parent = (name: string): string | null => (name !== '0' && sequenced.has(name) ? name : null);
  const members: FamilyMember[] = [];
  const families = new Set<string>();
  const named: [family: string, names: string[]][] = [];
  for (const [index, line] of text.split(/\r?\n|\r/).entries()) {
    if (line.trim() === '' || line.trim().startsWith('#')) continue;
    const cells = line.trim().split(line.includes('\t') ? / *\t */ : / +/);
    if (cells.length < 6) {
      refuse(`line ${index + 1} needs six columns: family, sample, father, mother, sex and phenotype.`);
    }
    const [family, sample, father, mother, sex, phenotype] = cells;
    named.push([family, [sample, father, mother]]);
    if (!sequenced.has(sample)) continue;
    families.add(family);
    members.push({
      sample,
      father: parent(father),
      mother: parent(mother),
      sex: Object.hasOwn(PED_SEXES, sex) ? PED_SEXES[sex] : null,
      affected: Object.hasOwn(PED_PHENOTYPES, phenotype) ? PED_PHENOTYPES[phenotype] : null,
    });
  }
  if (members.length === 0) refuse('none of its people is a sample of this job. Use the names of the VCF.');
  if (families.size > 1) refuse(`it has ${families.size} families among this job's samples. Send one.`);
  const inFamily = new Set(named.flatMap(([family, names]) => (families.has(family) ? names : [])));
  return {
    members,
    unsequenced: [...inFamily].filter((name) => !sequenced.has(name) && !PED_NOBODY.includes(name)),
  };
}

/** Checks a family against the job's samples. With no proband named, the first affected child is taken. */
export function buildPedigree(
  given: readonly FamilyMember[],
  samples: readonly string[],
  proband?: string | null,
): Pedigree {
  const members = new Map(given.map((member) => [member.sample, { ...member }]));
  if (members.size < given.length) refuse('a sample is listed twice.');
  for (const member of members.values()) {
    if (!samples.includes(member.sample)) refuse(`"${member.sample}" is not a sample of this job.`);
    requireParent(members, member.father, 'male');
    requireParent(members, member.mother, 'female');
  }
  for (const member of members.values()) {
    if (ancestorsOf(members, member).has(member.sample)) refuse(`"${member.sample}" is their own ancestor.`);
  }
  const affected = given.filter((member) => member.affected);
  const chosen = proband ?? (affected.find(({ father, mother }) => father ?? mother) ?? affected[0])?.sample;
  if (chosen === undefined) refuse('nobody is affected. Mark the patient as affected, or name the proband.');
  if (!members.has(chosen)) refuse(`the proband "${chosen}" is not one of its members.`);
  return { proband: chosen, members: [...members.values()] };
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
