import { readSettings } from '../../../common/settings.js';
import { ThreadPool } from '../../../common/thread-pool.js';
import { pipelineSettings } from '../settings.js';
import type { PipelineTasks } from './tasks.js';

export type PipelinePool = ThreadPool<PipelineTasks>;

let pool: PipelinePool | undefined;

export function pipelinePool(size: number, { background = false } = {}): PipelinePool {
  return new ThreadPool('genomics/pipeline/threads/tasks.js', size, background);
}

/** The pool that all steps in this process use. */
export function sharedPool(): PipelinePool {
  return (pool ??= pipelinePool(readSettings(pipelineSettings).VARLOOM_THREADS, { background: true }));
}
