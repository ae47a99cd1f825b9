import { z } from 'zod';
import type { Warning } from '../../common/warning.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { CARRIER_ZYGOSITIES } from '../../genomics/rows/zygosity.js';
import type { Job } from '../../storage/jobs/job.js';
import {
  eventOf,
  readSameAlleles,
  smallAlleleOf,
  readSimilarEvents,
} from '../../storage/variant-tables/alleles.js';
import type { Statement } from '../../storage/variant-tables/statement.js';
import { type StoredRow, variantRow } from '../../storage/variant-tables/stored-row.js';
import { VerdictStore } from '../../storage/reviews/verdict-store.js';
import { ok, route } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';
import { decodeCursor, encodeCursor } from '../variants/cursor.js';
import { pageParameters } from '../variants/filter-query.js';
import { bundleOf, queryTable, requireRow } from '../variants/job-table.js';
import { RowParams } from '../variants/schemas.js';
import { firstJobId } from '../../storage/jobs/lineage.js';
import { type SeenBefore, SeenBeforeSchema, verdictView } from './schemas.js';
import { svVerdictView } from '../reviews/structural-schemas.js';

const LastJobSchema = z.object({ createdAt: z.coerce.date(), id: z.string() });

const NOT_COMPARABLE: Warning = {
  code: 'not_comparable',
  message:
    'This row is neither a small variant nor an annotated structural one, so no other job was searched.',
};

async function sameRows(
  statement: Statement,
  wanted: StoredRow,
  bundle: Bundle | null,
): Promise<StoredRow[]> {
  const allele = smallAlleleOf(wanted, bundle);
  const exact = allele ? await readSameAlleles(statement, allele, bundle) : [];
  const event = eventOf(wanted);
  const similar = event ? await readSimilarEvents(statement, event) : [];
  return [...new Map([...exact, ...similar].map((row) => [row.row_id, row])).values()];
}

/** A file without sample columns counts as one carrier. */
function carriersIn({ table }: Statement, job: Job, row: StoredRow): SeenBefore['carriers'] {
  const place = { job_id: job.id, sample_name: job.options.sample_name, row_id: row.row_id };
  if (table.samples.length === 0) return [{ ...place, sample: null, genotype: null }];
  return Object.entries(variantRow(row, table, [...table.samples.keys()]).genotypes)
    .filter(([, { zygosity }]) => CARRIER_ZYGOSITIES.includes(zygosity))
    .map(([sample, genotype]) => ({ ...place, sample, genotype }));
}

export const seenBeforeRoute = route(
  {
    method: 'get',
    path: '/jobs/:id/variants/:row_id/seen-before',
    tag: 'Variants',
    summary: "The account's other samples that carry this variant, and its verdicts",
    description:
      '`limit` counts jobs, the newest first. Jobs on the other assembly and reanalyses of this job are left out.',
    params: RowParams,
    query: z.strictObject(pageParameters),
    replies: { 200: SeenBeforeSchema },
    audit: 'variants.read',
  },
  async (context) => {
    const { services, caller, params } = context;
    const { limit, cursor } = context.query;
    const job = await ownJob(context, params.id);
    const { assembly } = job.options;
    const row = await queryTable(context, job, (statement) => requireRow(statement, params.row_id));
    const current = job.bundleId === null ? await services.bundles.current(assembly) : null;
    const bundle = current ? await services.bundles.open(current.id) : await bundleOf(services, job);
    const allele = smallAlleleOf(row, bundle);
    const event = eventOf(row);
    if (!allele && !event) {
      return ok({
        carriers: [],
        verdicts: [],
        sv_verdicts: [],
        jobs_searched: 0,
        next_cursor: null,
        warnings: [NOT_COMPARABLE],
      } satisfies SeenBefore);
    }

    const after = decodeCursor(params, cursor, LastJobSchema);
    const { jobs } = await services.jobs.list(caller.account.id, {
      limit: limit + 1,
      status: 'completed',
      after,
    });
    // Of a job and its reanalyses, the newest stands for all.
    const seen = new Set([firstJobId(job)]);
    const carriers: SeenBefore['carriers'] = [];
    for (const other of jobs.slice(0, limit)) {
      if (other.options.assembly !== assembly || seen.has(firstJobId(other))) continue;
      seen.add(firstJobId(other));
      await queryTable(context, other, async (statement) => {
        for (const same of await sameRows(statement, row, bundle))
          carriers.push(...carriersIn(statement, other, same));
      });
    }
    const verdicts = allele
      ? await new VerdictStore(services.database).ofAllele(caller.account.id, assembly, allele)
      : [];
    const svVerdicts = event
      ? await new VerdictStore(services.database).ofEvent(caller.account.id, assembly, event)
      : [];
    const last = jobs.length > limit ? jobs[limit - 1] : null;
    return ok({
      carriers,
      verdicts: verdicts.map(verdictView),
      sv_verdicts: svVerdicts
        .filter(({ job_id, row_id }) => job_id !== job.id || row_id !== row.row_id)
        .map(svVerdictView),
      jobs_searched: seen.size - 1,
      next_cursor: last && encodeCursor(params, { createdAt: last.createdAt, id: last.id }),
      warnings: [],
    } satisfies SeenBefore);
  },
);
