import type { ReactNode } from 'react';
import { isDoubted } from '../../common/gene-validity.js';
import { type Inheritance, INHERITANCE_MODES } from '../../common/inheritance.js';
import type { ClassificationRequest } from '../../genomics/classification/request.js';
import type { AcmgResult, ConditionOption } from '../../genomics/classification/result.js';
import { Badge } from '../ui/badges.js';
import { Field, Select } from '../ui/forms.js';
import { Section } from '../ui/layout.js';

export type ConditionChoice = Pick<ClassificationRequest, 'condition' | 'inheritance'>;

interface Props {
  /** With the choice, once that has been previewed. */
  result: Pick<AcmgResult, 'condition' | 'conditions'>;
  /** Null while the stored condition stands. */
  choice: ConditionChoice | null;
  onChange: (choice: ConditionChoice | null) => void;
}

/** A disease that is listed with two modes of inheritance is one option. */
function diseaseOptions(conditions: ConditionOption[]): Record<string, string> {
  return Object.fromEntries(
    conditions.map(({ id, name }) => {
      const forms = conditions.filter((other) => other.id === id);
      const notes = forms.map(({ inheritance, validity }) =>
        [inheritance ?? 'inheritance unknown', validity].filter(Boolean).join(', '),
      );
      return [id, `${name} (${notes.join('; ')})`];
    }),
  );
}

export function ConditionPicker({
  result: { condition, conditions = [] },
  choice,
  onChange,
}: Props): ReactNode {
  const diseases = diseaseOptions(conditions);
  // A result from version 0.1.0 lists no diseases, and may name two modes.
  if (condition?.id) diseases[condition.id] ??= condition.name;
  const disease = choice?.condition ?? condition?.id ?? '';
  const mode =
    INHERITANCE_MODES.find((each) => each === (choice?.inheritance ?? condition?.inheritance)) ?? '';
  const validity = condition?.validity;
  return (
    <Section
      title="Condition"
      aside={
        validity && <Badge tone={isDoubted(validity) ? 'danger' : 'good'}>ClinGen validity: {validity}</Badge>
      }
    >
      <div className="fields">
        <Field label="Disease" hint={condition?.basis ?? 'The installed data single out no disease.'}>
          <Select
            options={diseases}
            blank={disease ? undefined : (condition?.name ?? 'None')}
            value={disease}
            onChange={({ target }) => onChange({ condition: target.value })}
          />
        </Field>
        <Field label="Inheritance" hint="The criteria follow the disease and its inheritance.">
          <Select
            options={[...INHERITANCE_MODES]}
            blank={mode ? undefined : 'Unknown'}
            value={mode}
            onChange={({ target }) =>
              onChange({ condition: choice?.condition, inheritance: target.value as Inheritance })
            }
          />
        </Field>
      </div>
      {choice && <button onClick={() => onChange(null)}>Undo the change of condition</button>}
    </Section>
  );
}
