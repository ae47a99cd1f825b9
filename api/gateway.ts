import { setMaxListeners } from 'node:events';
import { createServer, type Server } from 'node:http';
import express, { type Express } from 'express';
import helmet from 'helmet';
import { builtFile } from '../common/paths.js';
import { Problem } from '../common/problem.js';
import type { Services } from '../runtime/services.js';
import { mountRoutes } from './http/mount.js';
import { problemHandler } from './http/problems.js';
import { requestLog } from './http/request-log.js';
import { ROUTES } from './routes.js';

export interface Gateway {
  server: Server;
  /** Takes no more connections, and gives running requests the drain time. */
  stop(): Promise<void>;
}

/** The page loads nothing from elsewhere. igv.js needs inline styles, and workers and WebAssembly of its own making. */
const CONTENT_POLICY = {
  defaultSrc: ["'self'"],
  scriptSrc: ["'self'", "'wasm-unsafe-eval'"],
  styleSrc: ["'self'", "'unsafe-inline'"],
  imgSrc: ["'self'", 'data:', 'blob:'],
  workerSrc: ["'self'", 'blob:'],
  objectSrc: ["'none'"],
  baseUri: ["'none'"],
  frameAncestors: ["'none'"],
};

/** Longer than a load balancer's usual 60 s, so that it never reuses a connection that we are closing. */
const KEEP_ALIVE_MS = 75_000;

function createApp(services: Services): Express {
  const app = express().set('etag', false);
  app.use(requestLog(services.logger));
  app.use(
    helmet({
      contentSecurityPolicy: { useDefaults: false, directives: CONTENT_POLICY },
      strictTransportSecurity: false,
    }),
  );
  app.use(['/jobs', '/api'], (_request, response, next) => {
    response.set('Cache-Control', 'no-store');
    next();
  });
  app.use(mountRoutes(services, ROUTES));
  app.use(express.static(builtFile('web'), { extensions: ['html'] }));
  app.use((request) => {
    throw new Problem(
      'not_found',
      `There is no ${request.method} route at this path. /openapi.json lists the routes.`,
    );
  });
  app.use(problemHandler(services.logger));
  return app;
}

export function createGateway(services: Services): Gateway {
  const { VARLOOM_IDLE_TIMEOUT_SECONDS, VARLOOM_DRAIN_SECONDS } = services.settings;
  const app = createApp(services);
  const drain = new AbortController();
  app.locals.draining = drain.signal;
  setMaxListeners(0, drain.signal);
  // An upload may take hours, so only silence ends a request.
  const server = createServer(
    { requestTimeout: 0, headersTimeout: 2 * KEEP_ALIVE_MS, keepAliveTimeout: KEEP_ALIVE_MS },
    app,
  );
  server.timeout = VARLOOM_IDLE_TIMEOUT_SECONDS * 1000;
  // A client that asks first is told to send its body only after its key has been checked.
  server.on('checkContinue', app);
  return {
    server,
    async stop() {
      drain.abort();
      const closeIdle = setInterval(() => server.closeIdleConnections(), 100);
      const closeAll = setTimeout(() => server.closeAllConnections(), VARLOOM_DRAIN_SECONDS * 1000);
      await new Promise((resolve) => server.close(resolve));
      clearInterval(closeIdle);
      clearTimeout(closeAll);
    },
  };
}
