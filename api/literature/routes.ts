import { z } from 'zod';
import {
  byPubmedId,
  decideObservation,
  literatureOf,
  maySearch,
  MOST_PAPERS,
  queuePapers,
  removePaper,
  requireOneVariant,
} from '../../cases/literature/papers.js';
import { DOCUMENT_LIMITS } from '../../genomics/literature/document-text.js';
import { launchLiterature } from '../../runtime/literature-launcher.js';
import { DECISIONS, type NewPaper, type Paper } from '../../storage/literature/paper-store.js';
import { ClassificationParams } from '../classification/schemas.js';
import { ownClassification } from '../classification/view.js';
import { uploadedFile } from '../http/multipart.js';
import { ok, type Reply, type Route, route, type RouteContext } from '../http/route.js';
import { LiteratureSchema, type LiteratureView, type PaperView } from './schemas.js';

type Context = RouteContext<{ id: string }>;

const pubmedId = z.coerce
  .string()
  .regex(/^\s*(PMID:? ?)?[1-9]\d{0,8}\s*$/i, 'expected a PubMed id, such as 25741868')
  .transform((text) => text.replace(/\D/g, ''));

function paperView({ id, reading, decisions, ...paper }: Paper): PaperView {
  return {
    ...{ paper_id: id, ...paper, passages: [], dropped: [], model: null, warnings: [], ...reading },
    observations: (reading?.observations ?? []).map(({ id: observation_id, ...observation }) => ({
      ...{ observation_id, ...observation },
      decision: decisions[observation_id]?.decision ?? null,
      decided_by: decisions[observation_id]?.reviewer ?? null,
    })),
  };
}

const owned = async (context: Context) =>
  requireOneVariant(await ownClassification(context, context.params.id));

async function view(context: Context): Promise<LiteratureView> {
  const { papers, ...literature } = await literatureOf(context.services, await owned(context));
  const finished = papers.filter(({ status }) => status === 'read' || status === 'failed').length;
  const steps = papers.length + Number(literature.search?.status === 'queued');
  return {
    status: finished < steps ? 'reading' : 'done',
    progress: steps === 0 ? 1 : finished / steps,
    may_search: maySearch(),
    papers: papers.map(paperView),
    ...literature,
  };
}

async function queued(context: Context, papers: NewPaper[], search?: boolean): Promise<Reply> {
  const { id } = await owned(context);
  await queuePapers(context.services, id, papers, search);
  // Where Temporal is down, the reconciler starts it later.
  await launchLiterature(context.services, id).catch(() => {});
  return { status: 202, body: await view(context) };
}

const path = '/api/classifications/:id/papers';
const all = { path, tag: 'Literature', params: ClassificationParams };
const adding = {
  ...all,
  method: 'post',
  replies: { 202: LiteratureSchema },
  audit: 'classification.add_papers',
} as const;
const PaperParams = ClassificationParams.extend({ paper_id: z.string().max(100) });

export const literatureRoutes: Route[] = [
  route(
    {
      ...all,
      method: 'get',
      summary: "A classification's papers, with their passages, observations and criteria",
      replies: { 200: LiteratureSchema },
      audit: 'classification.read',
    },
    async (context) => ok(await view(context)),
  ),
  route(
    {
      ...adding,
      summary: 'Read papers by their PubMed ids, or search for them',
      body: z
        .strictObject({
          pubmed_ids: z.array(pubmedId).max(MOST_PAPERS).default([]),
          search: z
            .boolean()
            .default(false)
            .describe("Search Europe PMC by the variant's names. The operator must have allowed it."),
        })
        .refine(({ pubmed_ids, search }) => search || pubmed_ids.length > 0, {
          path: ['pubmed_ids'],
          error: 'is needed unless search is true',
        }),
    },
    (context) =>
      queued(
        context,
        context.body.pubmed_ids.map((pmid) => byPubmedId(pmid, 'pubmed_id')),
        context.body.search,
      ),
  ),
  route(
    {
      ...adding,
      path: `${path}/upload`,
      summary: 'Read a PDF or a text',
      uploads: {
        fields: { file: 'A PDF with text in it, or plain text.' },
        maxFiles: 1,
        maxFileBytes: DOCUMENT_LIMITS.bytes,
      },
      body: z.strictObject({
        pubmed_id: pubmedId.optional().describe("The file then takes the place of that paper's abstract."),
      }),
    },
    async (context) => {
      const { fileName, sha256, content } = await uploadedFile(context);
      const { pubmed_id } = context.body;
      const named = pubmed_id ? byPubmedId(pubmed_id, 'attached') : { identity: sha256, pmid: null };
      return queued(context, [{ ...named, source: 'attached', title: fileName.slice(0, 255), content }]);
    },
  ),
  route(
    {
      ...all,
      method: 'delete',
      path: `${path}/:paper_id`,
      summary: 'Remove a paper',
      params: PaperParams,
      replies: { 204: null },
      audit: 'classification.remove_paper',
    },
    async (context) => {
      await removePaper(context.services, context.caller, (await owned(context)).id, context.params.paper_id);
      return { status: 204 };
    },
  ),
  route(
    {
      ...all,
      method: 'put',
      path: `${path}/:paper_id/observations/:observation_id`,
      summary: 'Accept or strike an observation',
      description: 'Needs a reviewer key.',
      params: PaperParams.extend({ observation_id: z.string().max(100) }),
      body: z.strictObject({ decision: z.enum(DECISIONS) }),
      replies: { 200: LiteratureSchema },
      audit: 'classification.judge_observation',
    },
    async (context) => {
      await owned(context);
      await decideObservation(context.services, context.caller, context.params, context.body.decision);
      return ok(await view(context));
    },
  ),
];
