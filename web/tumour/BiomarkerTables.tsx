import type { ReactNode } from 'react';
import type { BiomarkerTables as Tables } from '../../api/tumour/knowledge-routes.js';
import { useApi } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { Badge } from '../ui/badges.js';
import { ConfirmButton } from '../ui/ConfirmButton.js';
import { plural } from '../ui/format.js';
import { Field, Form } from '../ui/forms.js';
import { Section, Table } from '../ui/layout.js';
import { useSearch } from '../ui/list-controls.js';
import { Loaded } from '../ui/notices.js';

const PATH = '/api/biomarkers';

function Rows({ rows, noun }: { rows: Tables['biomarkers']; noun: string }): ReactNode {
  const isFound = useSearch();
  const found = rows.filter(({ gene, tumour_type }) => isFound(gene, tumour_type));
  return (
    <details>
      <summary>{plural(found.length, noun)}</summary>
      <Table
        rows={found}
        columns={{
          Alteration: ({ gene, alteration }) => `${gene} ${alteration}`,
          'Tumour type': ({ tumour_type }) => tumour_type,
          Meaning: ({ significance, therapy }) => [significance, therapy].filter(Boolean).join(': '),
          Level: ({ level }) => level,
          Citation: ({ citation }) => citation,
        }}
      />
    </details>
  );
}

export function BiomarkerTables(): ReactNode {
  const { connection } = useSession();
  const tables = useApi<Tables>(PATH);
  const replace = async (values: FormData): Promise<void> => {
    const table = await (values.get('table') as File).text();
    await connection.json('PUT', PATH, { table });
  };
  return (
    <Section title="Tumour biomarkers">
      <Loaded from={tables} className="loaded stack">
        {({ biomarkers, diagnostic_markers: { version, approved_by, markers } }) => (
          <>
            <div className="row">
              <Badge tone="model">model-labelled</Badge>
              {approved_by
                ? `${approved_by} approved the diagnostic markers.`
                : 'Findings that rest on the diagnostic markers say so until a reviewer approves them.'}
              <ConfirmButton
                label={approved_by ? 'Withdraw approval' : 'Approve'}
                question={approved_by ? 'Withdraw the approval?' : 'Approve the diagnostic markers?'}
                onConfirm={() =>
                  connection.json('PUT', `${PATH}/approval`, { version: approved_by ? null : version })
                }
              >
                A language model wrote them. Approve them only after checking each row against its citation.
              </ConfirmButton>
            </div>
            <Rows rows={markers} noun="diagnostic marker" />
            <Rows rows={biomarkers} noun="own biomarker" />
            <Form submit="Replace the table" onSubmit={replace}>
              <Field
                label="Your own table"
                hint="A CSV or TSV with the columns gene, alteration, tumour_type, significance, therapy, level and citation."
              >
                <input type="file" name="table" required />
              </Field>
            </Form>
          </>
        )}
      </Loaded>
    </Section>
  );
}
