import { invalidField, Problem } from '../../common/problem.js';
import type { Job } from '../../storage/jobs/job.js';
import { eventOf, type PlacedEvent } from '../../storage/variant-tables/alleles.js';
import { readRows } from '../../storage/variant-tables/page.js';
import { variantRow } from '../../storage/variant-tables/stored-row.js';
import { SvReviewStore } from '../../storage/workbench/sv-review-store.js';
import { requireReviewer } from '../../cases/roles.js';
import { ok, type Reply, type Route, route } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';
import { JobParams } from '../jobs/schemas.js';
import { type Context, queryTable, requireRow } from '../variants/job-table.js';
import { RowParams } from '../variants/schemas.js';
import {
  SvReviewRequest,
  type SvReviews,
  SvReviewsSchema,
  svReviewView,
  type SvVerdictList,
  SvVerdictListSchema,
  SvVerdictSchema,
  svVerdictView,
} from './sv-review-schemas.js';

async function requireEvent(context: Context, job: Job, rowId: number): Promise<PlacedEvent> {
  const event = eventOf(await queryTable(context, job, (statement) => requireRow(statement, rowId)));
  if (event) return event;
  throw new Problem(
    'conflict',
    'This row is no annotated structural variant. Classify a small variant with this job_id, or reanalyse the job with sv_annotation.',
  );
}

async function reviewsReply({ services }: Context, job: Job, rowId: number): Promise<Reply> {
  const history = (await new SvReviewStore(services.database).history(job.id, rowId)).map(svReviewView);
  const last = history.at(-1);
  const verdict = last?.class ? SvVerdictSchema.parse(last) : null;
  return ok({ revision: history.length, verdict, history } satisfies SvReviews);
}

const ofRow = {
  path: '/jobs/:id/variants/:row_id/sv-reviews',
  tag: 'Cases',
  params: RowParams,
  replies: { 200: SvReviewsSchema },
};

const sign = route(
  {
    ...ofRow,
    method: 'post',
    summary: 'Sign a class for a structural variant, or withdraw it',
    description: 'Needs a reviewer key that names its holder. Earlier reviews stay in `history`.',
    body: SvReviewRequest,
    audit: 'sv.review',
    signs: true,
    recover: async (context, earlierId) =>
      (await new SvReviewStore(context.services.database).has(earlierId))
        ? reviewsReply(context, await ownJob(context, context.params.id), context.params.row_id)
        : null,
  },
  async (context) => {
    const { services, caller, params, body, newId, response } = context;
    const job = await ownJob(context, params.id);
    const reviewer = requireReviewer(caller);
    const event = await requireEvent(context, job, params.row_id);
    if (body.class !== event.sv.rank && !body.reason) {
      const occasion = body.class
        ? `where the class is not the engine's rank, ${event.sv.rank}`
        : 'to withdraw';
      throw invalidField('reason', `is required ${occasion}`);
    }
    await new SvReviewStore(services.database).record(
      job,
      { ...event, ...body, row_id: params.row_id, reason: body.reason || null },
      { reviewId: newId, reviewer, keyId: caller.keyId, requestId: response.locals.requestId },
    );
    return reviewsReply(context, job, params.row_id);
  },
);

const history = route(
  { ...ofRow, method: 'get', summary: 'The reviews of a structural variant', audit: 'variants.read' },
  async (context) => {
    const job = await ownJob(context, context.params.id);
    await requireEvent(context, job, context.params.row_id);
    return reviewsReply(context, job, context.params.row_id);
  },
);

const verdicts = route(
  {
    method: 'get',
    path: '/jobs/:id/sv-verdicts',
    tag: 'Cases',
    summary: "The job's signed structural variants, each with the verdict that stands",
    params: JobParams,
    replies: { 200: SvVerdictListSchema },
    audit: 'variants.read',
  },
  async (context) => {
    const job = await ownJob(context, context.params.id);
    const standing = await new SvReviewStore(context.services.database).verdictsOfJobs([job.id]);
    return queryTable(context, job, async (statement) => {
      const { table } = statement;
      const rows = await readRows(
        statement,
        standing.map(({ row_id }) => row_id),
      );
      return ok({
        verdicts: standing.map((verdict, index) => ({
          ...svVerdictView(verdict),
          variant: variantRow(rows[index], table, [...table.samples.keys()]),
        })),
      } satisfies SvVerdictList);
    });
  },
);

export const svReviewRoutes: Route[] = [sign, history, verdicts];
