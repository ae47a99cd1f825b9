import type { ReactNode } from 'react';
import type { NoteView } from '../../api/cases/note-routes.js';
import { useAction } from '../app/requests.js';
import { rowKey, type Scope } from '../app/scope.js';
import { useSession } from '../app/session.js';
import { ConfirmButton } from '../ui/ConfirmButton.js';
import { capitalized } from '../ui/format.js';
import { Form, textOf } from '../ui/forms.js';
import { Section } from '../ui/layout.js';
import { ErrorNotice, Loaded } from '../ui/notices.js';
import { byline, notesOfRow, TagBadge, TAGS, useNotes } from './tags.js';

export function VariantNotes({
  scope,
  row,
}: {
  scope: Scope;
  row: { job_id: string; row_id: number };
}): ReactNode {
  const { cases } = useSession();
  const { run, busy, error } = useAction();
  const caseId = scope.owner.case_id!;
  const remove = ({ note_id }: NoteView): Promise<void> => cases.removeNote(caseId, note_id);
  const toggles = (notes: NoteView[]): ReactNode =>
    TAGS.map((tag) => {
      const given = notes.find((note) => note.tag === tag);
      const toggle = (): Promise<unknown> => (given ? remove(given) : cases.addNote(caseId, { ...row, tag }));
      return (
        <button
          key={tag}
          className="toggle"
          aria-pressed={given !== undefined}
          aria-busy={busy}
          onClick={() => busy || run(toggle)}
        >
          {capitalized(tag)}
        </button>
      );
    });
  const entry = (note: NoteView): ReactNode =>
    note.tag ? (
      <p key={note.note_id}>
        <TagBadge note={note} /> <span className="muted">{byline(note)}</span>
      </p>
    ) : (
      <div key={note.note_id} className="row unbroken">
        <p className="grow lines">
          {note.text}
          <small>{byline(note)}</small>
        </p>
        <ConfirmButton label="Remove" question="Remove this note?" onConfirm={() => remove(note)}>
          The note by {note.author} is removed for everyone.
        </ConfirmButton>
      </div>
    );
  return (
    <Section title="Tags and notes">
      <Loaded from={useNotes(scope)}>
        {({ notes }) => (
          <div className="stack tight">
            <div className="row">{toggles(notesOfRow(notes, rowKey(row)))}</div>
            <ErrorNotice error={error} />
            {notesOfRow(notes, rowKey(row)).map(entry)}
          </div>
        )}
      </Loaded>
      <details className="stack">
        <summary>Write a note</summary>
        <Form
          clears
          submit="Add the note"
          onSubmit={(values) => cases.addNote(caseId, { ...row, text: textOf(values, 'text') })}
        >
          <textarea name="text" aria-label="Note" required rows={2} maxLength={4000} />
        </Form>
      </details>
    </Section>
  );
}
