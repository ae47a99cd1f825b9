import { Agent, get } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';

export interface Polled {
  milliseconds: number[];
  /** How often each status came, with 0 for no answer. */
  statuses: Record<number, number>;
}

const LONGEST_MS = 10 * 60_000;

/** Each client keeps a connection, and asks again a pause after each answer, until `until` settles. */
export async function poll(
  url: string,
  key: string,
  load: { clients: number; pauseMs: number },
  until: Promise<unknown>,
): Promise<Polled> {
  const polled: Polled = { milliseconds: [], statuses: {} };
  const agent = new Agent({ keepAlive: true });
  let deadline = Date.now() + LONGEST_MS;
  const stop = (): void => void (deadline = 0);
  until.then(stop, stop);
  const ask = (): Promise<number> =>
    new Promise((resolve) => {
      const options = { agent, headers: { authorization: `Bearer ${key}` } };
      get(url, options, (response) => response.resume().on('end', () => resolve(response.statusCode!))).on(
        'error',
        () => resolve(0),
      );
    });

  const client = async (_: unknown, position: number): Promise<void> => {
    for (
      await sleep((load.pauseMs * position) / load.clients);
      Date.now() < deadline;
      await sleep(load.pauseMs)
    ) {
      const started = performance.now();
      const status = await ask();
      polled.milliseconds.push(performance.now() - started);
      polled.statuses[status] = (polled.statuses[status] ?? 0) + 1;
    }
  };
  await Promise.all(Array.from({ length: load.clients }, client));
  agent.destroy();
  return polled;
}
