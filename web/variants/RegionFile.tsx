import { type ReactNode, useState } from 'react';
import type { SavedFilter } from '../../api/workbench/saved-routes.js';
import { usePlace } from '../app/location.js';
import { useApi } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { NameField } from '../library/NameField.js';
import { Field, Form, textOf } from '../ui/forms.js';
import { Dialog } from '../ui/layout.js';

/** A BED file is too long for a URL, so it becomes a saved filter and is applied by its name. */
export function RegionFile(): ReactNode {
  const { connection } = useSession();
  const { changeQuery } = usePlace();
  const saved = useApi<{ filters: SavedFilter[] }>('/api/filters').data?.filters ?? [];
  const [isOpen, setOpen] = useState(false);
  const apply = async (values: FormData): Promise<void> => {
    const name = textOf(values, 'name');
    const region = await (values.get('bed') as File).text();
    await connection.json('PUT', `/api/filters/${encodeURIComponent(name)}`, { filter: { region } });
    changeQuery({ saved_filter: name, region: null });
    setOpen(false);
  };
  return (
    <div>
      <button className="link" onClick={() => setOpen(true)}>
        Regions from a BED file
      </button>
      {isOpen && (
        <Dialog title="Regions from a BED file" onClose={() => setOpen(false)}>
          <Form submit="Save and apply" onSubmit={apply}>
            <Field label="BED file">
              <input name="bed" type="file" required />
            </Field>
            <NameField inUse={saved} />
          </Form>
        </Dialog>
      )}
    </div>
  );
}
