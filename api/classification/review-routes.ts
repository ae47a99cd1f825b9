import { previewReview, reviewClassification } from '../../cases/reviews/review-classification.js';
import { criterionChangesSchema, reviewRequestSchema } from '../../cases/reviews/review-request.js';
import { conditionChoiceSchema } from '../../genomics/classification/request.js';
import { ReviewStore } from '../../storage/reviews/review-store.js';
import { ok, type Reply, type Route, route, type RouteContext } from '../http/route.js';
import { signatureOf } from '../reviews/signature.js';
import {
  ClassificationParams,
  type ClassificationPreview,
  ClassificationSchema,
  PreviewSchema,
} from './schemas.js';
import { classificationReply, ownClassification } from './view.js';

const one = { method: 'post', tag: 'Classification', params: ClassificationParams } as const;

async function reviewed(context: RouteContext<{ id: string }>): Promise<Reply> {
  return classificationReply(context.services, await ownClassification(context, context.params.id));
}

const review = route(
  {
    ...one,
    path: '/api/classifications/:id/review',
    summary: 'Approve a classification, change its criteria, or withdraw the verdict',
    description: 'Needs a reviewer key that names its holder. The class follows from the criteria.',
    body: reviewRequestSchema,
    replies: { 200: ClassificationSchema },
    audit: 'classification.review',
    signs: true,
    recover: async (context, earlierId) =>
      (await new ReviewStore(context.services.database).has(earlierId)) ? reviewed(context) : null,
  },
  async (context) => {
    const { id } = await ownClassification(context, context.params.id);
    await reviewClassification(context.services, id, context.body, signatureOf(context));
    return reviewed(context);
  },
);

const preview = route(
  {
    ...one,
    path: '/api/classifications/:id/preview',
    summary: 'The result that changed criteria or another condition would give',
    description: 'Nothing is stored. Any key of the account may ask, and reasons are optional.',
    body: conditionChoiceSchema.extend({ changes: criterionChangesSchema.default([]) }),
    replies: { 200: PreviewSchema },
    audit: 'classification.read',
  },
  async (context) => {
    const stored = await ownClassification(context, context.params.id);
    const result = await previewReview(context.services, stored.id, context.body);
    const ids = {
      classification_id: stored.id,
      job_id: stored.jobId,
      case_id: stored.caseId,
      batch_id: stored.batchId,
    };
    return ok({ ...ids, ...result } satisfies ClassificationPreview);
  },
);

export const reviewRoutes: Route[] = [review, preview];
