import type { ReactNode } from 'react';
import { FamilyTable } from '../family/FamilyTable.js';
import { PedField } from '../family/PedField.js';
import { PedigreeDrawing } from '../family/PedigreeDrawing.js';
import type { Editor } from '../ui/EditForm.js';
import { Field, Select } from '../ui/forms.js';
import { Section } from '../ui/layout.js';
import { type Intake, newPerson, type PersonDraft, savedPeople, withParents, without } from './intake.js';

export function People({ values: { people, ped, type }, change }: Editor<Intake>): ReactNode {
  const edit = (index: number, changes: Partial<PersonDraft>): void =>
    change({ people: people.with(index, { ...people[index], ...changes }) });
  const nameInput = ({ name }: PersonDraft, index: number): ReactNode => (
    <input
      required
      size={12}
      maxLength={255}
      aria-label={`Name of person ${index + 1}`}
      value={name}
      onChange={({ target }) => edit(index, { name: target.value })}
    />
  );
  const patientIdInput = ({ patient_id }: PersonDraft, index: number): ReactNode => (
    <input
      size={12}
      maxLength={255}
      aria-label={`Patient ID of person ${index + 1}`}
      value={patient_id ?? ''}
      onChange={({ target }) => edit(index, { patient_id: target.value.trimStart() || null })}
    />
  );
  if (type === 'somatic' && people.length === 1 && !ped) {
    return (
      <Section title="Patient">
        <div className="fields">
          <Field label="Name">{nameInput(people[0], 0)}</Field>
          <Field label="Patient ID">{patientIdInput(people[0], 0)}</Field>
          <Field label="Sex">
            <Select
              blank="unknown"
              options={['female', 'male']}
              value={people[0].sex ?? ''}
              onChange={({ target }) => edit(0, { sex: (target.value || null) as PersonDraft['sex'] })}
            />
          </Field>
        </div>
      </Section>
    );
  }

  const { father, mother } = people.find(({ proband }) => proband)!;
  const add = (label: string, added: () => PersonDraft[]): ReactNode => (
    <button type="button" onClick={() => change({ people: added() })}>
      {label}
    </button>
  );
  return (
    <Section title="People">
      <p className="muted">
        A sample with a person's name or patient ID is linked to them at once. Other samples are linked under
        Files.
      </p>
      <FamilyTable
        people={people}
        onChange={(changed) => change({ people: changed })}
        nameOf={({ name }) => name}
        before={{ Name: nameInput, 'Patient ID': patientIdInput }}
        after={{
          '': (person) =>
            !person.proband && (
              <button
                type="button"
                className="link"
                aria-label={`Remove ${person.name}`}
                onClick={() => change({ people: without(people, person) })}
              >
                Remove
              </button>
            ),
        }}
      />
      <div className="row">
        {father && mother
          ? add('Add a sibling', () => [
              ...people,
              newPerson(`sibling ${people.length - 2}`, { father, mother }),
            ])
          : add('Add the parents', () => withParents(people))}
        {add('Add a relative', () => [...people, newPerson('')])}
      </div>
      {people.length > 1 && <PedigreeDrawing people={savedPeople(people)} />}
      <PedField text={ped} onChange={(text) => change({ ped: text })} />
    </Section>
  );
}
