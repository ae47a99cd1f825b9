import { classificationsWithUnreadPapers } from '../storage/literature/paper-store.js';
import type { Services } from './services.js';

export async function launchLiterature({ temporal }: Services, classificationId: string): Promise<void> {
  await temporal.promptly((client) =>
    client.workflow.start('literature', {
      workflowId: `${classificationId}-literature`,
      taskQueue: temporal.queue('light'),
      args: [classificationId],
      workflowIdConflictPolicy: 'USE_EXISTING',
    }),
  );
}

/** For a paper that came while Temporal was down, or just as the workflow ended. */
export async function reconcileLiterature(services: Services): Promise<void> {
  for (const id of await classificationsWithUnreadPapers(services.database))
    await launchLiterature(services, id);
}
