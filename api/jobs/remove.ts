import { eraseWorkflow } from '../../runtime/job-launcher.js';
import type { Services } from '../../runtime/services.js';
import { jobKeys } from '../../storage/jobs/job.js';

/** Removes what a deleted job has outside its rows. */
export async function removeJobRemains(services: Services, accountId: string, id: string): Promise<void> {
  await services.idempotency.forgetMentionsOf(accountId, id);
  // The reconciler does both again shortly, for an outage now and for what a running step still writes.
  await eraseWorkflow(services, id).catch(() => {});
  await services.blobs.remove(jobKeys.all(id)).catch(() => {});
}
