import { CASE_SCOPES, type CaseScope } from '../cases/own-case.js';
import { onWorker } from '../http/on-worker.js';
import { ok, type Route, route } from '../http/route.js';
import { type Therapies, TherapiesSchema } from './schemas.js';

function therapiesRoute({ path, params, open }: CaseScope): Route {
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

export const therapyRoutes: Route[] = CASE_SCOPES.map(therapiesRoute);
