import { type ComponentProps, useLayoutEffect, useRef, useState } from 'react';

/** Like `useState`, but kept as JSON under `key`: in `sessionStorage` for this tab, or in `localStorage` for good. */
export function useRemembered<Value>(
  storage: Storage,
  key: string,
  initial: Value,
): [Value, (value: Value) => void] {
  const name = `varloom.${key}`;
  const [value, setValue] = useState<Value>(() => JSON.parse(storage.getItem(name) ?? 'null') ?? initial);
  const remember = (changed: Value): void => {
    storage.setItem(name, JSON.stringify(changed));
    setValue(changed);
  };
  return [value, remember];
}

const scrollTops = new Map<string, number>();

/** Props for a scrolling box, which returns to where it last showed `content`. The router restores only the window. */
export function useKeptScroll(content: string): Pick<ComponentProps<'div'>, 'ref' | 'onScroll'> {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void ref.current!.scrollTo(0, scrollTops.get(content) ?? 0), [content]);
  return { ref, onScroll: ({ currentTarget }) => scrollTops.set(content, currentTarget.scrollTop) };
}
