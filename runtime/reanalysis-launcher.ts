import { ScheduleAlreadyRunning, ScheduleNotFoundError, type ScheduleOptions } from '@temporalio/client';
import type { ReanalysisRun } from '../workflows/reanalysis/index.js';
import type { Services } from './services.js';

/** Reanalyses one account's cases with the data that is installed. A run that is under way is left alone. */
export async function launchReanalysis({ temporal }: Services, accountId: string): Promise<void> {
  await temporal.promptly((client) =>
    client.workflow.start('reanalysis', {
      workflowId: `${accountId}-reanalysis`,
      taskQueue: temporal.queue('light'),
      args: [{ accountId, update: false } satisfies ReanalysisRun],
      workflowIdConflictPolicy: 'USE_EXISTING',
    }),
  );
}

/** Makes the installation's Schedule agree with the settings. */
export async function scheduleReanalysis({ temporal, settings }: Services): Promise<void> {
  const taskQueue = temporal.queue('light');
  const scheduleId = `${taskQueue}-reanalysis`;
  const { VARLOOM_REANALYSIS_DAYS: days, VARLOOM_OFFLINE: offline } = settings;
  const { schedule } = temporal.client;
  if (days === 0) {
    return schedule
      .getHandle(scheduleId)
      .delete()
      .catch((error: unknown) => {
        if (!(error instanceof ScheduleNotFoundError)) throw error;
      });
  }
  const wanted = {
    spec: { intervals: [{ every: days * 86_400_000 }] },
    action: {
      type: 'startWorkflow',
      workflowType: 'reanalysis',
      taskQueue,
      args: [{ accountId: null, update: !offline } satisfies ReanalysisRun],
    },
  } satisfies Omit<ScheduleOptions, 'scheduleId'>;
  await schedule.create({ scheduleId, ...wanted }).catch((error: unknown) => {
    if (!(error instanceof ScheduleAlreadyRunning)) throw error;
    return schedule.getHandle(scheduleId).update((present) => ({ ...present, ...wanted }));
  });
}
