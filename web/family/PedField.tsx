import type { ReactNode } from 'react';
import { Field } from '../ui/forms.js';

export function PedField({ text, onChange }: { text: string; onChange: (text: string) => void }): ReactNode {
  return (
    <div className="fields">
      <Field
        label="Or paste a PED file"
        hint={text ? 'It takes the place of the family above once it is saved.' : undefined}
      >
        <textarea
          rows={text ? 6 : 1}
          spellCheck={false}
          value={text}
          onChange={({ target }) => onChange(target.value)}
        />
      </Field>
      <Field label="Or choose a PED file">
        <input
          type="file"
          onChange={async ({ target }) => {
            onChange((await target.files![0]?.text()) ?? '');
            target.value = '';
          }}
        />
      </Field>
    </div>
  );
}
