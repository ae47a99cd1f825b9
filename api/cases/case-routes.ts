import { z } from 'zod';
import type { Case } from '../../cases/case.js';
import { changeCase, createCase } from '../../cases/intake.js';
import { eraseCase, linkJob, unlinkJob } from '../../cases/link-jobs.js';
import { CASE_STATUSES } from '../../storage/cases/case.js';
import { CaseStore } from '../../storage/cases/case-store.js';
import { ok, type Reply, type Route, route, type RouteContext } from '../http/route.js';
import { textInteger } from '../http/validation.js';
import { removeJobRemains } from '../jobs/remove.js';
import { ownJob } from '../jobs/own-job.js';
import { decodeCursor, encodeCursor } from '../variants/cursor.js';
import { ownCase } from './own-case.js';
import {
  CaseChanges,
  type CasePage,
  CasePageSchema,
  CaseParams,
  CaseSchema,
  JobLinkRequest,
  NewCase,
} from './schemas.js';
import { caseSummary, caseView } from './view.js';

const PlaceSchema = z.object({ createdAt: z.coerce.date(), id: z.string() });

const one = { path: '/cases/:id', tag: 'Cases', params: CaseParams, replies: { 200: CaseSchema } };

async function created(context: RouteContext, made: Case): Promise<Reply> {
  return { status: 201, headers: { Location: `/cases/${made.id}` }, body: await caseView(context, made) };
}

export const caseRoutes: Route[] = [
  route(
    {
      method: 'post',
      path: '/cases',
      tag: 'Cases',
      summary: 'Open a case: by hand, from a PED file, or from a Phenopacket',
      body: NewCase,
      replies: { 201: CaseSchema },
      audit: 'case.create',
      async recover(context, earlierId) {
        const earlier = await new CaseStore(context.services.database).find(earlierId);
        return earlier && created(context, await ownCase(context, earlierId));
      },
    },
    async (context) =>
      created(
        context,
        await createCase(context.services, context.caller.account.id, context.newId, context.body),
      ),
  ),

  route(
    {
      method: 'get',
      path: '/cases',
      tag: 'Cases',
      summary: "The account's cases, newest first",
      query: z.strictObject({
        q: z
          .string()
          .trim()
          .max(255)
          .optional()
          .describe("Part of a case's name, a patient id or a sample name."),
        status: z.enum(CASE_STATUSES).optional(),
        assignee: z.string().max(255).optional(),
        limit: textInteger(1, 1000).default(50),
        cursor: z.string().optional(),
      }),
      replies: { 200: CasePageSchema },
    },
    async ({ services, caller, query: { limit, cursor, ...search } }) => {
      const after = decodeCursor('cases', cursor, PlaceSchema);
      const found = await new CaseStore(services.database).list(caller.account.id, {
        ...search,
        after,
        limit: limit + 1,
      });
      const last = found.length > limit ? found[limit - 1] : null;
      return ok({
        cases: found.slice(0, limit).map(caseSummary),
        next_cursor: last && encodeCursor('cases', { createdAt: last.createdAt, id: last.id }),
      } satisfies CasePage);
    },
  ),

  route(
    {
      ...one,
      method: 'get',
      summary: 'A case, with its jobs and the checks of its data',
      audit: 'case.read',
    },
    async (context) => ok(await caseView(context, await ownCase(context, context.params.id))),
  ),

  route(
    {
      ...one,
      method: 'patch',
      summary: 'Change the fields that are given',
      body: CaseChanges,
      audit: 'case.update',
    },
    async (context) => {
      const { services, caller, params, body } = context;
      return ok(await caseView(context, await changeCase(services, caller, params.id, body)));
    },
  ),

  route(
    {
      ...one,
      method: 'delete',
      summary: 'Erase a case, with its verdicts, its reports and the jobs that no other case holds',
      description: 'Needs an admin key.',
      replies: { 204: null },
      audit: 'case.erase',
    },
    async ({ services, caller, params }) => {
      const jobIds = await eraseCase(services, caller, params.id);
      await services.idempotency.forgetMentionsOf(caller.account.id, params.id);
      for (const jobId of jobIds) await removeJobRemains(services, caller.account.id, jobId);
      return { status: 204 };
    },
  ),

  route(
    {
      ...one,
      method: 'post',
      path: '/cases/:id/jobs',
      summary: 'Add a job to the case, or say anew whose its samples are',
      body: JobLinkRequest,
      audit: 'case.link_job',
    },
    async (context) => {
      const { services, caller, params, body } = context;
      const job = await ownJob(context, body.job_id);
      return ok(await caseView(context, await linkJob(services, caller, params.id, job, body.samples)));
    },
  ),

  route(
    {
      ...one,
      method: 'delete',
      path: '/cases/:id/jobs/:job_id',
      summary: 'Take a job out of the case. The job is kept',
      params: CaseParams.extend({ job_id: z.string().max(100) }),
      audit: 'case.unlink_job',
    },
    async (context) => {
      const { services, caller, params } = context;
      return ok(await caseView(context, await unlinkJob(services, caller, params.id, params.job_id)));
    },
  ),
];
