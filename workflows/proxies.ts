import {
  type ActivityInterfaceFor,
  type ActivityOptions,
  proxyActivities,
  workflowInfo,
} from '@temporalio/workflow';
import { type Queue, siblingQueue } from './queues.js';

/** Missed heartbeats are how a dead worker is noticed. The attempts ride out an outage of about a quarter of an hour. */
const LONG_STEP: ActivityOptions = {
  startToCloseTimeout: '7 days',
  heartbeatTimeout: '20 seconds',
  cancellationType: 'WAIT_CANCELLATION_COMPLETED',
  retry: { initialInterval: '1 second', maximumInterval: '30 seconds', maximumAttempts: 35 },
};

/** Activities on one of this installation's queues. Call it inside a workflow, not at the top of a module. */
export function activitiesOn<Activities>(
  queue: Queue,
  options: ActivityOptions = {},
): ActivityInterfaceFor<Activities> {
  const taskQueue = siblingQueue(workflowInfo().taskQueue, queue);
  return proxyActivities<Activities>({ ...LONG_STEP, ...options, taskQueue });
}
