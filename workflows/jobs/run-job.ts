import {
  ActivityFailure,
  ApplicationFailure,
  CancellationScope,
  condition,
  isCancellation,
  proxyLocalActivities,
  type RetryPolicy,
  setCurrentDetails,
  setHandler,
  TemporalFailure,
  upsertSearchAttributes,
} from '@temporalio/workflow';
import type { JobActivities } from '../../activities/jobs/index.js';
import type { TransferActivities } from '../../activities/transfer/index.js';
import { isFinished, type JobStart, type JobState } from '../../common/job-state.js';
import { activitiesOn } from '../proxies.js';
import { JobRun, type Outcome } from './job-run.js';
import { SEARCH_ATTRIBUTES } from './search-attributes.js';
import { admitSignal, cancelSignal, pauseSignal, resumeSignal, statusQuery } from './signals.js';

const { isAdmitted, saveJobState, removeWorkFiles } = proxyLocalActivities<JobActivities>({
  startToCloseTimeout: '10 minutes',
  retry: { initialInterval: '500 milliseconds', maximumInterval: '10 seconds' },
  localRetryThreshold: '2 seconds',
});

const DOWNLOAD_RETRIES: RetryPolicy = {
  initialInterval: '1 second',
  maximumInterval: '1 minute',
  maximumAttempts: 15,
};
const WEBHOOK_RETRIES: RetryPolicy = {
  initialInterval: '1 second',
  maximumInterval: '1 hour',
  maximumAttempts: 20,
};

/**
 * What every job does around its own steps: answer signals, wait its turn, stage its inputs, keep its status
 * in PostgreSQL, tidy up and call its webhook. `from` names its own steps, or is the state that it continues from.
 */
export async function runJob(
  start: JobStart,
  from: string[] | JobState,
  recipe: (run: JobRun) => Promise<void>,
): Promise<JobState> {
  const isFirstRun = Array.isArray(from);
  const run = new JobRun(start, isFirstRun ? ['stage', ...from] : from);
  const cancellable = new CancellationScope();
  let admitted = false;
  setHandler(statusQuery, () => run.state);
  setHandler(cancelSignal, () => cancellable.cancel());
  setHandler(pauseSignal, () => void (run.pauseRequested = true));
  setHandler(resumeSignal, () => void (run.pauseRequested = false));
  setHandler(admitSignal, () => void (admitted = true));

  const copying = CancellationScope.nonCancellable(() => copyEachState(run));
  const outcome = await outcomeOf(cancellable, async () => {
    if (isFirstRun) {
      if (!(await isAdmitted(run.job))) await condition(() => admitted);
      await run.step('stage', () => stage(run));
    }
    await recipe(run);
    await run.unpaused();
  });

  await CancellationScope.nonCancellable(async () => {
    if (outcome.status !== 'failed') await removeWorkFiles(run.job);
    run.end(outcome);
    await copying;
    if (start.hasWebhook) await notify(run);
  });
  if (outcome.status === 'failed')
    throw ApplicationFailure.nonRetryable(`The job failed: ${outcome.code}`, outcome.code);
  return run.state;
}

async function stage(run: JobRun): Promise<void> {
  const { downloadInput } = activitiesOn<TransferActivities>('transfer', { retry: DOWNLOAD_RETRIES });
  await run.forEach(run.start.downloads, (position) => downloadInput(run.job, position));
}

async function notify(run: JobRun): Promise<void> {
  const { deliverWebhook } = activitiesOn<TransferActivities>('transfer', { retry: WEBHOOK_RETRIES });
  // The activity puts a warning on the job; an undelivered webhook does not change its outcome.
  await deliverWebhook(run.job).catch(() => {});
}

async function outcomeOf(scope: CancellationScope, work: () => Promise<void>): Promise<Outcome> {
  try {
    await scope.run(work);
    return { status: 'completed' };
  } catch (error) {
    if (isCancellation(error) || scope.consideredCancelled) return { status: 'cancelled' };
    // Continuing as new passes here. A fault in our code fails only the task, so a mended release can carry the job on.
    if (!(error instanceof TemporalFailure)) throw error;
    const cause = error instanceof ActivityFailure ? error.cause : error;
    return {
      status: 'failed',
      code: cause instanceof ApplicationFailure ? (cause.type ?? 'internal_error') : 'unavailable',
    };
  }
}

/** Runs beside the steps, so they never wait for the database. States that follow quickly are saved as one. */
async function copyEachState(run: JobRun): Promise<void> {
  // The first state is saved too: after a lost workflow, the database still holds that one's last.
  let saved: JobState | null = null;
  let revision = 0;
  while (saved === null || !isFinished(saved.status)) {
    const savedText: string = JSON.stringify(saved);
    await condition(() => JSON.stringify(run.state) !== savedText);
    const state = run.state;
    setCurrentDetails(`${state.status}, ${state.step ?? 'no step'}, ${Math.round(100 * state.progress)}%`);
    if (run.start.searchable && state.status !== (saved?.status ?? run.start.firstStatus)) {
      upsertSearchAttributes([{ key: SEARCH_ATTRIBUTES.status, value: state.status }]);
    }
    // From the clock, so that a workflow started afresh on a new Temporal outranks what the lost one saved.
    revision = Math.max(revision + 1, Date.now());
    await saveJobState(run.job, state, revision);
    saved = state;
  }
}
