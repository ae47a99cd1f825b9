import { z } from 'zod';
import { searchVariants, seenBefore } from '../../cases/allele-index/search.js';
import { aligningBundle } from '../../cases/allele-index/upkeep.js';
import { ASSEMBLIES } from '../../common/assembly.js';
import {
  choiceParameter,
  decimalParameter,
  flagParameter,
  listParameter,
  nameParameter,
} from '../../common/parameters.js';
import type { Warning } from '../../common/warning.js';
import { IMPACTS } from '../../genomics/consequence/terms.js';
import { hasKeys } from '../../storage/allele-index/keys.js';
import { VerdictStore } from '../../storage/reviews/verdict-store.js';
import { eventOf, smallAlleleOf } from '../../storage/variant-tables/alleles.js';
import { regionParameter } from '../../storage/variant-tables/filters/region.js';
import { ok, type Route, route } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';
import { svVerdictView } from '../reviews/structural-schemas.js';
import { decodeCursor, encodeCursor } from '../variants/cursor.js';
import { pageParameters } from '../variants/filter-query.js';
import { queryTable, requireRow } from '../variants/job-table.js';
import { RowParams } from '../variants/schemas.js';
import { type SeenBefore, SeenBeforeSchema, verdictView } from '../workbench/schemas.js';
import { observationView, type SearchResult, SearchResultSchema } from './schemas.js';

const count = z.int().min(0);
const OrderSchema = z.object({ place: count, allele: z.string(), stop: count, slot: count, rowId: count });

const NOT_COMPARABLE: Warning = {
  code: 'not_comparable',
  message: 'This row names neither an allele nor a structural variant, so no other job was searched.',
};

export const SearchQuery = z.strictObject({
  variant: z.string().min(1).max(1000).optional().describe('`17-43045615-G-A`, an HGVS name or an rsID.'),
  gene: nameParameter.optional().describe('A symbol, a former symbol or a gene id.'),
  region: regionParameter.optional().describe('`17:43,044,295-43,125,483`. Whatever overlaps it is found.'),
  assembly: choiceParameter(ASSEMBLIES).default('GRCh38'),
  max_af: decimalParameter(0, 1).optional().describe("gnomAD's frequency. An unknown one passes."),
  impact: listParameter(choiceParameter(IMPACTS)).describe('On the transcript that the row shows.'),
  structural: flagParameter.describe('True for only structural variants, and false for none.'),
  ...pageParameters,
});

const search = route(
  {
    method: 'get',
    path: '/api/variants/search',
    tag: 'Variants',
    summary: "The account's samples that carry a variant, or any variant in a gene or region",
    description:
      'Give one of `variant`, `gene` and `region`. Of a job and its reanalyses, only the newest is listed.',
    query: SearchQuery,
    replies: { 200: SearchResultSchema },
    audit: 'variants.search',
  },
  async ({ services, caller, signal, query: { cursor, limit, assembly, ...wanted } }) => {
    const scope = [assembly, wanted];
    const request = { ...wanted, limit, after: decodeCursor(scope, cursor, OrderSchema) };
    const found = await searchVariants(services, { accountId: caller.account.id, assembly, signal }, request);
    return ok({
      observations: found.observations.map(observationView),
      next_cursor: found.next && encodeCursor(scope, found.next),
      jobs_searched: found.jobsSearched,
      warnings: found.warnings,
    } satisfies SearchResult);
  },
);

const seen = route(
  {
    method: 'get',
    path: '/jobs/:id/variants/:row_id/seen-before',
    tag: 'Variants',
    summary: "The account's other samples that carry this variant, and its verdicts",
    description: 'The newest first. Jobs on the other assembly and reanalyses of this job are left out.',
    params: RowParams,
    query: z.strictObject(pageParameters),
    replies: { 200: SeenBeforeSchema },
    audit: 'variants.read',
  },
  async (context) => {
    const { services, caller, params, query, signal } = context;
    const job = await ownJob(context, params.id);
    const { assembly } = job.options;
    const row = await queryTable(context, job, (statement) => requireRow(statement, params.row_id));
    const after = decodeCursor(params, query.cursor, OrderSchema);
    const found = hasKeys(row)
      ? await seenBefore(services, job, row, { limit: query.limit, after }, signal)
      : { observations: [], next: null, jobsSearched: 0, warnings: [NOT_COMPARABLE] };
    const [allele, event] = [smallAlleleOf(row, await aligningBundle(services, [job])), eventOf(row)];
    const store = new VerdictStore(services.database);
    const verdicts = allele ? await store.ofAllele(caller.account.id, assembly, allele) : [];
    const svVerdicts = event ? await store.ofEvent(caller.account.id, assembly, event) : [];
    return ok({
      carriers: found.observations
        .map(observationView)
        .map(({ job_id, case_id, job_name, sample, ...seen }) => ({
          ...{ job_id, case_id, sample_name: job_name, row_id: seen.variant.row_id, sample },
          genotype: sample === null ? null : seen.genotype,
        })),
      verdicts: verdicts.map(verdictView),
      sv_verdicts: svVerdicts
        .filter(({ job_id, row_id }) => job_id !== job.id || row_id !== row.row_id)
        .map(svVerdictView),
      jobs_searched: after ? 0 : found.jobsSearched,
      next_cursor: found.next && encodeCursor(params, found.next),
      warnings: found.warnings,
    } satisfies SeenBefore);
  },
);

export const alleleIndexRoutes: Route[] = [search, seen];
