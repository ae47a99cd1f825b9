import type { ErrorRequestHandler, Request } from 'express';
import { z } from 'zod';
import { asProblem, invalidField, Problem, PROBLEM_STATUS, problemDocument } from '../../common/problem.js';
import type { Logger } from '../../runtime/logger.js';
import { isOutage } from '../../runtime/outage.js';

export const ProblemSchema = z
  .looseObject({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    code: z.string().describe('Stable, for programs to act on.'),
    detail: z.string().describe('The cause and the cure.'),
    errors: z.array(z.object({ field: z.string(), message: z.string() })),
    line: z.int().optional().describe('The line of the file at fault.'),
  })
  .meta({ id: 'Problem' });

const DEFAULT_RETRY_SECONDS = 5;
const LINGER_MS = 5000;

function problemOf(error: unknown, requestId: string): Problem {
  const known = asProblem(error);
  if (known !== null) return known;
  if (error instanceof URIError) return invalidField('path', 'holds a malformed percent escape');
  if (isOutage(error))
    return new Problem('unavailable', 'A service that Varloom needs is not answering. Try again shortly.');
  return new Problem(
    'internal_error',
    `Varloom failed unexpectedly. Its log has the details under request ${requestId}.`,
  );
}

/** The one place where an error becomes a problem document. */
export function problemHandler(logger: Logger): ErrorRequestHandler {
  return (error, request, response, _next) => {
    const { requestId } = response.locals;
    const problem = problemOf(error, requestId);
    const status = PROBLEM_STATUS[problem.code];
    response.locals.problemCode = problem.code;
    if (status >= 500 && !response.closed)
      logger.error({ request_id: requestId, code: problem.code, err: error }, 'request failed');
    // Cutting the connection is the only way left to say that a streamed answer is not whole.
    if (response.headersSent) return void response.destroy();

    for (const header of ['Content-Length', 'Content-Disposition', 'ETag']) response.removeHeader(header);
    if (status === 401) response.set('WWW-Authenticate', 'Bearer');
    if (status === 429 || status === 503)
      response.set('Retry-After', String(problem.data.retryAfterSeconds ?? DEFAULT_RETRY_SECONDS));
    response.status(status).type('application/problem+json').json(problemDocument(problem.data));
    if (!request.complete) dropRestOfBody(request);
  };
}

/** Closing at once would reset the connection before a client that is still sending has read the answer. */
function dropRestOfBody(request: Request): void {
  const timer = setTimeout(() => request.socket.destroy(), LINGER_MS).unref();
  request.on('end', () => clearTimeout(timer)).resume();
}
