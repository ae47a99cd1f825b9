import { readSettings } from '../../../common/settings.js';
import { pipelineSettings } from '../settings.js';
import { ThreadPool } from './thread-pool.js';

let pool: ThreadPool | undefined;

/** The pool that all steps in this process use. */
export function sharedPool(): ThreadPool {
  return (pool ??= new ThreadPool(readSettings(pipelineSettings).VARLOOM_THREADS, { background: true }));
}
