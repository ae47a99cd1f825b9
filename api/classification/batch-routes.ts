import { z } from 'zod';
import { termsFor } from '../../cases/reviews/classify-in-case.js';
import { requireDeletable } from '../../cases/reviews/deletion.js';
import { invalidField, Problem, problemDocument } from '../../common/problem.js';
import { DISCLAIMER } from '../../genomics/classification/combine.js';
import { classificationRequestSchema, variantDataSchema } from '../../genomics/classification/request.js';
import { eraseWorkflow } from '../../runtime/job-launcher.js';
import type { Services } from '../../runtime/services.js';
import { type Batch, BatchStore } from '../../storage/classification/batch-store.js';
import type { ProblemSchema } from '../http/problems.js';
import { ok, type Reply, type Route, route, type RouteContext } from '../http/route.js';
import { EarlierVerdicts } from './earlier-verdicts.js';
import { BatchSchema, type BatchView, ownerFields } from './schemas.js';
import { admit, awaitWorkflow, prefersAsync, tryToLaunch, withPreferenceApplied } from './submission.js';

const MAX_VARIANTS = 10_000;
const WAIT_FOR_BATCH_MS = 120_000;

const { shape } = classificationRequestSchema;

/** No defaults here, or they would hide what the batch says. */
const MemberSchema = classificationRequestSchema.omit({ model: true }).extend({
  classification_type: shape.classification_type.optional(),
  assembly: shape.assembly.unwrap().optional(),
  phenotype_terms: shape.phenotype_terms.unwrap().optional(),
  use_clinvar_assertion: shape.use_clinvar_assertion.unwrap().optional(),
});

const BatchBodySchema = classificationRequestSchema
  .pick({ classification_type: true, assembly: true, phenotype_terms: true, use_clinvar_assertion: true })
  .partial({ classification_type: true })
  .extend({
    variants: z
      .array(
        z.union([variantDataSchema, MemberSchema], {
          error: 'give a variant_data, or a request that holds one and names no model',
        }),
      )
      .min(1)
      .max(MAX_VARIANTS)
      .describe("Each a bare `variant_data`, or a request whose fields win over the batch's."),
    ...ownerFields,
  });

export type BatchBody = z.input<typeof BatchBodySchema>;

async function ownBatch({ services, caller }: RouteContext, id: string): Promise<Batch> {
  const batch = await new BatchStore(services.database).find(id);
  if (batch?.accountId === caller.account.id) return batch;
  throw new Problem('not_found', 'This account has no batch with that id.');
}

async function resultsOf(services: Services, batch: Batch): Promise<BatchView['results']> {
  const earlierVerdicts = new EarlierVerdicts(services, batch.accountId, true);
  const results: BatchView['results'] = [];
  for (const { id, index, headline, error, reviewStatus } of await new BatchStore(services.database).members(
    batch.id,
  )) {
    if (headline === null) {
      results.push({ index, error: problemDocument(error!) as z.infer<typeof ProblemSchema> });
      continue;
    }
    const { verdicts, warnings } = await earlierVerdicts.of(id, headline);
    headline.warnings.push(...warnings);
    results.push({
      index,
      classification_id: id,
      ...headline,
      review: { status: reviewStatus },
      earlier_verdicts: verdicts,
    });
  }
  return results;
}

async function batchReply(
  services: Services,
  batch: Batch,
  isCompleted = batch.done === batch.total,
): Promise<Reply> {
  const { id, jobId, caseId, total, done, createdAt } = batch;
  const body: BatchView = {
    batch_id: id,
    job_id: jobId,
    case_id: caseId,
    status: isCompleted ? 'completed' : done > 0 ? 'running' : 'queued',
    total,
    done,
    results: isCompleted ? await resultsOf(services, batch) : [],
    created_at: createdAt.toISOString(),
    disclaimer: DISCLAIMER,
  };
  return isCompleted
    ? ok(body)
    : { status: 202, headers: { Location: `/api/classification-batches/${id}` }, body };
}

async function answer(context: RouteContext, id: string): Promise<Reply> {
  const { services, response } = context;
  const isLaunched = await tryToLaunch(context, 'classificationBatch', id);
  if (prefersAsync(context))
    return withPreferenceApplied(await batchReply(services, await ownBatch(context, id), false));
  const until = { limitMs: WAIT_FOR_BATCH_MS, stop: response.app.locals.draining };
  if (isLaunched) await awaitWorkflow(context, id, (workflow) => workflow.result(), until);
  return batchReply(services, await ownBatch(context, id));
}

const replies = { 200: BatchSchema, 202: BatchSchema };

const submit = route(
  {
    method: 'post',
    path: '/api/analyze/classify-variants',
    tag: 'Classification',
    summary: 'Classify up to 10,000 variants by the rules alone',
    description: 'The answer is a 202 with `Prefer: respond-async`, or if the batch takes over two minutes.',
    body: BatchBodySchema,
    replies,
    audit: 'classification_batch.create',
    recover: async (context, earlierId) =>
      (await new BatchStore(context.services.database).find(earlierId)) && answer(context, earlierId),
  },
  async (context) => {
    const { variants, job_id, case_id, ...shared } = context.body;
    const members = variants.map((variant): z.output<typeof MemberSchema> =>
      'variant_data' in variant ? variant : { variant_data: variant },
    );
    if (!shared.classification_type && members.some((member) => !member.classification_type))
      throw invalidField('classification_type', 'is required, for the batch or in each of its variants');
    const { owned, ofCase } = await admit(
      context,
      { job_id, case_id },
      new Set(members.map(({ assembly }) => assembly ?? shared.assembly)),
    );
    if (ofCase)
      for (const member of members) member.phenotype_terms = termsFor(ofCase, { ...shared, ...member });
    await new BatchStore(context.services.database).create(owned, { shared, members });
    return answer(context, owned.id);
  },
);

const one = {
  path: '/api/classification-batches/:id',
  tag: 'Classification',
  params: z.object({ id: z.string().max(100).describe('The `batch_id`.') }),
};

const read = route(
  {
    ...one,
    method: 'get',
    summary: "A batch's progress, and then its results",
    replies,
    audit: 'classification_batch.read',
  },
  async (context) => batchReply(context.services, await ownBatch(context, context.params.id)),
);

const remove = route(
  {
    ...one,
    method: 'delete',
    summary: 'Stop a batch and remove its classifications',
    replies: { 204: null },
    audit: 'classification_batch.delete',
  },
  async (context) => {
    const { services } = context;
    const { id, accountId } = await ownBatch(context, context.params.id);
    const reviewedIds = await requireDeletable(services, context.caller, 'batch', id);
    for (const mentioned of [id, ...reviewedIds])
      await services.idempotency.forgetMentionsOf(accountId, mentioned);
    await new BatchStore(services.database).remove(id);
    // The reconciler does it again shortly, for an outage now.
    await eraseWorkflow(services, id).catch(() => {});
    return { status: 204 };
  },
);

export const batchRoutes: Route[] = [submit, read, remove];
