import { z } from 'zod';
import { approveMarkers, biomarkerTables, replaceBiomarkers } from '../../cases/tumour/knowledge.js';
import { biomarkerSchema } from '../../genomics/classification/amp/biomarkers.js';
import { searchTumourTypes } from '../../genomics/classification/amp/tumour-search.js';
import { tumourMatcherOf } from '../../genomics/classification/amp/tumour-type.js';
import { TumourTypeSchema } from '../classification/result-schema.js';
import { ok, route } from '../http/route.js';
import { textInteger } from '../http/validation.js';

const TumourTypesSchema = z.object({
  tumour_types: z.array(
    z.object({ name: z.string(), oncotree_code: z.string().nullable(), tissue: z.string().nullable() }),
  ),
  match: TumourTypeSchema.nullable().describe('What `q` itself would be taken for.'),
});

const Biomarkers = z.array(biomarkerSchema.meta({ id: 'Biomarker' }));

const BiomarkerTablesSchema = z.object({
  biomarkers: Biomarkers.describe("The laboratory's own."),
  biomarkers_by: z.string().nullable(),
  diagnostic_markers: z
    .object({
      version: z.string(),
      approved_by: z.string().nullable(),
      approved_at: z.string().nullable(),
      markers: Biomarkers,
    })
    .describe('The model-labelled table that comes with Varloom.'),
});

export type TumourTypes = z.infer<typeof TumourTypesSchema>;
export type BiomarkerTables = z.infer<typeof BiomarkerTablesSchema>;

const ofTables = { tag: 'Knowledge', replies: { 200: BiomarkerTablesSchema } };

export const tumourKnowledgeRoutes = [
  route(
    {
      method: 'get',
      path: '/api/tumour-types',
      tag: 'Knowledge',
      summary: 'Find tumour types by the start of their words, or by code',
      query: z.strictObject({
        q: z.string().trim().max(500).default(''),
        limit: textInteger(1, 100).default(10),
      }),
      replies: { 200: TumourTypesSchema },
    },
    async ({ services, query: { q, limit } }) => {
      const bundle = q === '' ? null : await services.bundles.openAnyCurrent();
      return ok({
        tumour_types: bundle ? searchTumourTypes(bundle, q).slice(0, limit) : [],
        match: bundle && tumourMatcherOf(bundle).match([q], []).tumourType.entered,
      } satisfies TumourTypes);
    },
  ),
  route(
    {
      ...ofTables,
      method: 'get',
      path: '/api/biomarkers',
      summary: "Read the laboratory's biomarkers and the diagnostic markers",
    },
    async ({ services, caller }) => ok(await biomarkerTables(services, caller.account.id)),
  ),
  route(
    {
      ...ofTables,
      method: 'put',
      path: '/api/biomarkers',
      summary: "Replace the laboratory's table of biomarkers",
      description: 'Needs a reviewer. It applies to classifications made from now on.',
      body: z.strictObject({
        table: z
          .string()
          .describe(
            'The text of a CSV or TSV with the columns of a `Biomarker`. A header alone empties the table.',
          ),
      }),
      audit: 'biomarkers.replace',
    },
    async ({ services, caller, body }) => {
      await replaceBiomarkers(services, caller, body.table);
      return ok(await biomarkerTables(services, caller.account.id));
    },
  ),
  route(
    {
      ...ofTables,
      method: 'put',
      path: '/api/biomarkers/approval',
      summary: 'Approve the diagnostic markers',
      description: 'Needs a reviewer. Findings that rest on them then carry no notice.',
      body: z.strictObject({
        version: z
          .string()
          .max(100)
          .nullable()
          .describe('The version that was read. Null withdraws the approval.'),
      }),
      audit: 'biomarkers.approve',
    },
    async ({ services, caller, body }) => {
      await approveMarkers(services, caller, body.version);
      return ok(await biomarkerTables(services, caller.account.id));
    },
  ),
];
