import { setTimeout as sleep } from 'node:timers/promises';
import { assemblyOf, type Case } from '../../cases/case.js';
import { caseOfOwner, requireJobOfCase } from '../../cases/reviews/owner.js';
import type { Assembly } from '../../common/assembly.js';
import { invalidField } from '../../common/problem.js';
import { type ClassificationWorkflow, launchClassification } from '../../runtime/classification-launcher.js';
import type { Owned } from '../../storage/classification/classification.js';
import type { VerdictOwner } from '../../storage/reviews/verdict.js';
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

/** Checks the job, the case and the reference data. Gives the identity of what the request makes, and its case. */
export async function admit(
  context: RouteContext,
  { job_id = null, case_id = null }: Partial<VerdictOwner>,
  assemblies: Iterable<Assembly>,
): Promise<{ owned: Owned; ofCase: Case | null }> {
  const { services, caller, newId } = context;
  const job = job_id === null ? null : await ownJob(context, job_id);
  const ofCase = await caseOfOwner(services, caller.account.id, { job_id, case_id });
  if (job) requireJobOfCase(ofCase!, job.id);
  const expected = ofCase && assemblyOf(ofCase);
  for (const assembly of assemblies) {
    if (expected && expected !== assembly)
      throw invalidField('assembly', `must be ${expected}, the assembly of the ${job ? 'job' : 'case'}`);
    await services.bundles.requireCurrent(assembly);
  }
  return { owned: { id: newId, accountId: caller.account.id, jobId: job_id, caseId: case_id }, ofCase };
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
