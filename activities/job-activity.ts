import { ApplicationFailure, CancelledFailure, Context } from '@temporalio/activity';
import type { JobRef } from '../common/job-state.js';
import { asProblem, messageOf, Problem } from '../common/problem.js';
import type { WorkOptions } from '../common/work.js';
import type { Logger } from '../runtime/logger.js';
import { activitySeconds } from '../runtime/metrics.js';
import { isOutage } from '../runtime/outage.js';
import type { Services } from '../runtime/services.js';
import type { Job } from '../storage/jobs/job.js';

export interface JobContext extends Required<WorkOptions> {
  services: Services;
  job: Job;
  /** An empty folder, removed when the activity ends. */
  scratch: string;
  logger: Logger;
}

const HEARTBEAT_MS = 1000;
/** An error that is neither bad input nor a known outage gets this many tries. */
const UNEXPLAINED_ATTEMPTS = 3;

/** Heartbeats while `work` runs, which is also how an activity learns that it is cancelled. */
export async function withHeartbeat<Result>(
  work: () => Promise<Result>,
  onBeat?: () => unknown,
): Promise<Result> {
  const context = Context.current();
  const timer = setInterval(() => context.heartbeat(onBeat?.()), HEARTBEAT_MS);
  try {
    return await work();
  } finally {
    clearInterval(timer);
  }
}

export function problemOfActivity(error: unknown): Problem {
  const known = asProblem(error);
  if (known !== null) return known;
  if (isOutage(error))
    return new Problem('unavailable', `A service that Varloom needs did not answer (${messageOf(error)}).`);
  return new Problem('internal_error', `Varloom failed unexpectedly: ${messageOf(error)}`);
}

/** Only the code enters the workflow's history, since the detail may quote the user's data. */
export function activityFailure(problem: Problem): ApplicationFailure {
  const unexplained =
    problem.code === 'internal_error' && Context.current().info.attempt < UNEXPLAINED_ATTEMPTS;
  const { retryAfterSeconds } = problem.data;
  return ApplicationFailure.create({
    type: problem.code,
    message: problem.code,
    nonRetryable: !problem.retryable && !unexplained,
    nextRetryDelay: retryAfterSeconds ? retryAfterSeconds * 1000 : undefined,
  });
}

/** An activity that belongs to no job: it heartbeats, and maps errors to retries. */
export function plainActivity<Arguments extends unknown[], Result>(
  { logger }: Services,
  work: (signal: AbortSignal, ...args: Arguments) => Promise<Result>,
): (...args: Arguments) => Promise<Result> {
  return async (...args) => {
    const { cancellationSignal: signal, info } = Context.current();
    try {
      return await withHeartbeat(() => work(signal, ...args));
    } catch (error) {
      signal.throwIfAborted();
      logger.warn(
        { activity: info.activityType, workflow_id: info.workflowExecution?.workflowId, err: error },
        'activity failed',
      );
      throw activityFailure(problemOfActivity(error));
    }
  };
}

/**
 * Turns one step of a job into an activity: it loads the job, heartbeats, reports progress, gives a scratch
 * folder, and maps errors to retries. The step may run twice, so it must publish only at its end.
 */
export function jobActivity<Arguments extends unknown[], Result>(
  services: Services,
  step: (context: JobContext, ...args: Arguments) => Promise<Result>,
): (ref: JobRef, ...args: Arguments) => Promise<Result> {
  return async (ref, ...args) => {
    const { cancellationSignal: signal, info } = Context.current();
    const logger = services.logger.child({
      job_id: ref.jobId,
      activity: info.activityType,
      attempt: info.attempt,
    });
    const stopTimer = activitySeconds.startTimer({ activity: info.activityType });
    const progress = progressReporter(services, ref);
    try {
      const result = await withHeartbeat(async () => {
        const job = await services.jobs.find(ref.jobId);
        if (job?.attempt !== ref.attempt)
          throw new Problem('not_found', 'The job was deleted or started again.');
        return services.scratch.use((scratch) =>
          step({ services, job, scratch, logger, signal, onProgress: progress.set }, ...args),
        );
      }, progress.flush);
      logger.info({ seconds: stopTimer({ outcome: 'completed' }) }, 'activity completed');
      return result;
    } catch (error) {
      stopTimer({ outcome: signal.aborted ? 'cancelled' : 'failed' });
      if (signal.aborted)
        throw signal.reason instanceof CancelledFailure ? signal.reason : new CancelledFailure('cancelled');
      const problem = problemOfActivity(error);
      logger[problem.code === 'internal_error' ? 'error' : 'warn'](
        { code: problem.code, err: error },
        'activity failed',
      );
      await services.jobStatus.saveError(ref, problem.data).catch((cause) => {
        throw activityFailure(problemOfActivity(cause));
      });
      throw activityFailure(problem);
    }
  };
}

function progressReporter(
  { jobStatus }: Services,
  ref: JobRef,
): { set(fraction: number): void; flush(): number } {
  let latest = 0;
  let saved = 0;
  return {
    set: (fraction) => void (latest = fraction),
    flush() {
      if (latest !== saved) jobStatus.saveStepProgress(ref, (saved = latest)).catch(() => {});
      return latest;
    },
  };
}
