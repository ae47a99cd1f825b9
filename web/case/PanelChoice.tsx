import type { ReactNode } from 'react';
import type { GenePanel } from '../../api/workbench/saved-routes.js';
import { useApi } from '../app/requests.js';
import { Field, Select } from '../ui/forms.js';

export function PanelChoice({
  names,
  onChange,
}: {
  names: string[];
  onChange: (names: string[]) => void;
}): ReactNode {
  const saved = useApi<{ panels: GenePanel[] }>('/api/panels').data?.panels ?? [];
  return (
    <div className="stack tight">
      <Field
        label="Gene panels"
        hint="Their genes are added on saving, and the report prints their versions."
      >
        <Select
          blank="Add a panel"
          value=""
          options={saved.map(({ name }) => name).filter((name) => !names.includes(name))}
          onChange={({ target }) => onChange([...names, target.value])}
        />
      </Field>
      <div className="row">
        {names.map((name) => (
          <button
            key={name}
            type="button"
            className="chip"
            aria-label={`Remove ${name}`}
            onClick={() => onChange(names.filter((other) => other !== name))}
          >
            {name} ×
          </button>
        ))}
      </div>
    </div>
  );
}
