import { useSyncExternalStore } from 'react';
import { type Query, withQuery } from '../../client/connection.js';
import { jobPath } from '../../client/jobs.js';

export type Parameters = Record<string, string>;

/** The page's state, as `#/jobs/ID/variants?impact=HIGH`. The API owns the paths before the `#`. */
export interface Place {
  path: string;
  query: Parameters;
}

function currentPlace(): Place {
  const [path, ...search] = location.hash.slice(1).split('?');
  return { path, query: Object.fromEntries(new URLSearchParams(search.join('?'))) };
}

function onHashChange(listener: () => void): () => void {
  addEventListener('hashchange', listener);
  return () => removeEventListener('hashchange', listener);
}

export function usePlace(): Place {
  useSyncExternalStore(onHashChange, () => location.hash);
  return currentPlace();
}

export function linkTo(path: string, query?: Query): string {
  return `#${withQuery(path, query)}`;
}

export function jobLink(jobId: string, tab = 'overview', query?: Query): string {
  return linkTo(`${jobPath(jobId)}/${tab}`, query);
}

export function classificationLink(id: string): string {
  return linkTo(`/classifications/${encodeURIComponent(id)}`);
}

export function go(link: string, { replace = false } = {}): void {
  if (replace) location.replace(link);
  else location.assign(link);
  // The browser's own event comes later, and a checkbox would flick back until then.
  dispatchEvent(new HashChangeEvent('hashchange'));
}

/** Sets the given parameters of the current place. Null removes one. */
export function changeQuery(changes: Query, options?: { replace: boolean }): void {
  const { path, query } = currentPlace();
  go(linkTo(path, { ...query, ...changes }), options);
}
