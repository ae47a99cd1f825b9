import { z } from 'zod';
import { readFacets } from '../../storage/variant-tables/facets.js';
import { readPage } from '../../storage/variant-tables/page.js';
import { variantRow } from '../../storage/variant-tables/stored-row.js';
import { readSummary } from '../../storage/variant-tables/summary.js';
import { ok, type Route, route } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';
import { JobParams } from '../jobs/schemas.js';
import { decodeCursor, encodeCursor } from './cursor.js';
import { detailRoute } from './detail-route.js';
import { exportRoute } from './export-route.js';
import { FilterQuery, genotypesParameter, pageParameters, sortParameter } from './filter-query.js';
import { queryTable } from './job-table.js';
import { resolveFilter, shownSamples } from './resolve-filter.js';
import {
  type Facets,
  FacetsSchema,
  type Summary,
  SummarySchema,
  type VariantPage,
  VariantPageSchema,
} from './schemas.js';

const BookmarkSchema = z.object({ key: z.union([z.string(), z.number()]).nullable(), rowId: z.int().min(0) });

const ofJob = { method: 'get', tag: 'Variants', params: JobParams } as const;

const page = route(
  {
    ...ofJob,
    path: '/jobs/:id/variants',
    summary: "Filter, sort and page a job's variants",
    description:
      'A row is one alternate allele. A list parameter takes values parted by commas, and any of them may hold.',
    query: FilterQuery.extend({ ...pageParameters, sort: sortParameter, genotypes: genotypesParameter }),
    replies: { 200: VariantPageSchema },
    audit: 'variants.read',
  },
  async (context) => {
    const { limit, cursor, sort, genotypes, ...parameters } = context.query;
    const job = await ownJob(context, context.params.id);
    const { filter, warnings } = await resolveFilter(context, job, parameters);
    const scope = [job.id, sort];
    const after = decodeCursor(scope, cursor, BookmarkSchema);
    return queryTable(context, job, async (statement) => {
      const samples = shownSamples(statement, filter, genotypes);
      const { rows, total, next } = await readPage(statement, { filter, sort, limit, after });
      const variants = rows.map((row) => variantRow(row, statement.table, samples));
      return ok({
        variants,
        total,
        next_cursor: next && encodeCursor(scope, next),
        warnings,
      } satisfies VariantPage);
    });
  },
);

const facets = route(
  {
    ...ofJob,
    path: '/jobs/:id/variants/facets',
    summary: 'How many of the matching variants have each gene, consequence, ClinVar class and so on',
    description:
      'Gives the 100 commonest values of each facet. A row counts for every gene and term of its transcripts.',
    query: FilterQuery,
    replies: { 200: FacetsSchema },
  },
  async (context) => {
    const job = await ownJob(context, context.params.id);
    const { filter, warnings } = await resolveFilter(context, job, context.query);
    const counted = await queryTable(context, job, (statement) => readFacets(statement, filter));
    return ok({ ...counted, warnings } satisfies Facets);
  },
);

const summary = route(
  {
    ...ofJob,
    path: '/jobs/:id/variants/summary',
    summary: 'Counts and histograms for quality control',
    query: FilterQuery,
    replies: { 200: SummarySchema },
  },
  async (context) => {
    const job = await ownJob(context, context.params.id);
    const { filter, warnings } = await resolveFilter(context, job, context.query);
    const counted = await queryTable(context, job, (statement) => readSummary(statement, filter));
    return ok({ ...counted, warnings } satisfies Summary);
  },
);

/** The detail comes last, since its `:row_id` would take the other names. */
export const variantRoutes: Route[] = [page, facets, summary, exportRoute, detailRoute];
