import {
  keepPreviousData,
  MutationCache,
  QueryCache,
  QueryClient,
  skipToken,
  useMutation,
  useQuery,
  type UseQueryResult,
} from '@tanstack/react-query';
import { useLocation, useNavigate } from 'react-router';
import { type Query, VarloomError, withQuery } from '../../client/connection.js';
import { useHistoryState } from './location.js';
import { useSession } from './session.js';

const RECONNECT_MS = 3000;
const KEEP_ANSWERS_MS = 30 * 60_000;

/** The request was in order, and may succeed when it is sent again. */
export function isOutage(error: unknown): boolean {
  if (!(error instanceof VarloomError))
    return error instanceof TypeError && /fetch|network|load failed/i.test(error.message);
  return [429, 502, 503, 504].includes(error.problem.status);
}

/** Whatever is on the screen is read again after every change, and when the tab is looked at again. */
export function createQueryClient(onKeyRefused: () => void): QueryClient {
  const onError = (error: unknown): void => {
    if (error instanceof VarloomError && error.problem.status === 401) onKeyRefused();
  };
  const client: QueryClient = new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({
      onError: (error) => {
        onError(error);
        // A conflict means that the screen is out of date.
        if (error instanceof VarloomError && error.problem.code === 'conflict')
          void client.invalidateQueries();
      },
      onSuccess: (_data, _work, _context, { meta }) => meta?.readOnly || client.invalidateQueries(),
    }),
    defaultOptions: {
      // A server on this computer answers although the browser is offline.
      queries: { networkMode: 'always', retry: false, gcTime: KEEP_ANSWERS_MS },
      mutations: { networkMode: 'always' },
    },
  });
  return client;
}

interface ReadOptions<Data> {
  /** Makes it a POST, for a route that only computes. */
  body?: object;
  /** How long to wait before reading again. A hidden tab does not poll. */
  pollMs?: (data: Data) => number;
}

/** Reads a route. Until a new path has answered, `data` is the last answer and `isPlaceholderData` is set. */
export function useApi<Data>(
  path: string | null,
  { body, pollMs }: ReadOptions<Data> = {},
): UseQueryResult<Data> {
  const { connection } = useSession();
  return useQuery<Data>({
    queryKey: [path, body],
    queryFn: path
      ? ({ signal }) => connection.json(body ? 'POST' : 'GET', path, body, { signal })
      : skipToken,
    placeholderData: path ? keepPreviousData : undefined,
    refetchInterval: ({ state: { data, error } }) => {
      if (error) return isOutage(error) && RECONNECT_MS;
      return data !== undefined && (pollMs?.(data) ?? false);
    },
  });
}

/** Reads several routes as one. */
export function useApiEach<Data>(paths: string[]): UseQueryResult<Data[]> {
  const { connection } = useSession();
  return useQuery({
    queryKey: [paths],
    queryFn: ({ signal }) =>
      Promise.all(paths.map((path) => connection.json<Data>('GET', path, undefined, { signal }))),
    placeholderData: keepPreviousData,
  });
}

export interface Paging {
  /** From 1. */
  pageNumber: number;
  previous?: () => void;
  next?: () => void;
}

/** A list that is read by cursor. A new query starts at its first page. */
export function usePages<Page extends { next_cursor: string | null }>(
  path: string,
  query?: Query,
  options?: ReadOptions<Page>,
): UseQueryResult<Page> & Paging {
  const [location, navigate, { cursors }] = [useLocation(), useNavigate(), useHistoryState()];
  const list = withQuery(path, query);
  const trail = cursors?.[list] ?? [];
  const page = useApi<Page>(withQuery(path, { ...query, cursor: trail.at(-1) }), options);
  const nextCursor = page.isPlaceholderData ? null : page.data?.next_cursor;
  const turnTo = (newTrail: string[]) => (): void =>
    void navigate(location, { replace: true, state: { cursors: { ...cursors, [list]: newTrail } } });
  return {
    ...page,
    pageNumber: trail.length + 1,
    previous: trail.length > 0 ? turnTo(trail.slice(0, -1)) : undefined,
    next: nextCursor ? turnTo([...trail, nextCursor]) : undefined,
  };
}

export interface Action {
  run(work: () => Promise<unknown>, onDone?: () => void): void;
  busy: boolean;
  error: unknown;
}

/** Something that the user asked for. It is done when the screen shows its effect. */
export function useAction(meta?: { readOnly: true }): Action {
  const { mutate, isPending, error } = useMutation({
    meta,
    mutationFn: (work: () => Promise<unknown>) => work(),
  });
  return { run: (work, onSuccess) => mutate(work, { onSuccess }), busy: isPending, error };
}
