import { invalidField } from '../common/problem.js';
import { membersOf, readPedLines } from '../genomics/inheritance/ped-file.js';
import { chooseProband, completeFamily, type FamilyMember } from '../genomics/inheritance/pedigree.js';
import type { Person } from '../storage/cases/case.js';
import { newPerson } from './case.js';
import { NORMAL_SUFFIX } from './sample-links.js';

export type GivenPerson = Pick<Person, 'id'> & Partial<Person>;

function refuse(message: string): never {
  throw invalidField('people', message);
}

/** Checks people as a user lists them. The first is the proband unless another is marked. */
export function checkedPeople(given: readonly GivenPerson[]): Person[] {
  const people = given.map(({ id, ...known }) => newPerson(id, known));
  const probands = people.filter(({ proband }) => proband);
  if (probands.length > 1) refuse(`${probands.length} people are marked as the proband. Mark one.`);
  const names = new Map<string, Person>();
  for (const person of people) {
    const { id, patient_id, sample_names, mother, father, phenotype_terms, excluded_terms } = person;
    const stranger = [mother, father].find(
      (parent) => parent && !people.some((other) => other.id === parent),
    );
    if (stranger) refuse(`"${stranger}", a parent of "${id}", is not one of the case's people.`);
    if (id.endsWith(NORMAL_SUFFIX)) refuse(`an id may not end in "${NORMAL_SUFFIX}".`);
    const both = phenotype_terms.find((term) => excluded_terms.includes(term));
    if (both) refuse(`"${both}" is both observed and excluded in "${id}".`);
    for (const name of [id, ...sample_names, ...(patient_id === null ? [] : [patient_id])]) {
      if ((names.get(name) ?? person) !== person) refuse(`"${name}" names two people.`);
      names.set(name, person);
    }
  }
  const family = completeFamily(people.map((person) => ({ ...person, sample: person.id })));
  const proband = probands[0] ?? people[0];
  return people.map((person, at) => ({ ...person, sex: family[at].sex, proband: person === proband }));
}

/** A family's members as people. What `known` says of someone is kept, apart from their place in the family. */
export function peopleOfFamily(
  members: readonly FamilyMember[],
  proband: string | null | undefined,
  known: readonly GivenPerson[] = [],
): Person[] {
  const family = completeFamily(members);
  const chosen = chooseProband(family, proband ?? (family.length === 1 ? family[0].sample : null));
  return checkedPeople(
    family.map(({ sample: id, ...member }) => ({
      ...known.find((person) => person.id === id),
      ...member,
      id,
      proband: id === chosen,
    })),
  );
}

export function peopleOfPed(ped: string, proband?: string | null, known?: readonly GivenPerson[]): Person[] {
  return peopleOfFamily(membersOf(readPedLines(ped)), proband, known);
}
