import { setTimeout as sleep } from 'node:timers/promises';
import type { WorkflowHandle } from '@temporalio/client';
import { assemblyOf, type Case } from '../../cases/case.js';
import { caseOfOwner, requireJobOfCase } from '../../cases/reviews/owner.js';
import type { Assembly } from '../../common/assembly.js';
import { invalidField } from '../../common/problem.js';
import { type ClassificationWorkflow, launchClassification } from '../../runtime/classification-launcher.js';
import { isOutage } from '../../runtime/outage.js';
import type { Owned } from '../../storage/classification/classification.js';
import type { VerdictOwner } from '../../storage/reviews/verdict.js';
import type { Reply, RouteContext } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';

const RECONNECT_MS = 1000;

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

/**
 * Waits for a workflow's answer, through a restart of Temporal, until the time is up or `stop` says so. The caller
 * then reads the outcome from PostgreSQL, whether the workflow answered, failed or was deleted.
 */
export async function awaitWorkflow(
  { services: { temporal, logger } }: RouteContext,
  id: string,
  answer: (workflow: WorkflowHandle) => Promise<unknown>,
  { limitMs, stop }: { limitMs: number; stop?: AbortSignal },
): Promise<void> {
  const { client } = temporal;
  const waiting = new AbortController();
  const abort = (): void => waiting.abort();
  const timer = setTimeout(abort, limitMs);
  stop?.addEventListener('abort', abort);
  while (!waiting.signal.aborted && !stop?.aborted) {
    try {
      await client.withAbortSignal(waiting.signal, () => answer(client.workflow.getHandle(id)));
      break;
    } catch (error) {
      logger.debug({ classification_id: id, err: error }, 'the workflow gave no answer');
      if (!isOutage(error)) break;
      await sleep(RECONNECT_MS);
    }
  }
  clearTimeout(timer);
  stop?.removeEventListener('abort', abort);
}
