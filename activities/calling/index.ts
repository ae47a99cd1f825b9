import type { Services } from '../../runtime/services.js';
import type { JobRef } from '../../workflows/jobs/job-state.js';
import { jobActivity } from '../job-activity.js';
import { callRegions, gatherCalls, scatterRegions } from './calls.js';
import { type CallingContext, callingContext } from './context.js';
import { alignReads, buildIndex, checkReads, checkTargets, measureDepth } from './reads.js';

/** Samples and shards go by their positions, counted from 0. */
export interface CallingActivities {
  checkTargets(ref: JobRef): Promise<number[]>;
  checkReads(ref: JobRef, sample: number): Promise<void>;
  buildIndex(ref: JobRef): Promise<void>;
  alignReads(ref: JobRef, sample: number): Promise<void>;
  measureDepth(ref: JobRef, sample: number): Promise<void>;
  scatterRegions(ref: JobRef): Promise<number[]>;
  callRegions(ref: JobRef, shard: number): Promise<void>;
  gatherCalls(ref: JobRef): Promise<string>;
}

export function callingActivities(services: Services): CallingActivities {
  const activity = <Arguments extends unknown[], Result>(
    step: (context: CallingContext, ...args: Arguments) => Promise<Result>,
  ) =>
    jobActivity(services, async (context, ...args: Arguments) =>
      step(await callingContext(context), ...args),
    );
  return {
    checkTargets: activity(checkTargets),
    checkReads: activity(checkReads),
    buildIndex: activity(buildIndex),
    alignReads: activity(alignReads),
    measureDepth: activity(measureDepth),
    scatterRegions: activity(scatterRegions),
    callRegions: activity(callRegions),
    gatherCalls: activity(gatherCalls),
  };
}
