import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { requireDeletable } from '../../cases/reviews/deletion.js';
import { isFinished, JOB_STATUSES } from '../../common/job-state.js';
import { invalidField } from '../../common/problem.js';
import type { Job } from '../../storage/jobs/job.js';
import { ok, type Route, route } from '../http/route.js';
import { textInteger } from '../http/validation.js';
import { ownJob } from './own-job.js';
import { removeJobRemains } from './remove.js';
import { type JobPage, JobPageSchema, JobParams, JobSchema } from './schemas.js';
import { jobView } from './view.js';

const EVENT_POLL_MS = 300;
const KEEP_ALIVE_MS = 15_000;

function cursorOf({ createdAt, id }: Job): string {
  return `${createdAt.getTime()}_${id}`;
}

function parseCursor(cursor: string): { createdAt: Date; id: string } {
  const [, time, id] = /^(\d{1,14})_([\w-]+)$/.exec(cursor) ?? [];
  if (id === undefined) throw invalidField('cursor', 'is not a next_cursor of this list');
  return { createdAt: new Date(Number(time)), id };
}

const list = route(
  {
    method: 'get',
    path: '/jobs',
    tag: 'Jobs',
    summary: "The account's jobs, newest first",
    query: z.strictObject({
      limit: textInteger(1, 1000).default(100),
      cursor: z.string().optional(),
      status: z.enum(JOB_STATUSES).optional(),
      q: z
        .string()
        .trim()
        .max(200)
        .optional()
        .describe('Part of the name of a job or of one of its samples, in any letter case.'),
    }),
    replies: { 200: JobPageSchema },
  },
  async ({ services, caller, query: { limit, cursor, status, q } }) => {
    const after = cursor === undefined ? undefined : parseCursor(cursor);
    const { jobs, total } = await services.jobs.list(caller.account.id, {
      limit: limit + 1,
      status,
      q,
      after,
    });
    const next_cursor = jobs.length > limit ? cursorOf(jobs[limit - 1]) : null;
    return ok({ jobs: jobs.slice(0, limit).map(jobView), total, next_cursor } satisfies JobPage);
  },
);

const one = { path: '/jobs/:id', tag: 'Jobs', params: JobParams };

const status = route(
  { ...one, method: 'get', summary: "A job's status and results", replies: { 200: JobSchema } },
  async (context) => ok(jobView(await ownJob(context, context.params.id))),
);

const events = route(
  {
    ...one,
    method: 'get',
    path: '/jobs/:id/events',
    summary: 'The same as server-sent events',
    description: 'Each event holds the whole job. The stream ends after the job does.',
    replies: { 200: 'text/event-stream' },
  },
  async (context) => {
    const { services, response, signal } = context;
    let job: Job | null = await ownJob(context, context.params.id);
    response.set({ 'Content-Type': 'text/event-stream', 'X-Accel-Buffering': 'no' });
    let sent = { text: '', at: 0 };
    while (job !== null && !signal.aborted) {
      const text = JSON.stringify(jobView(job));
      if (text !== sent.text || Date.now() - sent.at > KEEP_ALIVE_MS) {
        response.write(text === sent.text ? ': waiting\n\n' : `data: ${text}\n\n`);
        sent = { text, at: Date.now() };
      }
      if (isFinished(job.status) || response.app.locals.draining.aborted) break;
      await sleep(EVENT_POLL_MS);
      job = await services.jobs.find(job.id);
    }
    response.end();
  },
);

const remove = route(
  {
    ...one,
    method: 'delete',
    summary: 'Stop a job and remove all its data',
    description:
      'With signed verdicts it needs a reviewer key, and while an issued report rests on it, it is a 409.',
    replies: { 204: null },
    audit: 'job.delete',
  },
  async (context) => {
    const { services } = context;
    const { id, accountId } = await ownJob(context, context.params.id);
    await requireDeletable(services, context.caller, 'job', id);
    await services.sweeps.deleteJob(id);
    await removeJobRemains(services, accountId, id);
    return { status: 204 };
  },
);

export const jobRoutes: Route[] = [list, status, events, remove];
