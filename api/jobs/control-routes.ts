import { isFinished } from '../../common/job-state.js';
import { Problem } from '../../common/problem.js';
import { launchJob, signalJob } from '../../runtime/job-launcher.js';
import { startSoon } from '../../runtime/job-submission.js';
import { type Route, route, type RouteSpec } from '../http/route.js';
import { ownJob } from './own-job.js';
import { JobParams, JobSchema } from './schemas.js';
import { jobView } from './view.js';

function control(action: string, summary: string): RouteSpec<{ id: string }> {
  const path = `/jobs/:id/${action}`;
  return {
    method: 'post',
    path,
    tag: 'Jobs',
    summary,
    params: JobParams,
    replies: { 202: JobSchema },
    audit: `job.${action}`,
  };
}

function signalRoute(signal: 'cancel' | 'pause' | 'resume', summary: string): Route {
  return route(control(signal, summary), async (context) => {
    const { services } = context;
    const job = await ownJob(context, context.params.id);
    if (!isFinished(job.status)) {
      if (job.startedAttempt < job.attempt) await launchJob(services, job);
      if (await signalJob(services, job.id, signal)) return { status: 202, body: jobView(job) };
    }
    const { status } = await ownJob(context, job.id);
    throw new Problem('conflict', `The job has ended (${status}), so there is nothing to ${signal}.`);
  });
}

const retry = route(
  control('retry', 'Run a failed or cancelled job again, from the step that failed'),
  async (context) => {
    const job = await ownJob(context, context.params.id);
    if (!(await context.services.jobStatus.reopen(job))) {
      throw new Problem(
        'conflict',
        `Only a failed or cancelled job can be retried, and this one is ${job.status}.`,
      );
    }
    const reopened = await ownJob(context, job.id);
    await startSoon(context.services, job.id);
    return { status: 202, body: jobView(reopened) };
  },
);

export const jobControlRoutes: Route[] = [
  signalRoute('cancel', 'Cancel a job'),
  signalRoute('pause', 'Pause a job after the steps and shards that are running'),
  signalRoute('resume', 'Resume a paused job'),
  retry,
];
