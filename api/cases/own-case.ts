import type { z } from 'zod';
import type { Case } from '../../cases/case.js';
import { findCase } from '../../cases/find-case.js';
import { caseOfJob } from '../../cases/job-case.js';
import type { RouteContext } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';
import { JobParams } from '../jobs/schemas.js';
import { requireResults } from '../variants/job-table.js';
import { CaseParams } from './schemas.js';

export function ownCase(
  { services, caller }: Pick<RouteContext, 'services' | 'caller'>,
  id: string,
): Promise<Case> {
  return findCase(services, caller.account.id, id);
}

export interface CaseScope {
  path: string;
  params: z.ZodType<{ id: string }>;
  open(context: RouteContext<{ id: string }>): Promise<Case>;
}

/** For a route that serves a case, and also a completed job as a case of its own. */
export const CASE_SCOPES: CaseScope[] = [
  { path: '/cases/:id', params: CaseParams, open: (context) => ownCase(context, context.params.id) },
  {
    path: '/jobs/:id',
    params: JobParams,
    open: async (context) =>
      caseOfJob(context.services, requireResults(await ownJob(context, context.params.id))),
  },
];
