import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { NoteView } from '../../api/cases/note-routes.js';
import type { Tag } from '../../storage/variant-tables/filters/notes.js';
import { useApi } from '../app/requests.js';
import { rowKey, type Scope } from '../app/scope.js';
import { Badge, type Tone } from '../ui/badges.js';
import { dateTime, plural, words } from '../ui/format.js';

export const TAG_TONES: Record<Tag, Tone> = {
  candidate: 'accent',
  to_confirm: 'caution',
  confirmed: 'good',
  artefact: 'neutral',
  excluded: 'neutral',
};

export const TAGS = Object.keys(TAG_TONES) as Tag[];

/** Only a case has them. */
export function useNotes({ path, owner }: Scope): UseQueryResult<{ notes: NoteView[] }> {
  return useApi(owner.case_id ? `${path}/notes` : null);
}

export function notesOfRow(notes: NoteView[], key: string): NoteView[] {
  return notes.filter(({ rows }) => rows.some((row) => rowKey(row) === key));
}

export function byline({ author, created_at }: NoteView): string {
  return `${author}, ${dateTime(created_at)}`;
}

export function TagBadge({ note }: { note: NoteView }): ReactNode {
  return (
    note.tag && (
      <Badge tone={TAG_TONES[note.tag]} title={byline(note)}>
        {words(note.tag)}
      </Badge>
    )
  );
}

export function NoteBadges({ notes }: { notes: NoteView[] }): ReactNode {
  const texts = notes.flatMap(({ text }) => text ?? []);
  if (notes.length === 0) return null;
  return (
    <div className="badges">
      {notes.map((note) => (
        <TagBadge key={note.note_id} note={note} />
      ))}
      {texts.length > 0 && <Badge title={texts.join('\n')}>{plural(texts.length, 'note')}</Badge>}
    </div>
  );
}
