import { CancellationScope, condition, isCancellation } from '@temporalio/workflow';
import {
  type JobRef,
  type JobStart,
  type JobState,
  type JobStatus,
  overallProgress,
  type StepState,
} from '../../common/job-state.js';

export type Outcome = { status: 'completed' | 'cancelled' } | { status: 'failed'; code: string };

function pendingStep(name: string): StepState {
  return { name, status: 'pending', progress: 0, started_at: null, finished_at: null };
}

/** The steps of one run of a job, and the one place where its status is worked out. */
export class JobRun {
  readonly job: JobRef;
  pauseRequested: boolean;
  private readonly steps: StepState[];
  private current: StepState | null;
  private outcome: Outcome | null = null;
  /** Pieces of work that are running. A pause takes effect when there is none. */
  private busy = 0;

  constructor(
    readonly start: JobStart,
    /** The names of its steps, or the state in which the run before it continued as new. */
    from: string[] | JobState,
  ) {
    this.job = { jobId: start.jobId, attempt: start.attempt };
    this.steps = Array.isArray(from) ? from.map(pendingStep) : from.steps;
    this.pauseRequested = !Array.isArray(from) && from.pause_requested;
    this.current = this.steps.find(({ status }) => status === 'running') ?? null;
  }

  get state(): JobState {
    return {
      job_id: this.job.jobId,
      status: this.status,
      step: this.outcome?.status === 'completed' ? null : (this.current?.name ?? null),
      progress: overallProgress(this.steps),
      steps: this.steps.map((step) => ({ ...step })),
      pause_requested: this.pauseRequested && this.outcome === null,
      error_code: this.outcome?.status === 'failed' ? this.outcome.code : null,
    };
  }

  private get status(): JobStatus {
    if (this.outcome !== null) return this.outcome.status;
    if (this.pauseRequested && this.busy === 0) return 'paused';
    const staged = this.steps[0].status === 'completed';
    if (this.current === null || (!staged && this.start.firstStatus === 'upload_pending'))
      return this.start.firstStatus;
    return 'running';
  }

  async step<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
    const step = this.steps.find((candidate) => candidate.name === name)!;
    await this.unpaused();
    step.started_at ??= new Date().toISOString();
    this.current = Object.assign(step, { status: 'running' });
    const result = await this.whileBusy(work);
    Object.assign(step, { status: 'completed', progress: 1, finished_at: new Date().toISOString() });
    return result;
  }

  /**
   * Inside a step: works through shards, samples or regions a few at a time, pausing between them and counting
   * them as the step's progress. `share` places them among all the step's items. When one fails, the others are
   * cancelled and waited for.
   */
  async forEach<Item, Result>(
    items: Item[],
    work: (item: Item) => Promise<Result>,
    share = { before: 0, total: items.length },
  ): Promise<Result[]> {
    const step = this.current!;
    const results: Result[] = [];
    const errors: unknown[] = [];
    const scope = new CancellationScope();
    let taken = 0;
    let done = share.before;
    const lane = async (): Promise<void> => {
      while (taken < items.length) {
        const position = taken++;
        await this.unpaused();
        results[position] = await this.whileBusy(() => work(items[position]));
        step.progress = Math.floor((100 * ++done) / share.total) / 100;
      }
    };
    const stopAll = (error: unknown): void => {
      errors.push(error);
      scope.cancel();
    };
    this.busy--;
    await scope.run(() =>
      Promise.all(Array.from({ length: this.start.parallelism }, () => lane().catch(stopAll))),
    );
    this.busy++;
    if (errors.length > 0) throw errors.find((error) => !isCancellation(error)) ?? errors[0];
    return results;
  }

  /** Also the point at which a cancel that no activity noticed takes effect. */
  async unpaused(): Promise<void> {
    const scope = CancellationScope.current();
    if (scope.consideredCancelled) await scope.cancelRequested;
    if (this.pauseRequested) await condition(() => !this.pauseRequested);
  }

  end(outcome: Outcome): void {
    this.outcome = outcome;
    if (this.current?.status === 'running') {
      Object.assign(this.current, { status: outcome.status, finished_at: new Date().toISOString() });
    }
  }

  private async whileBusy<Result>(work: () => Promise<Result>): Promise<Result> {
    this.busy++;
    try {
      return await work();
    } finally {
      this.busy--;
    }
  }
}
