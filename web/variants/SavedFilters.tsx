import { type ReactNode, useState } from 'react';
import type { SavedFilter } from '../../api/workbench/saved-routes.js';
import type { Query } from '../../client/connection.js';
import { usePlace } from '../app/location.js';
import { useApi } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { Field, Form, Select, textOf } from '../ui/forms.js';
import { Dialog } from '../ui/layout.js';
import { useFilter } from './filters.js';

/** A chosen filter is spelt out in the URL, so that nothing filters unseen. */
export function SavedFilters(): ReactNode {
  const { connection } = useSession();
  const { changeQuery } = usePlace();
  const filter = useFilter();
  const saved = useApi<{ filters: SavedFilter[] }>('/api/filters');
  const filters = saved.data?.filters ?? [];
  const [isNaming, setNaming] = useState(false);

  const apply = (name: string): void =>
    changeQuery(filters.find((one) => one.name === name)!.filter as Query);
  const save = async (values: FormData): Promise<void> => {
    await connection.json('PUT', `/api/filters/${encodeURIComponent(textOf(values, 'name'))}`, { filter });
    setNaming(false);
  };
  return (
    <div className="row unbroken">
      <Select
        className="grow"
        aria-label="Saved filters"
        blank="Saved filters"
        options={filters.map(({ name }) => name)}
        value=""
        onChange={({ target }) => apply(target.value)}
      />
      <button disabled={Object.keys(filter).length === 0} onClick={() => setNaming(true)}>
        Save
      </button>
      {isNaming && (
        <Dialog title="Save these filters" onClose={() => setNaming(false)}>
          <Form submit="Save" onSubmit={save}>
            <Field label="Name" hint="The whole account can use it. It replaces a filter of the same name.">
              <input name="name" required maxLength={100} />
            </Field>
          </Form>
        </Dialog>
      )}
    </div>
  );
}
