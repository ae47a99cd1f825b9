import { isFinished, type JobState } from '../common/job-state.js';
import { reconcileAlleleIndex } from '../runtime/allele-index-launcher.js';
import { reconcileClassifications } from '../runtime/classification-launcher.js';
import { currentExecution, eraseWorkflow, launchJob, signalJob } from '../runtime/job-launcher.js';
import { reconcileLiterature } from '../runtime/literature-launcher.js';
import type { Services } from '../runtime/services.js';
import { CaseTableStore } from '../storage/cases/case-table-store.js';
import { type Job, jobKeys } from '../storage/jobs/job.js';
import { admitSignal } from '../workflows/jobs/signals.js';

const JOBS_PER_ROUND = 25;

/** Catches what a workflow cannot report. Any number of workers may run it at once. */
export async function reconcile(services: Services): Promise<void> {
  const { jobs, jobStatus, sweeps, blobs, settings, logger } = services;
  const each = async (jobIds: string[], chore: (jobId: string) => Promise<unknown>): Promise<void> => {
    const failed = (jobId: string) => (error: unknown) =>
      logger.warn({ job_id: jobId, err: error }, 'reconciling failed');
    await Promise.all(jobIds.map((jobId) => chore(jobId).catch(failed(jobId))));
  };

  const checked = await jobStatus.takeForChecking(JOBS_PER_ROUND);
  await each(checked, async (jobId) => {
    const job = await jobs.find(jobId);
    if (job !== null && !isFinished(job.status)) await compareWithTemporal(services, job);
  });
  const admissible = await jobStatus.admissible(settings.VARLOOM_RUNNING_JOBS_PER_ACCOUNT);
  await each(admissible, (jobId) => signalJob(services, jobId, admitSignal.name));
  await each(await sweeps.due(), async (jobId) => {
    await blobs.remove(jobKeys.all(jobId));
    await eraseWorkflow(services, jobId);
    await sweeps.finish(jobId);
  });
  await new CaseTableStore(services.database).sweep((prefix) => blobs.remove(prefix));
  await services.idempotency.forgetExpired();
  await reconcileClassifications(services);
  await reconcileAlleleIndex(services);
  await reconcileLiterature(services);
}

async function compareWithTemporal(services: Services, job: Job): Promise<void> {
  const execution = await currentExecution(services, job);
  if (execution === null) {
    services.logger.info({ job_id: job.id }, 'starting a job that has no workflow');
    return launchJob(services, job);
  }
  if (execution.status.name === 'RUNNING' || execution.status.name === 'CONTINUED_AS_NEW') return;

  // A workflow saves its last state before it ends, so for one that did, these writes change nothing.
  const ref = { jobId: job.id, attempt: job.attempt };
  const ending = execution.status.name.toLowerCase().replace('_', ' ');
  await services.jobStatus.saveError(ref, {
    code: 'workflow_ended',
    detail: `The job's workflow ended in Temporal (${ending}) before the job did. Retry the job.`,
  });
  const state: JobState = {
    ...job.state,
    status: 'failed',
    error_code: 'workflow_ended',
    pause_requested: false,
    steps: job.state.steps.map((step) => (step.status === 'running' ? { ...step, status: 'failed' } : step)),
  };
  await services.jobStatus.save(ref, state, Number.MAX_SAFE_INTEGER);
}
