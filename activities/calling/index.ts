import type { JobRef } from '../../common/job-state.js';
import { readSettings } from '../../common/settings.js';
import { Budget } from '../../common/budget.js';
import { callingSettings } from '../../genomics/calling/settings.js';
import type { Services } from '../../runtime/services.js';
import { jobActivity } from '../job-activity.js';
import { callRegions, scatterRegions } from './calls.js';
import { type CallingContext, callingContext } from './context.js';
import { measureDepth } from './coverage.js';
import { gatherCalls } from './gather.js';
import { alignReads, buildIndex, checkReads, checkTargets } from './reads.js';
import { callStructural } from './structural.js';

/** Samples and shards go by their positions, counted from 0. */
export interface CallingActivities {
  checkTargets(ref: JobRef): Promise<number[]>;
  checkReads(ref: JobRef, sample: number): Promise<void>;
  buildIndex(ref: JobRef): Promise<void>;
  alignReads(ref: JobRef, sample: number): Promise<void>;
  measureDepth(ref: JobRef, sample: number): Promise<void>;
  scatterRegions(ref: JobRef): Promise<number[]>;
  callRegions(ref: JobRef, shard: number): Promise<void>;
  callStructural(ref: JobRef): Promise<void>;
  gatherCalls(ref: JobRef): Promise<string>;
}

export function callingActivities(services: Services): CallingActivities {
  const settings = readSettings(callingSettings);
  const budget = new Budget({
    threads: settings.VARLOOM_CALLING_THREADS,
    bytes: settings.VARLOOM_CALLING_MEMORY_BYTES,
  });
  const activity = <Arguments extends unknown[], Result>(
    step: (context: CallingContext, ...args: Arguments) => Promise<Result>,
  ) =>
    jobActivity(services, async (context, ...args: Arguments) =>
      step(await callingContext(context, budget), ...args),
    );
  return {
    checkTargets: activity(checkTargets),
    checkReads: activity(checkReads),
    buildIndex: activity(buildIndex),
    alignReads: activity(alignReads),
    measureDepth: activity(measureDepth),
    scatterRegions: activity(scatterRegions),
    callRegions: activity(callRegions),
    callStructural: activity(callStructural),
    gatherCalls: activity(gatherCalls),
  };
}
