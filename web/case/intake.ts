import type { CaseChangesBody, CaseView } from '../../api/cases/schemas.js';
import type { CaseDetails, Person } from '../../storage/cases/case.js';

/** While the form is open, parents are named by `id`, which stays. `name` is the id that will be saved. */
export type PersonDraft = Person & { name: string };

/** What the intake form edits. */
export interface Intake extends Omit<CaseDetails, 'people' | 'panels'> {
  people: PersonDraft[];
  panels: string[];
  ped: string;
  assignee: string | null;
}

export function newPerson(name: string, known?: Partial<Person>): PersonDraft {
  return {
    id: `new ${Math.random()}`,
    name,
    patient_id: null,
    proband: false,
    sex: null,
    affected: null,
    mother: null,
    father: null,
    phenotype_terms: [],
    excluded_terms: [],
    sample_names: [],
    ...known,
  };
}

export function blankIntake(assignee: string | null): Intake {
  return {
    name: '',
    type: 'germline',
    people: [newPerson('proband', { proband: true, affected: true })],
    ped: '',
    indication: null,
    indication_genes: [],
    secondary_findings: null,
    parentage_confirmed: false,
    tumour_type: null,
    tested_coding_mb: null,
    panels: [],
    assignee,
  };
}

export function intakeOf(view: CaseView): Intake {
  const people = view.people.map(({ hpo_terms, excluded_hpo_terms, ...person }) => ({
    ...person,
    name: person.id,
  }));
  return { ...view, people, ped: '' };
}

/** Adds whichever parents the proband lacks. Whether they are affected is for the user to say. */
export function withParents(people: PersonDraft[]): PersonDraft[] {
  const proband = people.find((person) => person.proband)!;
  const father = proband.father ? null : newPerson('father', { sex: 'male' });
  const mother = proband.mother ? null : newPerson('mother', { sex: 'female' });
  const child = { ...proband, father: father?.id ?? proband.father, mother: mother?.id ?? proband.mother };
  return [...people.with(people.indexOf(proband), child), ...[father ?? [], mother ?? []].flat()];
}

export function without(people: PersonDraft[], { id }: PersonDraft): PersonDraft[] {
  const kept = (parent: string | null): string | null => (parent === id ? null : parent);
  return people
    .filter((person) => person.id !== id)
    .map((person) => ({ ...person, father: kept(person.father), mother: kept(person.mother) }));
}

export function savedPeople(people: PersonDraft[]): Person[] {
  const nameOf = (id: string | null): string | null =>
    people.find((person) => person.id === id)?.name.trim() ?? null;
  return people.map(({ name, ...person }) => ({
    ...person,
    id: name.trim(),
    father: nameOf(person.father),
    mother: nameOf(person.mother),
  }));
}

export function requestOf({ people, ped, ...others }: Partial<Intake>): CaseChangesBody {
  return { ...others, people: people && savedPeople(people), ped: ped?.trim() ? ped : undefined };
}
