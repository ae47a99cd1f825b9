import { setTimeout as sleep } from 'node:timers/promises';

/** Runs a chore now and again after each pause, until the returned function is called and awaited. */
export function repeat(
  pauseMs: number,
  chore: () => Promise<void>,
  onError: (error: unknown) => void,
): () => Promise<void> {
  const stopping = new AbortController();
  const running = (async () => {
    while (!stopping.signal.aborted) {
      await chore().catch(onError);
      await sleep(pauseMs, undefined, { signal: stopping.signal }).catch(() => {});
    }
  })();
  return () => {
    stopping.abort();
    return running;
  };
}
