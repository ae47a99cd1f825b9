import { readSettings } from '../../../common/settings.js';
import { type ThreadOptions, ThreadPool } from '../../../common/thread-pool.js';
import { pipelineSettings } from '../settings.js';
import type { PipelineTasks } from './tasks.js';

export type PipelinePool = ThreadPool<PipelineTasks>;

let pool: PipelinePool | undefined;

export function pipelinePool(size: number, options?: ThreadOptions): PipelinePool {
  return new ThreadPool('genomics/pipeline/threads/tasks.js', size, options);
}

/** The pool that all steps in this process use. */
export function sharedPool(): PipelinePool {
  return (pool ??= pipelinePool(readSettings(pipelineSettings).VARLOOM_THREADS, { background: true }));
}
