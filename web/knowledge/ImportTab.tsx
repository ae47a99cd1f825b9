import { type ReactNode, useState } from 'react';
import type { ImportView } from '../../api/verdicts/routes.js';
import { useSession } from '../app/session.js';
import { AssemblyField } from '../ui/AssemblyField.js';
import { ClassBadge } from '../ui/badges.js';
import { plural } from '../ui/format.js';
import { Field, Form, textOf } from '../ui/forms.js';
import { Section, Table } from '../ui/layout.js';
import { Warnings } from '../ui/notices.js';

/** The first press of the button shows what the table would give, and the second keeps it. */
export function ImportTab(): ReactNode {
  const { connection } = useSession();
  const [outcome, setOutcome] = useState<ImportView | null>(null);
  const mayImport = outcome !== null && outcome.preview && outcome.readable > 0;
  const send = async (values: FormData): Promise<void> => {
    const fields = { assembly: textOf(values, 'assembly'), preview: String(!mayImport) };
    setOutcome(await connection.upload('/api/verdicts/import', values.get('file') as File, fields));
  };
  return (
    <div className="page narrow">
      <Section title="Import earlier verdicts">
        <Form
          submit={mayImport ? `Import ${plural(outcome.readable, 'verdict')}` : 'Preview'}
          unsaved={mayImport}
          onSubmit={send}
        >
          <div className="fields" onChange={() => setOutcome(null)}>
            <Field
              label="Table"
              hint="A CSV or TSV with a variant and a class in each row. Condition, date and comment are optional."
            >
              <input type="file" name="file" required />
            </Field>
            <AssemblyField />
          </div>
        </Form>
        {outcome?.preview === false && (
          <p className="notice good" role="status">
            Imported {plural(outcome.imported, 'new verdict')}.
          </p>
        )}
        {outcome && <Warnings warnings={outcome.warnings} />}
      </Section>
      {outcome && outcome.refused.length > 0 && (
        <Section title={`${plural(outcome.refused.length, 'row')} refused`}>
          <Table
            rows={outcome.refused.slice(0, 1000)}
            columns={{ Line: ({ line }) => line, Reason: ({ reason }) => reason }}
          />
        </Section>
      )}
      {mayImport && (
        <Section title="What the rows were taken for">
          <Table
            rows={outcome.verdicts}
            columns={{
              Line: ({ line }) => line,
              Variant: ({ name }) => name,
              Class: ({ classification }) => <ClassBadge name={classification} />,
              Condition: ({ condition }) => condition,
              Date: ({ date }) => date,
            }}
          />
        </Section>
      )}
    </div>
  );
}
