import { termsFor } from '../../cases/reviews/classify-in-case.js';
import { Problem } from '../../common/problem.js';
import { modelTaskFor, readModelSettings } from '../../genomics/classification/model/settings.js';
import { type Classification, isCompleted } from '../../storage/classification/classification.js';
import { ClassificationStore } from '../../storage/classification/classification-store.js';
import { classifiedUpdate } from '../../workflows/classification/updates.js';
import { type Reply, route, type RouteContext } from '../http/route.js';
import { AcceptedClassificationSchema, ClassificationSchema, ClassifyBodySchema } from './schemas.js';
import { admit, awaitWorkflow, prefersAsync, tryToLaunch, withPreferenceApplied } from './submission.js';
import { acceptedReply, classificationReply } from './view.js';

/** Long enough for a worker to be restarted. */
const WAIT_FOR_WORKER_MS = 30_000;

async function answer(
  context: RouteContext,
  { id, jobId, modelTask }: Pick<Classification, 'id' | 'jobId' | 'modelTask'>,
): Promise<Reply> {
  const { services } = context;
  const store = new ClassificationStore(services.database);
  const isLaunched = await tryToLaunch(context, 'classification', id);
  if (prefersAsync(context)) return withPreferenceApplied(acceptedReply({ id, jobId, status: 'queued' }));

  if (isLaunched) {
    const limitMs = WAIT_FOR_WORKER_MS + (modelTask?.budgetMs ?? 0);
    await awaitWorkflow(
      context,
      id,
      (workflow) => workflow.executeUpdate(classifiedUpdate, { updateId: id }),
      { limitMs },
    );
  }
  let stored = await store.find(id);
  // An error leaves nothing behind, so that the request can simply be sent again.
  if (stored && !isCompleted(stored) && !(await store.takeBack(id))) stored = await store.find(id);
  if (stored === null)
    throw new Problem('not_found', 'The classification, or its job or case, was deleted meanwhile.');
  if (stored.error || isCompleted(stored)) return classificationReply(services, stored);
  const cause = isLaunched ? 'No worker finished the classification in time' : 'Temporal is not answering';
  throw new Problem(
    'unavailable',
    `${cause}. Try again shortly, or send "Prefer: respond-async" to queue it.`,
  );
}

export const classifyRoute = route(
  {
    method: 'post',
    path: '/api/analyze/classify-variant',
    tag: 'Classification',
    summary: 'Classify one variant by the ACMG or AMP guideline',
    description: 'With `Prefer: respond-async` the answer is a 202 with the id, at once.',
    body: ClassifyBodySchema,
    replies: { 200: ClassificationSchema, 202: AcceptedClassificationSchema },
    audit: 'classification.create',
    async recover(context, earlierId) {
      const earlier = await new ClassificationStore(context.services.database).find(earlierId);
      return earlier && answer(context, earlier);
    },
  },
  async (context) => {
    const { job_id, case_id, ...asked } = context.body;
    const modelTask = modelTaskFor(readModelSettings(), asked.model);
    const { owned, ofCase } = await admit(context, { job_id, case_id }, [asked.assembly]);
    const fresh = { ...owned, request: { ...asked, phenotype_terms: termsFor(ofCase, asked) }, modelTask };
    await new ClassificationStore(context.services.database).create(fresh);
    return answer(context, fresh);
  },
);
