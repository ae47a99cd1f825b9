import { type ComponentProps, type ReactNode, useId, useState } from 'react';
import { NoteReader } from '../phenotype/NoteReader.js';
import { TermPicker } from '../phenotype/TermPicker.js';
import { TumourTypePicker } from '../tumour/TumourTypePicker.js';
import type { Editor } from '../ui/EditForm.js';
import { Checkbox, Field, Select } from '../ui/forms.js';
import { Section } from '../ui/layout.js';
import { useAssignees } from './assignees.js';
import { IndicationGenes } from './IndicationGenes.js';
import type { Intake, PersonDraft } from './intake.js';
import { PanelChoice } from './PanelChoice.js';
import { People } from './People.js';
import { TYPE_NAMES } from './status.js';

const CONSENT = { true: 'The patient wants them', false: 'The patient declines them' };

/** The same fields open a case and change it later. */
export function IntakeFields(editor: Editor<Intake>): ReactNode {
  const { values, change } = editor;
  const assignees = useAssignees();
  const assigneeList = useId();
  const isSomatic = values.type === 'somatic';
  const optional = (name: 'assignee' | 'indication') => ({
    value: values[name] ?? '',
    onChange: ({ target }: { target: { value: string } }) =>
      change({ [name]: target.value.trimStart() || null }),
  });
  const consent: ComponentProps<'select'>['onChange'] = ({ target: { value } }) =>
    change({ secondary_findings: value === '' ? null : value === 'true' });
  return (
    <>
      <Section title="Case">
        <div className="fields">
          <Field label="Case name">
            <input
              required
              maxLength={255}
              value={values.name}
              onChange={({ target }) => change({ name: target.value })}
            />
          </Field>
          <Field label="Type">
            <Select
              options={TYPE_NAMES}
              value={values.type}
              onChange={({ target }) => change({ type: target.value as Intake['type'] })}
            />
          </Field>
          {isSomatic && (
            <TumourTypePicker
              value={values.tumour_type ?? ''}
              onChange={(text) => change({ tumour_type: text.trimStart() || null })}
            />
          )}
          {isSomatic && (
            <Field
              label="Coding sequence tested, in Mb"
              hint="Optional. The mutational burden of an uploaded VCF needs it."
            >
              <input
                type="number"
                min={0.001}
                step="any"
                defaultValue={values.tested_coding_mb ?? ''}
                onChange={({ target }) => change({ tested_coding_mb: target.valueAsNumber || null })}
              />
            </Field>
          )}
          <Field label="Assignee">
            <input maxLength={255} list={assigneeList} {...optional('assignee')} />
          </Field>
          <datalist id={assigneeList}>
            {assignees.map((name) => (
              <option key={name} value={name} />
            ))}
          </datalist>
        </div>
      </Section>
      <People {...editor} />
      {!isSomatic && <Features {...editor} />}
      <Section title="Indication and consent">
        <Field label="Reason for the test" hint="The report prints it.">
          <textarea rows={2} maxLength={2000} {...optional('indication')} />
        </Field>
        <div className="fields">
          <PanelChoice names={values.panels} onChange={(panels) => change({ panels })} />
          <IndicationGenes
            genes={values.indication_genes}
            onChange={(indication_genes) => change({ indication_genes })}
          />
          <Field label="Secondary findings" hint="They are reported only where the patient wants them.">
            <Select
              blank="Not asked yet"
              options={CONSENT}
              value={String(values.secondary_findings ?? '')}
              onChange={consent}
            />
          </Field>
        </div>
        {!isSomatic && (
          <Checkbox
            label="Parentage is confirmed by a test of identity"
            checked={values.parentage_confirmed}
            onChange={({ target }) => change({ parentage_confirmed: target.checked })}
          />
        )}
      </Section>
    </>
  );
}

function Features({ values: { people, ped }, change }: Editor<Intake>): ReactNode {
  const [chosen, setChosen] = useState('');
  if (ped.trim())
    return (
      <Section title="Clinical features">
        Save the PED file first, and then add its people's features.
      </Section>
    );
  const person = people.find(({ id }) => id === chosen) ?? people.find(({ proband }) => proband)!;
  const edit = (changes: Partial<PersonDraft>): void =>
    change({ people: people.with(people.indexOf(person), { ...person, ...changes }) });
  const choice = people.length > 1 && (
    <Select
      aria-label="Whose features"
      options={Object.fromEntries(people.map(({ id, name }) => [id, `Of ${name}`]))}
      value={person.id}
      onChange={({ target }) => setChosen(target.value)}
    />
  );
  return (
    <Section title="Clinical features" aside={choice}>
      <div className="fields">
        <TermPicker
          label="Observed features"
          hint="The proband's features rank the candidates."
          terms={person.phenotype_terms}
          onChange={(phenotype_terms) => edit({ phenotype_terms })}
        />
        <TermPicker
          label="Excluded features"
          hint="Those that were looked for and are absent."
          terms={person.excluded_terms}
          onChange={(excluded_terms) => edit({ excluded_terms })}
        />
      </div>
      <NoteReader
        known={[...person.phenotype_terms, ...person.excluded_terms]}
        onAdd={(id, excluded) =>
          edit(
            excluded
              ? { excluded_terms: [...person.excluded_terms, id] }
              : { phenotype_terms: [...person.phenotype_terms, id] },
          )
        }
      />
    </Section>
  );
}
