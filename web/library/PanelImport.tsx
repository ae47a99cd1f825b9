import { type ReactNode, useState } from 'react';
import type { Warning } from '../../common/warning.js';
import { useSession } from '../app/session.js';
import { Field, Form, Select, textOf } from '../ui/forms.js';
import { Warnings } from '../ui/notices.js';

const RATINGS = { green: 'Green', amber: 'Green and amber', red: 'Green, amber and red' };

export function PanelImport(): ReactNode {
  const { connection } = useSession();
  const [warnings, setWarnings] = useState<Warning[]>([]);
  const send = async (values: FormData): Promise<void> => {
    const fields = { confidence: textOf(values, 'confidence') };
    setWarnings(
      (
        await connection.upload<{ warnings: Warning[] }>(
          '/api/panels/import',
          values.get('file') as File,
          fields,
        )
      ).warnings,
    );
  };
  return (
    <details>
      <summary>Import a panel from PanelApp</summary>
      <Form clears submit="Import" onSubmit={send}>
        <div className="fields">
          <Field label="PanelApp's JSON or TSV">
            <input type="file" name="file" required />
          </Field>
          <Field label="Genes to keep">
            <Select name="confidence" options={RATINGS} />
          </Field>
        </div>
        <Warnings warnings={warnings} counted />
      </Form>
    </details>
  );
}
