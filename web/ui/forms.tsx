import type { ComponentProps, ReactNode } from 'react';
import { useAction } from '../app/requests.js';
import { ErrorNotice } from './notices.js';

interface FormProps {
  /** The button's label. */
  submit: string;
  disabled?: boolean;
  onSubmit: (values: FormData) => Promise<unknown>;
  /** Shown beside the button. */
  aside?: ReactNode;
  children?: ReactNode;
}

/** Shows a refusal above its button, and keeps what was typed. */
export function Form({ submit, disabled, onSubmit, aside, children }: FormProps): ReactNode {
  const { run, busy, error } = useAction();
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const values = new FormData(event.currentTarget);
        run(() => onSubmit(values));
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
export function termsOf(values: FormData, name: string): string[] {
  return textOf(values, name)
    .split(/\s*[;\n]\s*|[\s,]+(?=HP:\d)/)
    .filter(Boolean);
}

export function genesOf(values: FormData, name: string): string[] {
  return textOf(values, name)
    .split(/[\s,;]+/)
    .filter(Boolean);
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
