import type { z } from 'zod';
import type { Case } from '../../cases/case.js';
import { caseOfJob } from '../../cases/job-case.js';
import { ownCase } from '../cases/own-case.js';
import { CaseParams } from '../cases/schemas.js';
import { onWorker } from '../http/on-worker.js';
import { ok, type Route, route, type RouteContext } from '../http/route.js';
import { ownJob } from '../jobs/own-job.js';
import { JobParams } from '../jobs/schemas.js';
import { requireResults } from '../variants/job-table.js';
import { type Therapies, TherapiesSchema } from './schemas.js';

function therapiesRoute(
  path: string,
  params: z.ZodType<{ id: string }>,
  open: (context: RouteContext<{ id: string }>) => Promise<Case>,
): Route {
  return route(
    {
      method: 'get',
      path: `${path}/therapies`,
      tag: 'Cases',
      summary: "Judge each therapy on all of a tumour's variants together",
      description:
        "A signed verdict takes the place of the rules' answer. The answer also has the mutational burden.",
      params,
      replies: { 200: TherapiesSchema },
      audit: 'variants.read',
    },
    async (context) =>
      ok((await onWorker(context, 'therapiesOf', { ofCase: await open(context) })) satisfies Therapies),
  );
}

export const therapyRoutes: Route[] = [
  therapiesRoute('/cases/:id', CaseParams, (context) => ownCase(context, context.params.id)),
  therapiesRoute('/jobs/:id', JobParams, async (context) =>
    caseOfJob(context.services, requireResults(await ownJob(context, context.params.id))),
  ),
];
