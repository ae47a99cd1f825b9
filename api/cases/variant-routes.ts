import { z } from 'zod';
import { type Case, currentJobs } from '../../cases/case.js';
import { caseTablePath } from '../../cases/case-table.js';
import { linkWarnings } from '../../cases/checks/index.js';
import { familyForMode, sequencedPedigree } from '../../cases/family.js';
import { bundleOfCase } from '../../cases/job-table.js';
import { NoteStore } from '../../storage/cases/note-store.js';
import { onWorker } from '../http/on-worker.js';
import type { Route } from '../http/route.js';
import type { Context } from '../variants/job-table.js';
import { tableRoutes } from '../variants/routes.js';
import { VariantSchema } from '../variants/row-schema.js';
import { jobSource, type TableSource } from '../variants/table-source.js';
import { ownCase } from './own-case.js';
import { CaseParams } from './schemas.js';

export const CaseRowSchema = VariantSchema.extend({
  job_id: z.string().describe('The job in which `row_id` names this row.'),
}).meta({ id: 'CaseVariant' });

/** The case's table on this machine. A worker makes it where that is still to do. */
export function preparedTablePath(context: Context, ofCase: Case): Promise<string> {
  return caseTablePath(context.services, ofCase, context.signal, (key) =>
    onWorker(context, 'buildCaseTable', key),
  );
}

export function caseSource(context: Context, ofCase: Case): TableSource {
  const { services, signal } = context;
  if (ofCase.ofJob) return jobSource(context, ofCase.jobs[0].job);
  return {
    id: ofCase.id,
    jobs: currentJobs(ofCase).map(({ job }) => job),
    extraColumns: ['job_id'],
    notes: () => new NoteStore(services.database, ofCase.id).list(),
    warnings: linkWarnings(ofCase),
    path: () => preparedTablePath(context, ofCase),
    bundle: () => bundleOfCase(services, ofCase),
    family: (question) => familyForMode(services, ofCase, sequencedPedigree(ofCase), question, signal),
  };
}

export const caseVariantRoutes: Route[] = tableRoutes({
  path: '/cases/:id',
  noun: 'case',
  params: CaseParams,
  row: CaseRowSchema,
  open: async (context) => caseSource(context, await ownCase(context, context.params.id)),
});
