import { Problem } from '../../common/problem.js';
import type { Job } from '../../storage/jobs/job.js';
import type { RouteContext } from '../http/route.js';

/** Another account's job gets the same answer as one that does not exist. */
export async function ownJob(
  { services, caller }: Pick<RouteContext, 'services' | 'caller'>,
  id: string,
): Promise<Job> {
  const job = await services.jobs.find(id);
  if (job?.accountId === caller.account.id) return job;
  throw new Problem('not_found', 'This account has no job with that id. GET /jobs lists its jobs.');
}
