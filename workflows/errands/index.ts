import type { ErrandActivities } from '../../activities/errands/index.js';
import { activitiesOn } from '../proxies.js';
import type { Queue } from '../queues.js';

/** Work that a request waits for. What is asked and answered lies in the blob store, under the id. */
export function errand(id: string, queue: Queue = 'light'): Promise<void> {
  return activitiesOn<ErrandActivities>(queue, { retry: { maximumAttempts: 3 } }).runErrand(id);
}
