import { type ReactNode, useState } from 'react';
import type { GenePanel, SavedFilter } from '../../api/workbench/saved-routes.js';
import { useApi } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { ConfirmButton } from '../ui/ConfirmButton.js';
import { plural } from '../ui/format.js';
import { Field, Form, splitGenes, textOf } from '../ui/forms.js';
import { Dialog, PageTitle, Section, Table } from '../ui/layout.js';
import { SearchBox, useSearch } from '../ui/list-controls.js';
import { Empty, Loaded } from '../ui/notices.js';
import { FilterText } from '../variants/filters.js';
import { NameField } from './NameField.js';
import { PanelImport } from './PanelImport.js';

const NEW_PANEL: GenePanel = { name: '', description: null, genes: [], updated_at: null };

export function LibraryPage(): ReactNode {
  return (
    <div className="page narrow">
      <PageTitle>Panels and filters</PageTitle>
      <header className="row">
        <h1>Panels and filters</h1>
        <SearchBox label="Search names and genes" />
      </header>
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
  const isFound = useSearch();
  const [edited, setEdited] = useState<GenePanel | null>(null);
  return (
    <Section title="Gene panels" aside={<button onClick={() => setEdited(NEW_PANEL)}>New panel</button>}>
      <Loaded from={saved}>
        {({ panels }) => (
          <Table
            rows={panels.filter(({ name, description, genes }) => isFound(name, description, ...genes))}
            columns={{
              Name: ({ name, description, version }) => (
                <>
                  <strong>{name}</strong>
                  <small>{[...new Set([description, version])].filter(Boolean).join('. ')}</small>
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
      <PanelImport />
      {edited && (
        <PanelDialog panel={edited} inUse={saved.data?.panels ?? []} onClose={() => setEdited(null)} />
      )}
    </Section>
  );
}

function PanelDialog({
  panel,
  inUse,
  onClose,
}: {
  panel: GenePanel;
  inUse: GenePanel[];
  onClose: () => void;
}): ReactNode {
  const { connection } = useSession();
  const save = async (values: FormData): Promise<void> => {
    const content = {
      genes: splitGenes(textOf(values, 'genes')),
      description: textOf(values, 'description') || null,
    };
    await connection.json('PUT', `/api/panels/${encodeURIComponent(textOf(values, 'name'))}`, content);
    onClose();
  };
  return (
    <Dialog title="Gene panel" onClose={onClose}>
      <Form submit="Save" onSubmit={save}>
        <NameField current={panel.name} inUse={inUse} />
        <Field label="Description">
          <input name="description" defaultValue={panel.description ?? ''} />
        </Field>
        <Field label="Genes" hint="Symbols or gene ids, separated by commas, spaces or lines.">
          <textarea name="genes" required rows={6} defaultValue={panel.genes.join(', ')} />
        </Field>
      </Form>
    </Dialog>
  );
}

function Filters(): ReactNode {
  const saved = useApi<{ filters: SavedFilter[] }>('/api/filters');
  const isFound = useSearch();
  return (
    <Section title="Saved filters">
      <Loaded from={saved}>
        {({ filters }) =>
          filters.length > 0 ? (
            <Table
              rows={filters.filter(({ name, filter }) => isFound(name, ...Object.values(filter).map(String)))}
              columns={{
                Name: ({ name }) => <strong>{name}</strong>,
                Filter: ({ filter }) =>
                  Object.entries(filter).map(([name, value]) => (
                    <p key={name}>
                      <FilterText name={name} value={value} />
                    </p>
                  )),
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
