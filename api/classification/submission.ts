import { setTimeout as sleep } from 'node:timers/promises';
import type { Assembly } from '../../common/assembly.js';
import { invalidField } from '../../common/problem.js';
import { type ClassificationWorkflow, launchClassification } from '../../runtime/classification-launcher.js';
import type { Owned } from '../../storage/classification/classification.js';
import type { Reply, RouteContext } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';

const SHORTEST_POLL_MS = 5;
const LONGEST_POLL_MS = 250;

export function prefersAsync({ request }: RouteContext): boolean {
  return /(^|,)\s*respond-async\s*($|[,;])/i.test(request.get('prefer') ?? '');
}

export function withPreferenceApplied(reply: Reply): Reply {
  return { ...reply, headers: { ...reply.headers, 'Preference-Applied': 'respond-async' } };
}

/** Checks the job and the reference data, and gives the identity of what the request makes. */
export async function admit(
  context: RouteContext,
  jobId: string | null | undefined,
  assemblies: Iterable<Assembly>,
): Promise<Owned> {
  const job = jobId == null ? null : await ownJob(context, jobId);
  for (const assembly of assemblies) {
    if (job && job.options.assembly !== assembly)
      throw invalidField('assembly', `must be ${job.options.assembly}, the assembly of the job`);
    await context.services.bundles.requireCurrent(assembly);
  }
  return { id: context.newId, accountId: context.caller.account.id, jobId: job?.id ?? null };
}

/** False if Temporal is away. What is stored is safe all the same: the reconciler starts it. */
export async function tryToLaunch(
  { services }: RouteContext,
  workflow: ClassificationWorkflow,
  id: string,
): Promise<boolean> {
  try {
    await launchClassification(services, workflow, id);
    return true;
  } catch (error) {
    services.logger.warn({ classification_id: id, err: error }, 'classification not yet started');
    return false;
  }
}

/** Asks often at first and then ever less, so that the wait adds a tenth to the time at most. */
export async function waitWhile(isUnfinished: () => Promise<boolean>, limitMs: number): Promise<void> {
  const started = Date.now();
  for (let waited = 0; waited < limitMs && (await isUnfinished()); waited = Date.now() - started)
    await sleep(Math.min(LONGEST_POLL_MS, Math.max(SHORTEST_POLL_MS, waited / 10)));
}
