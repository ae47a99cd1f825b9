import { randomUUID } from 'node:crypto';
import type { RequestHandler } from 'express';
import type { Logger } from '../../runtime/logger.js';
import { requestSeconds } from '../../runtime/metrics.js';

const UUID = /[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}/;

/** Logs the route's pattern and never the URL, whose file names and query can describe a patient. */
export function requestLog(logger: Logger): RequestHandler {
  return (request, response, next) => {
    const requestId = (response.locals.requestId = randomUUID());
    response.set('X-Request-Id', requestId);
    const stopTimer = requestSeconds.startTimer();
    response.on('close', () => {
      const { route = 'other', accountId, problemCode } = response.locals;
      const labels = {
        method: request.method,
        route,
        status: response.headersSent ? response.statusCode : 499,
      };
      const path = String(response.get('location') ?? request.originalUrl);
      const entry = {
        ...labels,
        request_id: requestId,
        account_id: accountId,
        job_id: path.startsWith('/jobs/') ? UUID.exec(path)?.[0] : undefined,
        code: problemCode,
        ms: Math.round(1000 * stopTimer(labels)),
      };
      logger[route === '/healthz' || route === '/readyz' ? 'debug' : 'info'](entry, 'request');
    });
    next();
  };
}
