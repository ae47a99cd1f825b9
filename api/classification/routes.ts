import { z } from 'zod';
import { requireDeletable } from '../../cases/reviews/deletion.js';
import { supersessionsAround } from '../../cases/reviews/verdicts.js';
import { readModelSettings } from '../../genomics/classification/model/settings.js';
import { eraseWorkflow } from '../../runtime/job-launcher.js';
import { REVIEW_STATUSES } from '../../storage/classification/classification.js';
import { ClassificationStore } from '../../storage/classification/classification-store.js';
import { ok, type Route, route } from '../http/route.js';
import { decodeCursor, encodeCursor } from '../variants/cursor.js';
import { pageParameters } from '../variants/filter-query.js';
import { batchRoutes } from './batch-routes.js';
import { classifyRoute } from './classify-route.js';
import { reviewRoutes } from './review-routes.js';
import {
  AcceptedClassificationSchema,
  type ClassificationPage,
  ClassificationPageSchema,
  ClassificationParams,
  ClassificationSchema,
  type ModelList,
  ModelListSchema,
} from './schemas.js';
import { classificationReply, ownClassification } from './view.js';

const tag = 'Classification';
const LastListedSchema = z.object({ createdAt: z.coerce.date(), id: z.uuid() });

const list = route(
  {
    method: 'get',
    path: '/api/classifications',
    tag,
    summary: "The account's classifications, newest first",
    query: z.strictObject({
      ...pageParameters,
      job_id: z.string().max(100).optional(),
      case_id: z.string().max(100).optional().describe("With those of the case's jobs."),
      batch_id: z.string().max(100).optional(),
      review_status: z.enum(REVIEW_STATUSES).optional(),
    }),
    replies: { 200: ClassificationPageSchema },
    audit: 'classification.list',
  },
  async ({ services, caller, query: { limit, cursor, ...filter } }) => {
    const { listed, total } = await new ClassificationStore(services.database).list(caller.account.id, {
      jobId: filter.job_id,
      caseId: filter.case_id,
      batchId: filter.batch_id,
      reviewStatus: filter.review_status,
      limit: limit + 1,
      after: decodeCursor(filter, cursor, LastListedSchema),
    });
    const last = listed.length > limit ? listed[limit - 1] : null;
    const signed = listed.filter(({ reviewStatus }) => reviewStatus !== 'pending');
    const owners = signed.map(({ jobId, caseId }) => ({ job_id: jobId, case_id: caseId }));
    const replaced = await supersessionsAround(services, caller.account.id, owners);
    return ok({
      classifications: listed
        .slice(0, limit)
        .map(({ id, headline, reviewStatus, jobId, caseId, batchId, createdAt }) => ({
          classification_id: id,
          ...headline,
          review: { status: reviewStatus, superseded_by: replaced.get(id)?.id ?? null },
          job_id: jobId,
          case_id: caseId,
          batch_id: batchId,
          created_at: createdAt.toISOString(),
        })),
      total,
      next_cursor: last && encodeCursor(filter, { createdAt: last.createdAt, id: last.id }),
    } satisfies ClassificationPage);
  },
);

const one = { path: '/api/classifications/:id', tag, params: ClassificationParams };

const read = route(
  {
    ...one,
    method: 'get',
    summary: 'A stored classification, with its reviews',
    description: 'A 202 while it is being made, and the problem if its variant could not be resolved.',
    replies: { 200: ClassificationSchema, 202: AcceptedClassificationSchema },
    audit: 'classification.read',
  },
  async (context) =>
    classificationReply(context.services, await ownClassification(context, context.params.id)),
);

const remove = route(
  {
    ...one,
    method: 'delete',
    summary: 'Remove a classification, its text and its reviews',
    description:
      'Once reviewed it needs a reviewer key, and while an issued report rests on it, it is a 409.',
    replies: { 204: null },
    audit: 'classification.delete',
  },
  async (context) => {
    const { services } = context;
    const { id, accountId } = await ownClassification(context, context.params.id);
    await requireDeletable(services, context.caller, 'classification', id);
    await services.idempotency.forgetMentionsOf(accountId, id);
    await new ClassificationStore(services.database).remove(id);
    // The reconciler does it again shortly, for an outage now.
    await eraseWorkflow(services, id).catch(() => {});
    return { status: 204 };
  },
);

const models = route(
  {
    method: 'get',
    path: '/api/models',
    tag,
    summary: 'The models that a classification may name',
    replies: { 200: ModelListSchema },
  },
  async () => {
    const offered = readModelSettings().VARLOOM_MODELS;
    return ok({ models: offered, default: offered.at(0) ?? null } satisfies ModelList);
  },
);

export const classificationRoutes: Route[] = [
  classifyRoute,
  ...batchRoutes,
  list,
  read,
  remove,
  ...reviewRoutes,
  models,
];
