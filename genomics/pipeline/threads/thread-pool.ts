import { Worker } from 'node:worker_threads';
import { builtFile } from '../../../common/paths.js';
import { Problem } from '../../../common/problem.js';
import type { WorkOptions } from '../../../common/work.js';
import type { TaskInput, TaskName, TaskReply, TaskRequest, TaskResult } from './tasks.js';

export interface ThreadOptions {
  /** The threads give way to the rest of the process, such as a gateway. */
  background?: boolean;
}

interface Job extends WorkOptions {
  request: TaskRequest;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/** Threads that are started when there is work for them and then kept. Idle ones let the process end. */
export class ThreadPool {
  /** Every thread, with what it is doing. */
  private readonly threads = new Map<Worker, Job | null>();
  private waiting: Job[] = [];

  constructor(
    readonly size: number,
    private readonly options: ThreadOptions = {},
  ) {}

  /** An abort ends the task's thread, and the promise is rejected once the task can write no more. */
  async run<Name extends TaskName>(
    name: Name,
    input: TaskInput<Name>,
    { signal, onProgress }: WorkOptions = {},
  ): Promise<TaskResult<Name>> {
    signal?.throwIfAborted();
    let abort!: () => void;
    try {
      return await new Promise((resolve, reject) => {
        const job: Job = { request: { name, input }, signal, onProgress, resolve, reject };
        abort = () => this.abort(job);
        signal?.addEventListener('abort', abort);
        this.waiting.push(job);
        this.dispatch();
      });
    } finally {
      signal?.removeEventListener('abort', abort);
    }
  }

  private dispatch(): void {
    while (this.waiting.length > 0) {
      const idle = [...this.threads].find(([, job]) => job === null)?.[0];
      if (!idle && this.threads.size >= this.size) return;
      const job = this.waiting.shift()!;
      if (job.signal?.aborted) {
        job.reject(job.signal.reason);
        continue;
      }
      const thread = idle ?? this.startThread();
      this.threads.set(thread, job);
      thread.ref();
      thread.postMessage(job.request);
    }
  }

  private startThread(): Worker {
    const thread = new Worker(builtFile('genomics/pipeline/threads/thread.js'), { workerData: this.options });
    let crash: unknown = new Error('An annotation thread ended unexpectedly.');
    thread.on('message', (reply: TaskReply) => this.receive(thread, reply));
    thread.on('error', (error) => (crash = error));
    thread.on('exit', () => {
      const job = this.threads.get(thread);
      this.threads.delete(thread);
      job?.reject(job.signal?.aborted ? job.signal.reason : crash);
      this.dispatch();
    });
    return thread;
  }

  private receive(thread: Worker, reply: TaskReply): void {
    const job = this.threads.get(thread);
    if (!job || job.signal?.aborted) return;
    if (reply.kind === 'progress') return job.onProgress?.(reply.fraction);
    if (reply.kind === 'result') job.resolve(reply.result);
    else job.reject(reply.kind === 'problem' ? Problem.fromData(reply.problem) : reply.error);
    this.threads.set(thread, null);
    thread.unref();
    this.dispatch();
  }

  private abort(job: Job): void {
    const thread = [...this.threads].find(([, running]) => running === job)?.[0];
    if (thread) return void thread.terminate();
    this.waiting = this.waiting.filter((other) => other !== job);
    job.reject(job.signal!.reason);
  }
}
