import { useLocation, useNavigate } from 'react-router';
import { type Query, withQuery } from '../../client/connection.js';
import { jobPath } from '../../client/jobs.js';

export type Parameters = Record<string, string>;

/** The page's state, as `#/jobs/ID/variants?impact=HIGH`. The API owns the paths before the `#`. */
export interface Place {
  path: string;
  query: Parameters;
  /** Sets the given parameters. Null removes one. */
  changeQuery(changes: Query, options?: { replace: boolean }): void;
}

/** What the browser's history keeps beside a URL, so that Back and Reload return to the same rows. */
export interface HistoryState {
  /** For each list, the cursors that led to the page that is shown. */
  cursors?: Record<string, string[]>;
  /** The work of the screen that was left has been saved. */
  saved?: boolean;
}

export function useHistoryState(): HistoryState {
  return useLocation().state ?? {};
}

export function usePlace(): Place {
  const { pathname: path, search } = useLocation();
  const { cursors } = useHistoryState();
  const navigate = useNavigate();
  const query = Object.fromEntries(new URLSearchParams(search));
  return {
    path,
    query,
    changeQuery: (changes, options) =>
      void navigate(withQuery(path, { ...query, ...changes }), { ...options, state: { cursors } }),
  };
}

/** Moves on from finished work, so it asks nothing about unsaved changes. */
export function useGo(): (link: string) => Promise<void> {
  const navigate = useNavigate();
  return async (link) => navigate(link, { state: { saved: true }, flushSync: true });
}

export function jobLink(jobId: string, tab = 'overview', query?: Query): string {
  return withQuery(`${jobPath(jobId)}/${tab}`, query);
}

export function classificationLink(id: string): string {
  return `/classifications/${encodeURIComponent(id)}`;
}
