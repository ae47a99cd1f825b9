import { type ReactNode, useEffect, useState } from 'react';
import type { Facets } from '../../api/variants/schemas.js';
import { withQuery } from '../../client/connection.js';
import { usePlace } from '../app/location.js';
import { useApi } from '../app/requests.js';
import { count, words } from '../ui/format.js';
import { Checkbox, Select } from '../ui/forms.js';
import { useFilter, useFilterLabel } from './filters.js';

/** Applied by Enter or on leaving the box, so that half a gene's name is never searched for. */
export function TextFilter({ name, placeholder }: { name: string; placeholder?: string }): ReactNode {
  const { changeQuery } = usePlace();
  const label = useFilterLabel(name);
  const value = useFilter()[name] ?? '';
  const [draft, setDraft] = useState(value);
  useEffect(() => setDraft(value), [value]);
  const apply = (): void => {
    // A region may hold spaces and commas of its own, which the API sorts out.
    const typed = name === 'region' ? draft.trim() : draft.trim().replace(/[\s,;]*[\s;][\s,;]*/g, ',');
    if (typed !== value) changeQuery({ [name]: typed || null });
  };
  return (
    <label className="filter">
      <span>{label}</span>
      <input
        value={draft}
        placeholder={placeholder}
        spellCheck={false}
        onChange={({ target }) => setDraft(target.value)}
        onBlur={apply}
        onKeyDown={({ key }) => key === 'Enter' && apply()}
      />
    </label>
  );
}

export function ChoiceFilter({
  name,
  options,
  blank = 'any',
}: {
  name: string;
  options: Record<string, string> | string[];
  blank?: string;
}): ReactNode {
  const { changeQuery } = usePlace();
  const label = useFilterLabel(name);
  const value = useFilter()[name] ?? '';
  return (
    <label className="filter">
      <span>{label}</span>
      <Select
        blank={blank}
        options={options}
        value={value}
        onChange={({ target }) => changeQuery({ [name]: target.value || null })}
      />
    </label>
  );
}

export function FlagFilter({ name, byDefault = false }: { name: string; byDefault?: boolean }): ReactNode {
  const { changeQuery } = usePlace();
  const label = useFilterLabel(name);
  const value = useFilter()[name];
  return (
    <Checkbox
      label={label}
      checked={value === undefined ? byDefault : value === 'true'}
      onChange={({ target }) => changeQuery({ [name]: target.checked === byDefault ? null : target.checked })}
    />
  );
}

interface FacetProps {
  name: keyof Facets['facets'];
  /** The facets' route, and what it gave for the whole filter. */
  path: string;
  facets?: Facets;
  /** Values in the order to list them. Others follow, the commonest first. */
  order?: string[];
  labelOf?: (value: string) => string;
}

/** Counts leave out the facet's own choice, so that they tell what one more tick would add. */
export function FacetFilter({ name, path, facets, order = [], labelOf = words }: FacetProps): ReactNode {
  const { changeQuery } = usePlace();
  const label = useFilterLabel(name);
  const { [name]: ticked, ...others } = useFilter();
  const chosen = ticked?.split(',') ?? [];
  const wider = useApi<Facets>(ticked ? withQuery(path, others) : null);
  const counts = new Map((wider.data ?? facets)?.facets[name].map((entry) => [entry.value, entry.count]));
  const values = [...new Set([...order, ...counts.keys(), ...chosen])].filter(
    (value) => counts.has(value) || chosen.includes(value),
  );
  const toggle = (value: string): void => {
    const next = chosen.includes(value) ? chosen.filter((other) => other !== value) : [...chosen, value];
    changeQuery({ [name]: next.length > 0 ? next : null });
  };
  if (values.length === 0) return null;
  return (
    <div className="facet" role="group" aria-label={label}>
      {values.map((value) => (
        <Checkbox
          key={value}
          checked={chosen.includes(value)}
          onChange={() => toggle(value)}
          label={
            <>
              <span className="clipped">{labelOf(value)}</span>{' '}
              <span className="push muted">{counts.has(value) && count(counts.get(value))}</span>
            </>
          }
        />
      ))}
    </div>
  );
}
