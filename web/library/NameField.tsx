import { type ReactNode, useState } from 'react';
import { Checkbox, Field } from '../ui/forms.js';

interface Props {
  /** The name of what is being edited, which may be kept without a question. */
  current?: string;
  inUse: { name: string }[];
}

/** A name that is in use has to be confirmed, since saving under it replaces a colleague's work. */
export function NameField({ current = '', inUse }: Props): ReactNode {
  const [typed, setTyped] = useState(current);
  const name = typed.trim();
  return (
    <>
      <Field label="Name" hint="Everyone in this account can use it.">
        <input
          name="name"
          required
          maxLength={100}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
      </Field>
      {name !== current && inUse.some((other) => other.name === name) && (
        <div className="notice caution">
          <Checkbox key={name} required label={`Replace “${name}”, which already exists`} />
        </div>
      )}
    </>
  );
}
