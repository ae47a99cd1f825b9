import { isFinished, type JobRef, type JobState } from '../../common/job-state.js';
import { signalJob } from '../../runtime/job-launcher.js';
import type { Services } from '../../runtime/services.js';
import { jobKeys } from '../../storage/jobs/job.js';
import { admitSignal } from '../../workflows/jobs/signals.js';
import { activityFailure, problemOfActivity } from '../job-activity.js';

export interface JobActivities {
  isAdmitted(ref: JobRef): Promise<boolean>;
  saveJobState(ref: JobRef, state: JobState, revision: number): Promise<void>;
  removeWorkFiles(ref: JobRef): Promise<void>;
}

/** Bookkeeping that a job cannot do without, so it is retried whatever the error. */
export function jobActivities(services: Services): JobActivities {
  const { jobStatus, blobs, settings, logger } = services;
  const admissible = (jobId: string): Promise<string[]> =>
    jobStatus.admissible(settings.VARLOOM_RUNNING_JOBS_PER_ACCOUNT, jobId);

  async function admitNext(jobId: string): Promise<void> {
    await Promise.all((await admissible(jobId)).map((next) => signalJob(services, next, admitSignal.name)));
  }

  function retryLater(error: unknown): never {
    logger.warn({ err: error }, 'job bookkeeping failed');
    throw Object.assign(activityFailure(problemOfActivity(error)), { nonRetryable: false });
  }

  return {
    isAdmitted: ({ jobId }) => admissible(jobId).then((ids) => ids.includes(jobId), retryLater),

    async saveJobState(ref, state, revision) {
      await jobStatus.save(ref, state, revision).catch(retryLater);
      if (!isFinished(state.status) && state.status !== 'paused') return;
      logger.info({ job_id: ref.jobId, status: state.status, code: state.error_code }, 'job stopped');
      // Only a short cut: the reconciler admits waiting jobs too.
      admitNext(ref.jobId).catch(() => {});
    },

    removeWorkFiles: ({ jobId }) => blobs.remove(jobKeys.work(jobId)).catch(retryLater),
  };
}
