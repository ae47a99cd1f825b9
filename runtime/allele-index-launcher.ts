import { AlleleIndexStore } from '../storage/allele-index/index-store.js';
import type { Services } from './services.js';

/** Starts the installation's one upkeep workflow, if the allele index needs it and it is not running. */
export async function reconcileAlleleIndex({ database, temporal }: Services): Promise<void> {
  if ((await new AlleleIndexStore(database).nextChore()) === null) return;
  const taskQueue = temporal.queue('light');
  await temporal.promptly((client) =>
    client.workflow.start('alleleIndexUpkeep', {
      workflowId: `${taskQueue}-allele-index`,
      taskQueue,
      workflowIdConflictPolicy: 'USE_EXISTING',
    }),
  );
}
