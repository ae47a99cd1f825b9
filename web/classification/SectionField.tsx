import type { ReactNode } from 'react';
import type { Section } from '../../storage/reviews/verdict.js';
import { Field, Select } from '../ui/forms.js';

const SECTIONS: Record<Section, string> = {
  primary: 'Primary: it bears on the reason for testing',
  secondary: 'Secondary: reported only with consent',
  carrier: 'Carrier status',
};

/** Once a reviewer has chosen a section, another can be chosen but not none. */
export function SectionField({ chosen }: { chosen: Section | null | undefined }): ReactNode {
  return (
    <Field label="Section of the report">
      <Select
        key={chosen}
        name="section"
        options={SECTIONS}
        defaultValue={chosen ?? ''}
        blank={chosen ? undefined : "By the case's indication"}
      />
    </Field>
  );
}
