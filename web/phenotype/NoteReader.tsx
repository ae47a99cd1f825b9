import { type ReactNode, useState } from 'react';
import type { NoteReadingView } from '../../api/knowledge/note-route.js';
import { useAction } from '../app/requests.js';
import { useSession } from '../app/session.js';
import { Badge } from '../ui/badges.js';
import { Field } from '../ui/forms.js';
import { Table } from '../ui/layout.js';
import { ErrorNotice, Warnings } from '../ui/notices.js';

interface Props {
  /** The terms that the person has already, observed or excluded. */
  known: string[];
  onAdd: (id: string, excluded: boolean) => void;
}

/** Proposes terms for a pasted note. Each is added only when the user confirms it. */
export function NoteReader({ known, onAdd }: Props): ReactNode {
  const { connection } = useSession();
  const [text, setText] = useState('');
  const [reading, setReading] = useState<NoteReadingView>();
  const { run, busy, error } = useAction({ readOnly: true });
  const read = (): void =>
    run(async () => setReading(await connection.json('POST', '/api/phenotype/notes', { text })));
  return (
    <details>
      <summary>Find features in a clinical note</summary>
      <div className="stack">
        <Field label="Clinical note" hint="It is not saved.">
          <textarea
            rows={4}
            maxLength={20_000}
            value={text}
            onChange={({ target }) => setText(target.value)}
          />
        </Field>
        <div className="row">
          <button type="button" disabled={busy || !text.trim()} aria-busy={busy} onClick={read}>
            Propose features
          </button>
        </div>
        <ErrorNotice error={error} />
        {reading && <Warnings warnings={reading.warnings} />}
        {reading?.terms.length === 0 && <p className="muted">No feature was recognised. Add them by hand.</p>}
        {reading && reading.terms.length > 0 && (
          <Table
            rows={reading.terms}
            columns={{
              Feature: ({ name, source }) => (
                <>
                  {name} {source === 'model' && <Badge tone="model">model</Badge>}
                </>
              ),
              'The note says': ({ quote }) => <q>{quote}</q>,
              Confirm: ({ id, name, excluded }) =>
                known.includes(id) ? (
                  'Added'
                ) : (
                  <button
                    type="button"
                    aria-label={`Add as ${excluded ? 'excluded' : 'observed'}: ${name}`}
                    onClick={() => onAdd(id, excluded)}
                  >
                    Add as {excluded ? 'excluded' : 'observed'}
                  </button>
                ),
            }}
          />
        )}
      </div>
    </details>
  );
}
