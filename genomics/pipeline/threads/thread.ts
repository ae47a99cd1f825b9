import { constants, getPriority, setPriority } from 'node:os';
import { parentPort, workerData } from 'node:worker_threads';
import { asProblem } from '../../../common/problem.js';
import { performTask, type TaskReply, type TaskRequest } from './tasks.js';
import type { ThreadOptions } from './thread-pool.js';

const PROGRESS_INTERVAL_MS = 100;

// Only on Linux is a priority that of one thread, and not of the whole process.
if ((workerData as ThreadOptions).background && process.platform === 'linux') {
  try {
    setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  } catch {
    // A sandbox may forbid it, and the work is the same at any priority.
  }
}

const port = parentPort!;
const reply = (message: TaskReply): void => port.postMessage(message);
let lastProgressAt = 0;

function onProgress(fraction: number): void {
  if (performance.now() - lastProgressAt < PROGRESS_INTERVAL_MS) return;
  lastProgressAt = performance.now();
  reply({ kind: 'progress', fraction });
}

port.on('message', async (request: TaskRequest) => {
  try {
    reply({ kind: 'result', result: await performTask(request, onProgress) });
  } catch (error) {
    const problem = asProblem(error);
    reply(problem ? { kind: 'problem', problem: problem.data } : { kind: 'error', error });
  }
});
