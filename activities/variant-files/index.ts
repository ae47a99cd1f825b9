import type { JobRef } from '../../common/job-state.js';
import type { Services } from '../../runtime/services.js';
import { jobActivity } from '../job-activity.js';
import { annotateShard, pendingShards, validateFile } from './shards.js';
import { storeResults } from './store-results.js';

export interface VariantFileActivities {
  /** Gives the number of shards. */
  validateFile(ref: JobRef, sourceKey: string | null): Promise<number>;
  pendingShards(ref: JobRef, most?: number): Promise<number[]>;
  annotateShard(ref: JobRef, index: number): Promise<void>;
  storeResults(ref: JobRef): Promise<void>;
}

export function variantFileActivities(services: Services): VariantFileActivities {
  return {
    validateFile: jobActivity(services, validateFile),
    pendingShards: jobActivity(services, pendingShards),
    annotateShard: jobActivity(services, annotateShard),
    storeResults: jobActivity(services, storeResults),
  };
}
