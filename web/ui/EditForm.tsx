import { replaceEqualDeep } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { Form } from './forms.js';

export interface Editor<Values> {
  values: Values;
  change(changes: Partial<Values>): void;
}

interface Props<Values> {
  submit: string;
  /** The server's values, which may change while the form is open. */
  saved: Values;
  onSave: (changes: Partial<Values>) => Promise<unknown>;
  aside?: ReactNode;
  children: (editor: Editor<Values>) => ReactNode;
}

const isSame = (one: unknown, other: unknown): boolean => replaceEqualDeep(one, other) === one;

/** Sends only the fields that were edited, and never over a change that someone else has made to one of them. */
export function EditForm<Values extends object>({
  submit,
  saved,
  onSave,
  aside,
  children,
}: Props<Values>): ReactNode {
  const [edit, setEdit] = useState<{ before: Partial<Values>; changes: Partial<Values> } | null>(null);
  const [isSent, setSent] = useState(false);
  const changes = edit?.changes ?? {};
  const fields = Object.keys(changes) as (keyof Values)[];
  const isOvertaken = !isSent && fields.some((field) => !isSame(edit!.before[field], saved[field]));

  const change = (changed: Partial<Values>): void => {
    const before = Object.fromEntries(
      Object.keys(changed).map((field) => [field, saved[field as keyof Values]]),
    );
    setEdit((current) => ({
      before: { ...(before as Partial<Values>), ...current?.before },
      changes: { ...current?.changes, ...changed },
    }));
    setSent(false);
  };
  const save = async (): Promise<void> => {
    await onSave(changes);
    setSent(true);
  };
  return (
    <Form
      submit={submit}
      unsaved={edit !== null && !isSent}
      disabled={isOvertaken}
      onSubmit={save}
      onDone={() => setEdit(null)}
      aside={
        <>
          {isSent && edit === null && <span role="status">Saved</span>}
          {aside}
        </>
      }
    >
      {children({ values: { ...saved, ...changes }, change })}
      {isOvertaken && (
        <div className="notice danger" role="alert">
          <p>Someone else has changed the same details since you began. Saving would undo their change.</p>
          <button type="button" onClick={() => setEdit(null)}>
            Discard mine and show theirs
          </button>
        </div>
      )}
    </Form>
  );
}
