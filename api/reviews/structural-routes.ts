import { z } from 'zod';
import { structuralReviewSchema } from '../../cases/reviews/review-request.js';
import { requireStructural, reviewStructural } from '../../cases/reviews/review-structural.js';
import { structuralReviewOf } from '../../cases/reviews/structural-view.js';
import { ReviewStore } from '../../storage/reviews/review-store.js';
import { isStructural } from '../../storage/reviews/verdict.js';
import { VerdictStore } from '../../storage/reviews/verdict-store.js';
import { readRows } from '../../storage/variant-tables/page.js';
import { variantRow } from '../../storage/variant-tables/stored-row.js';
import { ok, type Reply, type Route, route, type RouteContext } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';
import { JobParams } from '../jobs/schemas.js';
import { queryTable, requireRow } from '../variants/job-table.js';
import { RowParams } from '../variants/schemas.js';
import { signatureOf } from './signature.js';
import {
  type SvReviews,
  SvReviewsSchema,
  type SvVerdictList,
  SvVerdictListSchema,
  svVerdictView,
} from './structural-schemas.js';

type RowContext = RouteContext<z.infer<typeof RowParams>>;

async function ownRow(context: RowContext): Promise<Parameters<typeof reviewStructural>[1]> {
  const job = await ownJob(context, context.params.id);
  return {
    job,
    row: await queryTable(context, job, (statement) => requireRow(statement, context.params.row_id)),
  };
}

async function reviewsReply({ services, params }: RowContext, caseId?: string | null): Promise<Reply> {
  const verdict = await new VerdictStore(services.database).ofRow(params.id, params.row_id, caseId ?? null);
  if (verdict === null) return ok({ revision: 0, verdict, history: [] } satisfies SvReviews);
  const history = (await new ReviewStore(services.database).history(verdict.id)).slice(0, verdict.revision);
  return ok({
    revision: verdict.revision,
    verdict: verdict.status === 'withdrawn' ? null : svVerdictView(verdict),
    history: history.map((review) => structuralReviewOf(verdict, review)),
  } satisfies SvReviews);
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
    body: structuralReviewSchema,
    audit: 'sv.review',
    signs: true,
    recover: async (context, earlierId) =>
      (await new ReviewStore(context.services.database).has(earlierId))
        ? ownRow(context).then(() => reviewsReply(context, context.body.case_id))
        : null,
  },
  async (context) => {
    await reviewStructural(context.services, await ownRow(context), context.body, signatureOf(context));
    return reviewsReply(context, context.body.case_id);
  },
);

const history = route(
  {
    ...ofRow,
    method: 'get',
    summary: 'The reviews of a structural variant',
    query: z.object({
      case_id: z.string().max(100).optional().describe('Those that were signed for this case.'),
    }),
    audit: 'variants.read',
  },
  async (context) => {
    requireStructural((await ownRow(context)).row);
    return reviewsReply(context, context.query.case_id);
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
    const signed = await new VerdictStore(context.services.database).ofJobs([job.id]);
    const standing = signed.filter(isStructural).filter(({ status }) => status !== 'withdrawn');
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
