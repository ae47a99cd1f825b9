/** Apart, so that a genome never delays a classification. Workflows themselves run on `light`. */
export const QUEUES = ['light', 'transfer', 'annotation', 'calling', 'model'] as const;

export type Queue = (typeof QUEUES)[number];

export function taskQueueName(installation: string, queue: Queue): string {
  return `${installation}-${queue}`;
}

export function siblingQueue(taskQueue: string, queue: Queue): string {
  return taskQueueName(taskQueue.slice(0, taskQueue.lastIndexOf('-')), queue);
}
