import { once } from 'node:events';
import { MessageChannel } from 'node:worker_threads';
import { Piscina } from 'piscina';
import { builtFile } from './paths.js';
import { Problem } from './problem.js';
import type { TaskReply, TaskRequest, Tasks } from './thread-tasks.js';
import type { WorkOptions } from './work.js';

type TaskOf<Loader extends Tasks[string]> = Awaited<ReturnType<Loader>>;

/** Threads that are started when there is work for them and then kept. Idle ones let the process end. */
export class ThreadPool<Known extends Tasks> {
  private readonly threads: Piscina<TaskRequest, TaskReply>;

  /** `module` is a built file whose default export is a `taskHandler`. `background` threads give way to a gateway. */
  constructor(
    module: string,
    readonly size: number,
    private readonly background = false,
  ) {
    this.threads = new Piscina({
      filename: builtFile(module),
      minThreads: 0,
      maxThreads: size,
      idleTimeout: Infinity,
      atomics: 'disabled',
      recordTiming: false,
    });
  }

  /** An abort ends the task's thread, and the promise is rejected once the task can write no more. */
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
      const request = { name, input, background: this.background, progress };
      const reply = await this.threads.run(request, { signal, transferList: [progress] });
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
}
