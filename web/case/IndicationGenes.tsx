import { type ReactNode, useState } from 'react';
import { Field, splitGenes } from '../ui/forms.js';

export function IndicationGenes({
  genes,
  onChange,
}: {
  genes: string[];
  onChange: (genes: string[]) => void;
}): ReactNode {
  const [typed, setTyped] = useState('');
  return (
    <Field label="Genes that the test was ordered for" hint="A finding in one of them is never secondary.">
      <input
        spellCheck={false}
        value={String(splitGenes(typed)) === String(genes) ? typed : genes.join(', ')}
        onChange={({ target }) => {
          setTyped(target.value);
          onChange(splitGenes(target.value));
        }}
      />
    </Field>
  );
}
