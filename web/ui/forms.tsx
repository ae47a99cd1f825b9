import { type ComponentProps, type ReactNode, useState } from 'react';
import { useAction } from '../app/requests.js';
import { useUnsaved } from '../app/unsaved.js';
import { ErrorNotice } from './notices.js';

interface FormProps {
  /** The button's label. */
  submit: string;
  disabled?: boolean;
  onSubmit: (values: FormData) => Promise<unknown>;
  /** Shown beside the button. */
  aside?: ReactNode;
  /** Empties the fields once they are saved. */
  clears?: boolean;
  /** Whether it has unsaved work, where that is more than whether a field was edited. */
  unsaved?: boolean;
  /** Called once the screen has been read again. */
  onDone?: () => void;
  children?: ReactNode;
}

/** Shows a refusal above its button, keeps what was typed, and asks before unsaved work is left. */
export function Form({
  submit,
  disabled,
  onSubmit,
  aside,
  clears,
  unsaved,
  onDone,
  children,
}: FormProps): ReactNode {
  const { run, busy, error } = useAction();
  const [isEdited, setEdited] = useState(false);
  useUnsaved(unsaved ?? isEdited);
  return (
    <form
      className="stack"
      onChange={() => setEdited(true)}
      data-edited={isEdited}
      onDrop={() => setEdited(true)}
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        const values = new FormData(form);
        run(async () => {
          await onSubmit(values);
          setEdited(false);
          if (clears) form.reset();
        }, onDone);
      }}
    >
      {children}
      <ErrorNotice error={error} />
      <div className="row">
        <button className="primary" disabled={busy || disabled} aria-busy={busy}>
          {submit}
        </button>
        {aside}
      </div>
    </form>
  );
}

export function textOf(values: FormData, name: string): string {
  return String(values.get(name) ?? '').trim();
}

/** A phenotype's name may hold a comma, so only a semicolon or a line ends one. */
export function splitTerms(text: string): string[] {
  return text
    .trim()
    .split(/\s*[;\n]\s*|[\s,]+(?=HP:\d)/)
    .filter(Boolean);
}

export function splitGenes(text: string): string[] {
  return text.split(/[\s,;]+/).filter(Boolean);
}

export function Field({
  label,
  hint,
  children,
}: {
  label: string;
  hint?: string;
  children: ReactNode;
}): ReactNode {
  return (
    <label className="field">
      <span>{label}</span>
      {children}
      {hint && <small>{hint}</small>}
    </label>
  );
}

export function Checkbox({ label, ...input }: { label: ReactNode } & ComponentProps<'input'>): ReactNode {
  return (
    <label className="checkbox">
      <input type="checkbox" {...input} />
      {label}
    </label>
  );
}

/** `options` is a list of values, or the values with their labels. `blank` labels the choice of none. */
export function Select({
  options,
  blank,
  ...select
}: { options: Record<string, string> | string[]; blank?: string } & ComponentProps<'select'>): ReactNode {
  const entries = Array.isArray(options) ? options.map((value) => [value, value]) : Object.entries(options);
  return (
    <select {...select}>
      {blank && <option value="">{blank}</option>}
      {entries.map(([value, label]) => (
        <option key={value} value={value}>
          {label}
        </option>
      ))}
    </select>
  );
}
