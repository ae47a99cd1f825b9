import { availableParallelism } from 'node:os';
import {
  type Logger as SdkLogger,
  makeTelemetryFilterString,
  NativeConnection,
  Runtime,
  Worker,
} from '@temporalio/worker';
import { createActivities } from '../activities/index.js';
import { builtFile } from '../common/paths.js';
import { messageOf, Problem } from '../common/problem.js';
import type { Logger } from '../runtime/logger.js';
import { scheduleReanalysis } from '../runtime/reanalysis-launcher.js';
import { repeat } from '../runtime/repeat.js';
import type { Services } from '../runtime/services.js';
import type { Queue } from '../workflows/queues.js';
import { reconcile } from './reconciler.js';

export interface RunningWorkers {
  /** Settles when the workers have stopped, and rejects if one failed. */
  finished: Promise<void>;
  /** Takes no more tasks, and gives running ones the drain time before they are handed back. */
  stop(): Promise<void>;
}

const RECONCILE_EVERY_MS = 3000;

/** Activities that one process runs at once. The spare annotation slot fetches and stores while the rest compute. */
const SLOTS: Record<Queue, number> = {
  light: 50,
  transfer: 16,
  annotation: availableParallelism() + 1,
  calling: Math.max(2, availableParallelism()),
  model: 32,
};

export async function startWorkers(services: Services, queues: readonly Queue[]): Promise<RunningWorkers> {
  const { temporal, logger, settings } = services;
  Runtime.install({
    logger: sdkLogger(logger),
    shutdownSignals: [],
    telemetryOptions: { logging: { filter: makeTelemetryFilterString({ core: 'WARN' }), forward: {} } },
  });
  const connection = await NativeConnection.connect(temporal.access).catch((error) => {
    throw new Problem(
      'unavailable',
      `The worker cannot reach Temporal at ${temporal.access.address}: ${messageOf(error)}`,
    );
  });
  const activities = createActivities(services);
  const workflows = {
    workflowBundle: { codePath: builtFile('workflow-bundle.js') },
    maxCachedWorkflows: 500,
  };
  const workers = await Promise.all(
    queues.map((queue) =>
      Worker.create({
        connection,
        namespace: temporal.namespace,
        taskQueue: temporal.queue(queue),
        activities,
        ...(queue === 'light' ? workflows : {}),
        maxConcurrentActivityTaskExecutions: SLOTS[queue],
        maxConcurrentActivityTaskPolls: 2,
        maxHeartbeatThrottleInterval: '1 second',
        stickyQueueScheduleToStartTimeout: '5 seconds',
        shutdownGraceTime: settings.VARLOOM_DRAIN_SECONDS * 1000,
      }),
    ),
  );
  const finished = Promise.all(workers.map((worker) => worker.run())).then(() => connection.close());
  const onError = (error: unknown): void => logger.warn({ err: error }, 'reconciling failed');
  if (queues.includes('light'))
    await scheduleReanalysis(services).catch((err: unknown) =>
      logger.error({ err }, 'the reanalysis could not be scheduled'),
    );
  const stopReconciling = queues.includes('light')
    ? repeat(RECONCILE_EVERY_MS, () => reconcile(services), onError)
    : null;
  return {
    finished,
    async stop() {
      for (const worker of workers) if (worker.getState() === 'RUNNING') worker.shutdown();
      await Promise.all([finished, stopReconciling?.()]);
    },
  };
}

/** The SDK's warnings and errors, with ids only: the rest of its metadata can hold payloads. */
function sdkLogger(logger: Logger): SdkLogger {
  const log: SdkLogger['log'] = (level, message, meta = {}) => {
    if (message.startsWith('No workflows registered')) return;
    const fields = {
      component: 'temporal',
      job_id: meta.workflowId,
      activity: meta.activityType,
      err: meta.error,
    };
    logger[level === 'ERROR' ? 'error' : level === 'WARN' ? 'warn' : 'debug'](fields, message);
  };
  return {
    log,
    trace: () => {},
    debug: () => {},
    info: (message, meta) => log('INFO', message, meta),
    warn: (message, meta) => log('WARN', message, meta),
    error: (message, meta) => log('ERROR', message, meta),
  };
}
