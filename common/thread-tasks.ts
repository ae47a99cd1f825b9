import { constants, getPriority, setPriority } from 'node:os';
import { type MessagePort, receiveMessageOnPort } from 'node:worker_threads';
import { asProblem, type ProblemData } from './problem.js';
import type { WorkOptions } from './work.js';

/** What a pool's threads can do, by name. Each is loaded when it is first asked for. */
export type Tasks = Record<string, () => Promise<(input: never, work: Required<WorkOptions>) => unknown>>;

export interface TaskRequest {
  name: string;
  input: unknown;
  background: boolean;
  /** Takes the share done, and brings the word to stop. */
  progress: MessagePort;
}

export type TaskReply = { result: unknown } | { problem: ProblemData };

const PROGRESS_INTERVAL_MS = 100;

/** The side of a `ThreadPool` that runs in each thread. A cancelled task stops when it next reports progress. */
export function taskHandler(tasks: Tasks): (request: TaskRequest) => Promise<TaskReply> {
  return async ({ name, input, background, progress }) => {
    if (background) lowerPriority();
    const controller = new AbortController();
    const { signal } = controller;
    let reportedAt = 0;
    const onProgress = (fraction: number): void => {
      if (receiveMessageOnPort(progress)) controller.abort();
      signal.throwIfAborted();
      if (performance.now() - reportedAt < PROGRESS_INTERVAL_MS) return;
      reportedAt = performance.now();
      progress.postMessage(fraction);
    };
    try {
      return { result: await (await tasks[name]())(input as never, { signal, onProgress }) };
    } catch (error) {
      const problem = asProblem(error);
      if (problem === null) throw error;
      return { problem: problem.data };
    } finally {
      progress.close();
    }
  };
}

function lowerPriority(): void {
  // Only on Linux is a priority that of one thread, and not of the whole process.
  if (process.platform !== 'linux') return;
  try {
    setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  } catch {
    // A sandbox may forbid it, and the work is the same at any priority.
  }
}
