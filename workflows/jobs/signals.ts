import { defineQuery, defineSignal } from '@temporalio/workflow';
import type { JobState } from '../../common/job-state.js';

export const cancelSignal = defineSignal('cancel');
export const pauseSignal = defineSignal('pause');
export const resumeSignal = defineSignal('resume');
/** Tells a waiting job that it is its turn. An operator can send it to let one go first. */
export const admitSignal = defineSignal('admit');
export const statusQuery = defineQuery<JobState>('status');
