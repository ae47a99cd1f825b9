import { type ReactNode, useState } from 'react';
import type { GenePanel, SavedFilter } from '../../api/workbench/saved-routes.js';
import { useApi } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { ConfirmButton } from '../ui/ConfirmButton.js';
import { plural } from '../ui/format.js';
import { Field, Form, genesOf, textOf } from '../ui/forms.js';
import { Dialog, PageTitle, Section, Table } from '../ui/layout.js';
import { Empty, Loaded } from '../ui/notices.js';
import { describeParameter } from '../variants/filters.js';

const NEW_PANEL: GenePanel = { name: '', description: null, genes: [], updated_at: null };

export function LibraryPage(): ReactNode {
  return (
    <div className="page narrow">
      <PageTitle>Panels and filters</PageTitle>
      <h1>Panels and filters</h1>
      <Panels />
      <Filters />
    </div>
  );
}

function DeleteButton({ collection, name }: { collection: string; name: string }): ReactNode {
  const { connection } = useSession();
  return (
    <ConfirmButton
      label="Delete"
      question={`Delete ${name}?`}
      onConfirm={() => connection.json('DELETE', `${collection}/${encodeURIComponent(name)}`)}
    >
      It is removed for everyone in this account.
    </ConfirmButton>
  );
}

function Panels(): ReactNode {
  const saved = useApi<{ panels: GenePanel[] }>('/api/panels');
  const [edited, setEdited] = useState<GenePanel | null>(null);
  return (
    <Section title="Gene panels" aside={<button onClick={() => setEdited(NEW_PANEL)}>New panel</button>}>
      <Loaded from={saved}>
        {({ panels }) => (
          <Table
            rows={panels}
            columns={{
              Name: ({ name, description }) => (
                <>
                  <strong>{name}</strong>
                  <small>{description}</small>
                </>
              ),
              Genes: ({ genes }) => (
                <details>
                  <summary>{plural(genes.length, 'gene')}</summary>
                  {genes.join(', ')}
                </details>
              ),
              '': (panel) => (
                <div className="row unbroken">
                  {panel.updated_at === null ? (
                    <span className="push muted">built in</span>
                  ) : (
                    <>
                      <button className="push" onClick={() => setEdited(panel)}>
                        Edit
                      </button>
                      <DeleteButton collection="/api/panels" name={panel.name} />
                    </>
                  )}
                </div>
              ),
            }}
          />
        )}
      </Loaded>
      {edited && <PanelDialog panel={edited} onClose={() => setEdited(null)} />}
    </Section>
  );
}

function PanelDialog({ panel, onClose }: { panel: GenePanel; onClose: () => void }): ReactNode {
  const { connection } = useSession();
  const save = async (values: FormData): Promise<void> => {
    const content = { genes: genesOf(values, 'genes'), description: textOf(values, 'description') || null };
    await connection.json('PUT', `/api/panels/${encodeURIComponent(textOf(values, 'name'))}`, content);
    onClose();
  };
  return (
    <Dialog title="Gene panel" onClose={onClose}>
      <Form submit="Save" onSubmit={save}>
        <Field label="Name" hint="It replaces a panel of the same name.">
          <input name="name" required maxLength={100} defaultValue={panel.name} />
        </Field>
        <Field label="Description">
          <input name="description" defaultValue={panel.description ?? ''} />
        </Field>
        <Field label="Genes" hint="Symbols or gene ids, parted by commas, spaces or lines.">
          <textarea name="genes" required rows={6} defaultValue={panel.genes.join(', ')} />
        </Field>
      </Form>
    </Dialog>
  );
}

function Filters(): ReactNode {
  const saved = useApi<{ filters: SavedFilter[] }>('/api/filters');
  return (
    <Section title="Saved filters">
      <Loaded from={saved}>
        {({ filters }) =>
          filters.length > 0 ? (
            <Table
              rows={filters}
              columns={{
                Name: ({ name }) => <strong>{name}</strong>,
                Filter: ({ filter }) =>
                  Object.entries(filter)
                    .map(([name, value]) => describeParameter(name, value))
                    .join(' · '),
                '': ({ name }) => (
                  <div className="row end">
                    <DeleteButton collection="/api/filters" name={name} />
                  </div>
                ),
              }}
            />
          ) : (
            <Empty title="None yet">Set filters on a job's variants, and choose Save above them.</Empty>
          )
        }
      </Loaded>
    </Section>
  );
}
