import type { ErrandActivities } from '../../activities/errands/index.js';
import { activitiesOn } from '../proxies.js';

/** Work that a request waits for. What is asked and answered lies in the blob store, under the id. */
export function errand(id: string): Promise<void> {
  return activitiesOn<ErrandActivities>('light', { retry: { maximumAttempts: 3 } }).runErrand(id);
}
