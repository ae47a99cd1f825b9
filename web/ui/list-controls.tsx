import { type ComponentProps, type ReactNode, useEffect, useState } from 'react';
import { usePlace } from '../app/location.js';
import { Select } from './forms.js';

const TYPING_PAUSE_MS = 250;

/** Searches once typing pauses. The text is `q` in the URL, so Back returns to the same list. */
export function SearchBox({ label }: { label: string }): ReactNode {
  const { query, changeQuery } = usePlace();
  const [typed, setTyped] = useState<string | null>(null);
  useEffect(() => {
    if (typed === null) return;
    const timer = setTimeout(() => {
      changeQuery({ q: typed || null }, { replace: true });
      setTyped(null);
    }, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });
  return (
    <input
      type="search"
      className="search"
      aria-label={label}
      placeholder={label}
      maxLength={200}
      value={typed ?? query.q ?? ''}
      onChange={({ target }) => setTyped(target.value)}
    />
  );
}

/** For a list that the page holds whole: whether any of a row's texts has what was searched for. */
export function useSearch(): (...texts: (string | null)[]) => boolean {
  const wanted = (usePlace().query.q ?? '').trim().toLowerCase();
  return (...texts) => texts.some((text) => text?.toLowerCase().includes(wanted));
}

/** A choice that is kept in the URL under its name. */
export function QuerySelect({
  name,
  ...select
}: { name: string } & ComponentProps<typeof Select>): ReactNode {
  const { query, changeQuery } = usePlace();
  return (
    <Select
      {...select}
      value={query[name] ?? ''}
      onChange={({ target }) => changeQuery({ [name]: target.value || null })}
    />
  );
}
