import { ChoreStore } from '../storage/classification/chore-store.js';
import { eraseWorkflow } from './job-launcher.js';
import type { Services } from './services.js';

export type ClassificationWorkflow = 'classification' | 'classificationBatch';

/** Leaves a running workflow alone and replaces one that has ended. Every step can be repeated, so either is safe. */
export async function launchClassification(
  { temporal, settings }: Services,
  workflow: ClassificationWorkflow,
  id: string,
): Promise<void> {
  await temporal.promptly((client) =>
    client.workflow.start(workflow, {
      workflowId: id,
      taskQueue: temporal.queue('light'),
      args: workflow === 'classification' ? [id, settings.VARLOOM_REVIEW_WAIT_SECONDS] : [id],
      workflowIdConflictPolicy: 'USE_EXISTING',
    }),
  );
}

/** Starts what was accepted and has no running workflow, and erases the workflows of what was deleted. */
export async function reconcileClassifications(services: Services): Promise<void> {
  const chores = new ChoreStore(services.database);
  const each = (ids: string[], chore: (id: string) => Promise<void>): Promise<unknown> => {
    const failed = (id: string) => (error: unknown) =>
      services.logger.warn({ classification_id: id, err: error }, 'reconciling failed');
    return Promise.all(ids.map((id) => chore(id).catch(failed(id))));
  };
  await each(await chores.takeUnfinishedClassifications(), (id) =>
    launchClassification(services, 'classification', id),
  );
  await each(await chores.takeUnfinishedBatches(), (id) =>
    launchClassification(services, 'classificationBatch', id),
  );
  await chores.forgetOldFailures();
  await each(await chores.workflowsToErase(), async (id) => {
    await eraseWorkflow(services, id);
    await chores.markErased(id);
  });
}
