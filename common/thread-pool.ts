import { once } from 'node:events';
import { MessageChannel, type MessagePort } from 'node:worker_threads';
import { Piscina } from 'piscina';
import { Budget, type Needs } from './budget.js';
import { builtFile } from './paths.js';
import { Problem } from './problem.js';
import type { TaskReply, TaskRequest, Tasks } from './thread-tasks.js';
import type { WorkOptions } from './work.js';

type TaskOf<Loader extends Tasks[string]> = Awaited<ReturnType<Loader>>;

export interface ThreadOptions {
  /** Such threads give way to a gateway. */
  background?: boolean;
  /** The most heap that one thread may have. */
  megabytes?: number;
}

/** Node aborts the whole process if a thread is ended while it loads a module, so a task gets time to stop itself. */
const TIME_TO_STOP_MS = 3000;
const ONE_THREAD: Needs = { threads: 1, bytes: 0 };

/** Threads that are started when there is work for them and then kept. Idle ones let the process end. */
export class ThreadPool<Known extends Tasks> {
  private readonly threads: Piscina<TaskRequest, TaskReply>;
  /** Tasks wait here, since Piscina replaces an ended thread only for a new task and strands those in its queue. */
  private readonly budget: Budget;

  /** `module` is a built file whose default export is a `taskHandler`. */
  constructor(
    module: string,
    readonly size: number,
    private readonly options: ThreadOptions = {},
  ) {
    this.budget = new Budget({ threads: size, bytes: 0 });
    this.threads = new Piscina({
      filename: builtFile(module),
      minThreads: 0,
      maxThreads: size,
      idleTimeout: Infinity,
      atomics: 'disabled',
      recordTiming: false,
      resourceLimits: { maxOldGenerationSizeMb: options.megabytes },
      // A spare thread may be starting when the pool closes. That is safe if it imports its module, not if it requires it.
      execArgv: ['--no-experimental-require-module'],
    });
  }

  /** After an abort, the promise is rejected once the task can write no more. */
  async run<Name extends keyof Known & string>(
    name: Name,
    input: Parameters<TaskOf<Known[Name]>>[0],
    { signal, onProgress }: WorkOptions = {},
  ): Promise<Awaited<ReturnType<TaskOf<Known[Name]>>>> {
    signal?.throwIfAborted();
    const { port1, port2: progress } = new MessageChannel();
    const ended = once(port1, 'close');
    port1.on('message', (fraction: number) => onProgress?.(fraction));
    try {
      const request = { name, input, background: this.options.background ?? false, progress };
      const reply = await this.budget.use(ONE_THREAD, () => this.onThread(request, port1, signal), signal);
      signal?.throwIfAborted();
      if ('problem' in reply) throw Problem.fromData(reply.problem);
      return reply.result as Awaited<ReturnType<TaskOf<Known[Name]>>>;
    } catch (error) {
      throw signal?.aborted ? signal.reason : error;
    } finally {
      // A port that went to a thread closes only with its task or its thread.
      progress.close();
      await ended;
    }
  }

  close(): Promise<void> {
    return this.threads.destroy();
  }

  private async onThread(
    request: TaskRequest,
    toTask: MessagePort,
    signal?: AbortSignal,
  ): Promise<TaskReply> {
    signal?.throwIfAborted();
    const force = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    const stop = (): void => {
      toTask.postMessage('stop');
      timer = setTimeout(() => force.abort(), TIME_TO_STOP_MS);
    };
    signal?.addEventListener('abort', stop);
    try {
      return await this.threads.run(request, { signal: force.signal, transferList: [request.progress] });
    } finally {
      signal?.removeEventListener('abort', stop);
      clearTimeout(timer);
    }
  }
}
