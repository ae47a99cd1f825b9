import { randomUUID } from 'node:crypto';
import { type Request, type Response, Router } from 'express';
import { asProblem } from '../../common/problem.js';
import type { Services } from '../../runtime/services.js';
import type { Caller } from '../../storage/accounts/key-store.js';
import { ownJob } from '../jobs/own-job.js';
import { gatekeeper } from './access.js';
import { answerOnce } from './idempotency.js';
import { readJsonBody } from './json-body.js';
import { discardUnusedUpload, receiveForm } from './multipart.js';
import type { Reply, Route, RouteContext } from './route.js';
import { validate } from './validation.js';

export function mountRoutes(services: Services, routes: Route[]): Router {
  const router = Router();
  const admit = gatekeeper(services);
  for (const route of routes) {
    router[route.method](route.path, async (request, response) => {
      response.locals.route = route.path;
      const caller = route.open ? undefined : await admit(request);
      response.locals.accountId = caller?.account.id;
      const reply = await answer(route, newContext(services, caller as Caller, request, response));
      if (!reply) return;
      response.status(reply.status).set(reply.headers ?? {});
      if (reply.body === undefined) response.end();
      else response.json(reply.body);
    });
  }
  return router;
}

function newContext(services: Services, caller: Caller, request: Request, response: Response): RouteContext {
  const gone = new AbortController();
  if (response.closed) gone.abort();
  response.on('close', () => response.writableFinished || gone.abort());
  const unread = { params: undefined, query: undefined, body: undefined, files: [] };
  return { ...unread, services, caller, request, response, newId: randomUUID(), signal: gone.signal };
}

async function answer(route: Route, context: RouteContext): Promise<Reply | void> {
  const { services, request, response } = context;
  if (route.params) context.params = validate(route.params, request.params, 'path');
  if (route.query) context.query = validate(route.query, request.query, 'query');
  await route.uploads?.before?.(context);
  if (request.get('expect')?.toLowerCase() === '100-continue') response.writeContinue();
  const handleOnce = (): Promise<Reply | void> =>
    answerOnce(route, context, () => handleAudited(route, context));

  if (!route.uploads) {
    if (route.body)
      context.body = validate(route.body, await readJsonBody(request, response, services.settings), 'body');
    return handleOnce();
  }
  try {
    const form = await receiveForm(context, route.uploads);
    context.files = form.files;
    context.body = validate(route.body!, form.fields, 'body');
    return await handleOnce();
  } finally {
    // Where this fails, the reconciler removes the upload a little later.
    await discardUnusedUpload(context).catch(() => {});
  }
}

/** The entry is written first, so that nothing is read or changed without one. It records an attempt. */
async function handleAudited(route: Route, context: RouteContext): Promise<Reply | void> {
  if (route.audit !== undefined) {
    const { services, caller, params, newId, response } = context;
    await services.audit.record({
      accountId: caller.account.id,
      keyId: caller.keyId,
      holder: caller.holder,
      action: route.audit,
      subject: (params as { id?: string } | undefined)?.id ?? (route.method === 'post' ? newId : null),
      requestId: response.locals.requestId,
    });
  }
  try {
    return await route.handle(context);
  } catch (error) {
    // The files of a job that is deleted while it is read go missing, which is neither damage nor our fault.
    const mayBeDeleted = ['data_damaged', 'unavailable'].includes(asProblem(error)?.code ?? 'data_damaged');
    if (mayBeDeleted && route.path.startsWith('/jobs/:id'))
      await ownJob(context, (context.params as { id: string }).id);
    throw error;
  }
}
