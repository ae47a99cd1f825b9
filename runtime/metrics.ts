import { createServer, type Server } from 'node:http';
import { collectDefaultMetrics, Gauge, Histogram, register } from 'prom-client';
import { JOB_STATUSES } from '../common/job-state.js';
import type { JobStore } from '../storage/jobs/job-store.js';

export const requestSeconds = new Histogram({
  name: 'varloom_http_request_duration_seconds',
  help: 'Time to answer a request.',
  labelNames: ['method', 'route', 'status'],
});

export const activitySeconds = new Histogram({
  name: 'varloom_activity_duration_seconds',
  help: 'Time of one attempt at a step of a job.',
  labelNames: ['activity', 'outcome'],
  buckets: [0.1, 0.5, 2, 10, 60, 300, 1800, 7200],
});

/** The metrics cover all accounts, so they have a port of their own and no place in the API. */
export function metricsServer(jobs: JobStore): Server {
  collectDefaultMetrics();
  new Gauge({
    name: 'varloom_jobs',
    help: 'Jobs by status, over the whole installation.',
    labelNames: ['status'],
    async collect() {
      const counted = await jobs.countByStatus().catch(() => null);
      this.reset();
      if (counted === null) return;
      for (const status of JOB_STATUSES)
        this.set({ status }, counted.find((row) => row.status === status)?.count ?? 0);
    },
  });
  return createServer(async (request, response) => {
    if (request.url !== '/metrics') response.writeHead(404).end();
    else response.setHeader('Content-Type', register.contentType).end(await register.metrics());
  });
}
