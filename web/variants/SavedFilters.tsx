import { type ReactNode, useState } from 'react';
import type { SavedFilter } from '../../api/workbench/saved-routes.js';
import type { Query } from '../../client/connection.js';
import { usePlace } from '../app/location.js';
import { useApi } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { NameField } from '../library/NameField.js';
import { Form, Select, textOf } from '../ui/forms.js';
import { Dialog } from '../ui/layout.js';
import { useFilter } from './filters.js';
import { PRESETS } from './presets.js';

type Named = Pick<SavedFilter, 'name' | 'filter'>;

const sizeOf = ({ filter }: Named): number => Object.keys(filter).length;

/**
 * A chosen filter is spelt out in the URL, so that nothing filters unseen. It takes the place of the one chosen
 * before, and what was set by hand, such as a panel, stays.
 */
export function SavedFilters({ hasPedigree }: { hasPedigree: boolean }): ReactNode {
  const { connection } = useSession();
  const { changeQuery } = usePlace();
  const filter = useFilter();
  const saved = useApi<{ filters: SavedFilter[] }>('/api/filters').data?.filters ?? [];
  const presets = PRESETS.filter((preset) => hasPedigree || !preset.filter.inheritance);
  const [isNaming, setNaming] = useState(false);

  const isApplied = (one: Named): boolean =>
    Object.entries(one.filter).every(([name, value]) => filter[name] === String(value));
  const [applied] = [...saved, ...presets].filter(isApplied).sort((a, b) => sizeOf(b) - sizeOf(a));
  const choice = (label: string, choices: Named[]): ReactNode => (
    <Select
      className="grow"
      aria-label={label}
      blank={label}
      options={choices.map(({ name }) => name)}
      value={choices.includes(applied) ? applied.name : ''}
      onChange={({ target }) =>
        changeQuery({
          ...Object.fromEntries(Object.keys(applied?.filter ?? {}).map((name) => [name, null])),
          ...(choices.find(({ name }) => name === target.value)?.filter as Query),
        })
      }
    />
  );
  const save = async (values: FormData): Promise<void> => {
    await connection.json('PUT', `/api/filters/${encodeURIComponent(textOf(values, 'name'))}`, { filter });
    setNaming(false);
  };
  return (
    <div className="stack tight">
      {choice('Preset filters', presets)}
      <div className="row unbroken">
        {choice('Saved filters', saved)}
        <button disabled={Object.keys(filter).length === 0} onClick={() => setNaming(true)}>
          Save
        </button>
      </div>
      {isNaming && (
        <Dialog title="Save these filters" onClose={() => setNaming(false)}>
          <Form submit="Save" onSubmit={save}>
            <NameField inUse={saved} />
          </Form>
        </Dialog>
      )}
    </div>
  );
}
