import { z } from 'zod';
import { standing, variantKey, verdictsBehindJob } from '../../cases/reviews/verdicts.js';
import { sideOf } from '../../cases/verdicts/on-rows.js';
import { invalidField, Problem } from '../../common/problem.js';
import type { ClinvarClass } from '../../genomics/reference/layers/clinvar/record.js';
import { submitReanalysis } from '../../runtime/job-submission.js';
import type { Job, JobOptions } from '../../storage/jobs/job.js';
import {
  alleleKey,
  alleleOf,
  eventKey,
  eventOf,
  findAlleles,
  readSimilarEvents,
} from '../../storage/variant-tables/alleles.js';
import { CHANGE_KINDS, readChanges } from '../../storage/variant-tables/changes.js';
import { readRows } from '../../storage/variant-tables/page.js';
import { rowsThatFit } from '../../storage/variant-tables/shown-calls.js';
import type { Statement } from '../../storage/variant-tables/statement.js';
import { variantRow } from '../../storage/variant-tables/stored-row.js';
import {
  isClassified,
  isStructural,
  type StructuralVerdict,
  type Verdict,
} from '../../storage/reviews/verdict.js';
import { VerdictStore } from '../../storage/reviews/verdict-store.js';
import { onWorker } from '../http/on-worker.js';
import { ok, type Route, route } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';
import { AcceptedJobSchema, JobParams } from '../jobs/schemas.js';
import { accepted, checkSubmission, recoverSubmission, webhookUrlField } from '../jobs/submit.js';
import { decodeCursor, encodeCursor } from '../variants/cursor.js';
import { listParameter, pageParameters } from '../variants/filter-query.js';
import { queryTable, requireResults, resultPath } from '../variants/job-table.js';
import { lineageOf } from '../../storage/jobs/lineage.js';
import { type Changes, ChangesSchema, verdictView } from './schemas.js';
import { svVerdictView } from '../reviews/structural-schemas.js';

const asBefore = z.boolean().optional().describe('Default: as in the earlier job.');

export const ReanalysisRequest = z.strictObject({
  snv_annotation: asBefore.describe(
    'Default: as in the earlier job, or true if that asked for no annotation.',
  ),
  enable_pathogenicity_scoring: asBefore,
  sv_annotation: asBefore,
  webhook_url: webhookUrlField,
});

function optionsOf(
  { options }: Job,
  { webhook_url, ...asked }: z.output<typeof ReanalysisRequest>,
): JobOptions {
  const merged = { ...options, snv_annotation: options.snv_annotation || !options.sv_annotation, ...asked };
  if (merged.snv_annotation || merged.sv_annotation) return merged;
  throw invalidField('snv_annotation', 'a reanalysis needs snv_annotation or sv_annotation');
}

const reanalyze = route(
  {
    method: 'post',
    path: '/jobs/:id/reanalyze',
    tag: 'Cases',
    summary: "Annotate a job's file again with the current bundle, as a new job",
    description: 'The earlier job stays as it is. The new one gets its samples and case details.',
    params: JobParams,
    body: ReanalysisRequest,
    replies: { 202: AcceptedJobSchema },
    audit: 'job.reanalyze',
    recover: recoverSubmission,
  },
  async (context) => {
    const { services, body, newId } = context;
    const earlier = requireResults(await ownJob(context, context.params.id));
    const asked = { options: optionsOf(earlier, body), webhookUrl: body.webhook_url };
    await checkSubmission(context, { ...asked, inputs: [] });
    const copyOnWorker = (from: string, to: string): Promise<void> =>
      onWorker(context, 'copyBlob', { from, to });
    await submitReanalysis(
      services,
      { account: context.caller.account, id: newId },
      earlier,
      asked,
      services.blobs.remote ? copyOnWorker : undefined,
    );
    return accepted({ id: newId, kind: 'reanalysis' });
  },
);

/** Pathogenic and likely pathogenic lead to the same care, so they do not contradict each other. */
function contradicts(verdict: Verdict | undefined, clinvar: ClinvarClass | undefined): boolean | null {
  if (verdict?.classification_type !== 'acmg' || clinvar === undefined) return null;
  return clinvar === 'conflicting' || clinvar === 'other'
    ? null
    : sideOf(clinvar) !== sideOf(verdict.classification);
}

/** The first of the verdicts on each row of the table. */
async function verdictsByRow(
  statement: Statement,
  verdicts: StructuralVerdict[],
): Promise<Map<number, StructuralVerdict>> {
  const byRow = new Map<number, StructuralVerdict>();
  for (const verdict of verdicts.toReversed()) {
    const {
      contig,
      result: { sv },
    } = verdict;
    for (const row of sv ? await readSimilarEvents(statement, { contig, sv }) : [])
      if (eventKey(eventOf(row)!) === variantKey(verdict)) byRow.set(row.row_id, verdict);
  }
  return byRow;
}

const changes = route(
  {
    method: 'get',
    path: '/jobs/:id/changes',
    tag: 'Cases',
    summary: 'What a reanalysis found different from the earlier job',
    description: 'Variants with a reviewed verdict come first, then changes in ClinVar.',
    params: JobParams,
    query: z.strictObject({ ...pageParameters, kind: listParameter(z.enum(CHANGE_KINDS)) }),
    replies: { 200: ChangesSchema },
    audit: 'variants.read',
  },
  async (context) => {
    const { services, caller, signal } = context;
    const { cursor, kind: kinds = CHANGE_KINDS } = context.query;
    const job = await ownJob(context, context.params.id);
    const limit = rowsThatFit(context.query.limit, job.samples.length);
    const lineage = lineageOf(job);
    if (!lineage)
      throw new Problem('conflict', `This job is no reanalysis. POST /jobs/${job.id}/reanalyze starts one.`);
    const earlier = await services.jobs.find(lineage.earlier_job_id);
    if (!earlier)
      throw new Problem('conflict', 'The earlier job has been deleted, so there is nothing to compare with.');
    const scope = [job.id, kinds];
    const offset = decodeCursor(scope, cursor, z.int().min(0)) ?? 0;
    const verdicts = new VerdictStore(services.database);
    const reviewed = await verdicts.reviewedAlleles(caller.account.id, job.options.assembly);
    const signed = standing(await verdictsBehindJob(services, job));
    const svVerdicts = await queryTable(context, job, (statement) =>
      verdictsByRow(statement, signed.filter(isStructural)),
    );
    const earlierPath = await resultPath(context, earlier, 'parquet');

    const { total, changes, rows, table } = await services.variantTables.readHeavily(
      await resultPath(context, job, 'parquet'),
      async (statement) => {
        const leadingRowIds = [...(await findAlleles(statement, reviewed)), ...svVerdicts.keys()];
        const found = await readChanges(statement, { earlierPath, kinds, leadingRowIds, limit, offset });
        return {
          ...found,
          table: statement.table,
          rows: await readRows(
            statement,
            found.changes.map(({ rowId }) => rowId),
          ),
        };
      },
      signal,
      caller.account.id,
    );
    const before = await queryTable(context, earlier, async (statement) => {
      const earlierRows = await readRows(
        statement,
        changes.flatMap(({ earlierRowId }) => earlierRowId ?? []),
      );
      return new Map(earlierRows.map((row) => [row.row_id, variantRow(row, statement.table, [])]));
    });

    const listed: Changes['changes'] = [];
    for (const [index, { kinds, earlierRowId, leads }] of changes.entries()) {
      const after = variantRow(rows[index], table, [...table.samples.keys()]);
      const allele = leads ? alleleOf(rows[index]) : null;
      const verdict = allele
        ? (signed.filter(isClassified).find((own) => variantKey(own) === alleleKey(allele)) ??
          (await verdicts.ofAllele(caller.account.id, table.assembly, allele)).at(0))
        : undefined;
      const svVerdict = svVerdicts.get(after.row_id);
      listed.push({
        kinds,
        before: earlierRowId === null ? null : before.get(earlierRowId)!,
        after,
        verdict: verdict ? verdictView(verdict) : null,
        sv_verdict: svVerdict ? svVerdictView(svVerdict) : null,
        contradicts_verdict: contradicts(verdict, after.clinvar?.classification),
      });
    }
    const next_cursor = offset + limit < total ? encodeCursor(scope, offset + limit) : null;
    return ok({ earlier_job_id: earlier.id, changes: listed, total, next_cursor } satisfies Changes);
  },
);

export const reanalysisRoutes: Route[] = [reanalyze, changes];
