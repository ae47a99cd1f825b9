import { useCallback, useEffect, useState } from 'react';
import { type Query, withQuery } from '../../client/connection.js';
import { useSession } from './session.js';

export interface Resource<Data> {
  /** The last answer, which belongs to the request before while `loading`. */
  data?: Data;
  error?: unknown;
  loading: boolean;
  reload(): void;
  replace(data: Data): void;
}

/** Reads a route, and again when the path changes. With a body it is a POST, and with no path nothing is asked. */
export function useResource<Data>(path: string | null, body?: object): Resource<Data> {
  const { connection } = useSession();
  const [round, setRound] = useState(0);
  const [answer, setAnswer] = useState<{ request?: string; data?: Data; error?: unknown }>({});
  const request = JSON.stringify([path, body]);

  useEffect(() => {
    if (path === null) return setAnswer({});
    const controller = new AbortController();
    const { signal } = controller;
    connection.json<Data>(body ? 'POST' : 'GET', path, body, { signal }).then(
      (data) => signal.aborted || setAnswer({ request, data }),
      (error: unknown) => signal.aborted || setAnswer({ request, error }),
    );
    return () => controller.abort();
  }, [connection, request, round]);

  const reload = useCallback(() => setRound((count) => count + 1), []);
  const replace = (data: Data): void => setAnswer({ request, data });
  if (path === null) return { loading: false, reload, replace };
  return { data: answer.data, error: answer.error, loading: answer.request !== request, reload, replace };
}

export interface Pages<Page> extends Resource<Page> {
  /** From 1. */
  pageNumber: number;
  previous?: () => void;
  next?: () => void;
}

/** A list that is read by cursor. A new query starts at its first page. */
export function usePages<Page extends { next_cursor: string | null }>(
  path: string,
  query?: Query,
): Pages<Page> {
  const list = withQuery(path, query);
  const [trail, setTrail] = useState({ list, cursors: [] as string[] });
  const cursors = trail.list === list ? trail.cursors : [];
  const page = useResource<Page>(withQuery(path, { ...query, cursor: cursors.at(-1) }));
  const nextCursor = page.loading ? null : page.data?.next_cursor;
  return {
    ...page,
    pageNumber: cursors.length + 1,
    previous: cursors.length > 0 ? () => setTrail({ list, cursors: cursors.slice(0, -1) }) : undefined,
    next: nextCursor ? () => setTrail({ list, cursors: [...cursors, nextCursor] }) : undefined,
  };
}

export interface Action {
  run(work: () => Promise<unknown>): void;
  busy: boolean;
  error: unknown;
}

/** Something that the user asked for, which takes time and can be refused. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false, error: null });
  return {
    ...state,
    run(work) {
      setState({ busy: true, error: null });
      work().then(
        () => setState({ busy: false, error: null }),
        (error: unknown) => setState({ busy: false, error }),
      );
    },
  };
}
