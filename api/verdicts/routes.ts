import { z } from 'zod';
import { requireReviewer } from '../../cases/roles.js';
import { clinvarSubmission } from '../../cases/verdicts/clinvar-submission.js';
import { ASSEMBLIES } from '../../common/assembly.js';
import { choiceParameter, flagParameter } from '../../common/parameters.js';
import { Problem } from '../../common/problem.js';
import { CLASSIFICATION_TYPES } from '../../genomics/classification/codes.js';
import { KnowledgeStore } from '../../storage/reviews/knowledge-store.js';
import { uploadedFile } from '../http/multipart.js';
import { onWorker } from '../http/on-worker.js';
import { ok, type Route, route } from '../http/route.js';
import { decodeCursor, encodeCursor } from '../variants/cursor.js';
import { pageParameters } from '../variants/filter-query.js';
import { text } from '../variants/row-schema.js';
import { warnings } from '../variants/schemas.js';

const LARGEST_TABLE_BYTES = 20 * 2 ** 20;

const verdictFields = z.object({
  contig: z.string(),
  pos: z.int(),
  ref: z.string(),
  alt: z.string(),
  name: z.string(),
  classification_type: z.enum(CLASSIFICATION_TYPES),
  classification: z.string(),
  condition: text,
  comment: text,
});

export const KnownVerdictsSchema = z.object({
  verdicts: z.array(
    verdictFields.extend({
      id: z.string().describe('For a signed one, its `classification_id`.'),
      imported: z.boolean(),
      assembly: z.enum(ASSEMBLIES),
      reviewed_at: text,
      reviewer: text.describe('Who signed it, or who imported it.'),
      case_id: text,
      conflicting: z.boolean().describe('Another verdict on the variant is on another side of uncertain.'),
    }),
  ),
  next_cursor: text,
});

export const ImportSchema = z.object({
  preview: z.boolean(),
  readable: z.int().describe('The rows that were understood.'),
  imported: z.int().describe('Those of them that were new.'),
  verdicts: z
    .array(verdictFields.extend({ line: z.int(), date: text }))
    .describe('What the first 1,000 were taken for.'),
  refused: z.array(z.object({ line: z.int(), code: z.string(), reason: z.string() })),
  warnings,
});

export type KnownVerdicts = z.infer<typeof KnownVerdictsSchema>;
export type ImportView = z.infer<typeof ImportSchema>;

const tag = 'Verdicts';

export const verdictRoutes: Route[] = [
  route(
    {
      method: 'get',
      path: '/api/verdicts',
      tag,
      summary: "The account's signed and imported verdicts on small variants",
      query: z.strictObject({
        q: z.string().max(200).optional().describe('Part of a gene, a name, a condition or a class.'),
        conflicting: flagParameter.describe('True for only the variants whose verdicts disagree.'),
        ...pageParameters,
      }),
      replies: { 200: KnownVerdictsSchema },
      audit: 'verdicts.list',
    },
    async ({ services, caller, query: { cursor, limit, ...wanted } }) => {
      const offset = decodeCursor(wanted, cursor, z.int().min(0)) ?? 0;
      const found = await new KnowledgeStore(services.database, caller.account.id).list({
        ...wanted,
        limit: limit + 1,
        offset,
      });
      return ok({
        verdicts: found
          .slice(0, limit)
          .map((verdict) => ({ ...verdict, reviewed_at: verdict.reviewed_at?.toISOString() ?? null })),
        next_cursor: found.length > limit ? encodeCursor(wanted, offset + limit) : null,
      } satisfies KnownVerdicts);
    },
  ),
  route(
    {
      method: 'post',
      path: '/api/verdicts/import',
      tag,
      summary: "Take the laboratory's earlier classes from a table",
      uploads: {
        fields: { file: 'A table with variants and classes, and perhaps conditions, dates and comments.' },
        maxFiles: 1,
        maxFileBytes: LARGEST_TABLE_BYTES,
      },
      body: z.strictObject({
        assembly: choiceParameter(ASSEMBLIES).default('GRCh38'),
        preview: flagParameter.describe('True reads the table and keeps nothing.'),
      }),
      replies: { 200: ImportSchema },
      audit: 'verdicts.import',
    },
    async (context) => {
      const { caller, body } = context;
      const { fileName, content } = await uploadedFile(context);
      const request = {
        accountId: caller.account.id,
        holder: caller.holder,
        fileName,
        content,
        assembly: body.assembly,
        preview: body.preview ?? false,
      };
      return ok((await onWorker(context, 'importVerdicts', request)) satisfies ImportView);
    },
  ),
  route(
    {
      method: 'get',
      path: '/api/verdicts/export',
      tag,
      summary: "Signed germline verdicts, as a submission for ClinVar's API",
      query: z.strictObject({
        format: z.literal('clinvar').default('clinvar'),
        since: z.iso.date().optional().describe('Only those signed on or after this day.'),
      }),
      replies: { 200: z.looseObject({}) },
      audit: 'verdicts.export',
    },
    async ({ services, caller, query }) =>
      ok(await clinvarSubmission(services, caller.account.id, query.since)),
  ),
  route(
    {
      method: 'delete',
      path: '/api/verdicts/:id',
      tag,
      summary: 'Remove an imported verdict',
      description: 'Needs a reviewer key.',
      params: z.object({ id: z.string().max(100) }),
      replies: { 204: null },
      audit: 'verdicts.remove',
    },
    async ({ services, caller, params }) => {
      requireReviewer(caller, 'Removing an imported verdict');
      if (await new KnowledgeStore(services.database, caller.account.id).removeImported(params.id))
        return { status: 204 };
      throw new Problem('not_found', 'This account has no imported verdict with that id.');
    },
  ),
];
