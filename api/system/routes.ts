import { z } from 'zod';
import { Problem } from '../../common/problem.js';
import { openApiDocument } from '../http/openapi.js';
import { ok, type Route, route } from '../http/route.js';

const Health = z.object({ status: z.literal('ok') });
const open = { method: 'get', tag: 'Service', open: true } as const;

const health = route(
  { ...open, path: '/healthz', summary: 'Whether the gateway is running', replies: { 200: Health } },
  async () => ok({ status: 'ok' }),
);

const readiness = route(
  {
    ...open,
    path: '/readyz',
    summary: 'Whether PostgreSQL, Temporal and the blob store answer',
    replies: { 200: Health },
  },
  async ({ services: { database, temporal, blobs } }) => {
    const { namespace } = temporal;
    const checks = {
      PostgreSQL: database.query('SELECT 1'),
      Temporal: temporal.promptly((client) => client.workflowService.describeNamespace({ namespace })),
      'the blob store': blobs.check(),
    };
    const results = await Promise.allSettled(Object.values(checks));
    const down = Object.keys(checks).filter((_name, position) => results[position].status === 'rejected');
    if (down.length > 0) throw new Problem('unavailable', `Not answering: ${down.join(', ')}.`);
    return ok({ status: 'ok' });
  },
);

export function systemRoutes(otherRoutes: Route[]): Route[] {
  let document: object | undefined;
  const description: Route = route(
    {
      ...open,
      path: '/openapi.json',
      summary: 'This API as an OpenAPI document',
      replies: { 200: 'application/json' },
    },
    async () => ok((document ??= openApiDocument([...otherRoutes, health, readiness, description]))),
  );
  return [health, readiness, description];
}
