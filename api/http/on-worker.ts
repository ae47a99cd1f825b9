import { randomUUID } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';
import type { Errands } from '../../activities/errands/errands.js';
import { Problem } from '../../common/problem.js';
import { Turns } from '../../common/turns.js';
import type { Services } from '../../runtime/services.js';
import { readErrand, writeErrand } from '../../storage/errands.js';
import { jobKeys } from '../../storage/jobs/job.js';
import type { Queue } from '../../workflows/queues.js';
import type { RouteContext } from './route.js';

const LONGEST_WAIT_FOR_WORKER_MS = 20_000;
/** A workflow that no worker has touched has been started, and has had its first task scheduled. */
const UNTOUCHED_HISTORY_EVENTS = 2;

const turns = new Turns({ inAll: 16, perAccount: 1, waiting: 50, noun: 'long requests' });

/**
 * Runs one of `ERRANDS` on a worker, and gives its answer or throws its problem. Request and answer may be anything that
 * `structuredClone` copies. They travel through the blob store, so the workflow's history holds only an id.
 */
export function onWorker<Name extends keyof Errands>(
  { services, caller, signal }: Pick<RouteContext, 'services' | 'caller' | 'signal'>,
  name: Name,
  request: Parameters<Errands[Name]>[1],
  queue: Queue = 'light',
): Promise<Awaited<ReturnType<Errands[Name]>>> {
  const { blobs, sweeps } = services;
  const id = randomUUID();
  const run = async (): Promise<Awaited<ReturnType<Errands[Name]>>> => {
    try {
      await writeErrand(blobs, id, 'request', { name, request });
      await awaitWorkflow(services, id, queue, signal);
      const outcome = await readErrand(blobs, id, 'outcome');
      if ('problem' in outcome) throw Problem.fromData(outcome.problem);
      return outcome.answer as Awaited<ReturnType<Errands[Name]>>;
    } finally {
      // Where this fails, the sweep does it.
      await blobs.remove(jobKeys.all(id)).catch(() => {});
    }
  };
  return turns.take(caller.account.id, () => sweeps.holdOff(id, run), signal);
}

async function awaitWorkflow(
  { temporal }: Services,
  id: string,
  queue: Queue,
  signal: AbortSignal,
): Promise<void> {
  const options = { workflowId: id, args: [id, queue], taskQueue: temporal.queue('light') };
  const handle = await temporal.promptly((client) => client.workflow.start('errand', options));
  const ended = new AbortController();
  const waiting = AbortSignal.any([signal, ended.signal]);
  const result = temporal.client.withAbortSignal(waiting, () => handle.result());
  const requireWorker = async (): Promise<void> => {
    await setTimeout(LONGEST_WAIT_FOR_WORKER_MS, undefined, { signal: waiting });
    const { historyLength } = await temporal.promptly(() => handle.describe());
    if (historyLength > UNTOUCHED_HISTORY_EVENTS) return result;
    throw new Problem('unavailable', 'No worker took the request. Start one with "varloom worker".', {
      retryAfterSeconds: 30,
    });
  };
  try {
    await Promise.race([result, requireWorker()]);
  } catch (error) {
    await temporal.promptly(() => handle.terminate('nobody waits for it')).catch(() => {});
    signal.throwIfAborted();
    throw error;
  } finally {
    ended.abort();
  }
}
