import type { AcceptedJob, JobPage, JobView } from '../api/jobs/schemas.js';
import type { CloudUrlSubmission } from '../api/uploads/routes.js';
import type { Report } from '../api/reports/schemas.js';
import { isFinished, type JobStatus } from '../common/job-state.js';
import { type CallOptions, type Connection, VarloomError, withQuery } from './connection.js';

export const jobPath = (id: string): string => `/jobs/${encodeURIComponent(id)}`;

const RECONNECT_MS = 1000;
const RECONNECTIONS = 60;

export class Jobs {
  constructor(private readonly connection: Connection) {}

  fromCloudUrl(request: CloudUrlSubmission, options?: CallOptions): Promise<AcceptedJob> {
    return this.connection.json('POST', '/jobs/upload/from-cloud-url', request, options);
  }

  list(
    query?: { limit?: number; cursor?: string; status?: JobStatus; q?: string },
    options?: CallOptions,
  ): Promise<JobPage> {
    return this.connection.json('GET', withQuery('/jobs', query), undefined, options);
  }

  get(id: string, options?: CallOptions): Promise<JobView> {
    return this.connection.json('GET', jobPath(id), undefined, options);
  }

  control(
    id: string,
    action: 'cancel' | 'pause' | 'resume' | 'retry',
    options?: CallOptions,
  ): Promise<JobView> {
    return this.connection.json('POST', `${jobPath(id)}/${action}`, undefined, options);
  }

  delete(id: string, options?: CallOptions): Promise<void> {
    return this.connection.json('DELETE', jobPath(id), undefined, options);
  }

  report(id: string, options?: CallOptions): Promise<Report> {
    return this.connection.json('GET', `${jobPath(id)}/report`, undefined, options);
  }

  /** The response, so that a large file can be streamed. */
  file(id: string, name: string, options?: CallOptions): Promise<Response> {
    return this.connection.fetch(`${jobPath(id)}/files/${encodeURIComponent(name)}`, {}, options);
  }

  /** Follows a job to its end, whatever that is. It rides out a gateway's restart of up to a minute. */
  async wait(
    id: string,
    options: CallOptions & { onChange?: (job: JobView) => void } = {},
  ): Promise<JobView> {
    for (let failures = 0; ; await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS))) {
      try {
        for await (const job of this.connection.events<JobView>(`${jobPath(id)}/events`, options)) {
          failures = 0;
          options.onChange?.(job);
          if (isFinished(job.status)) return job;
        }
      } catch (error) {
        const final =
          error instanceof VarloomError && error.problem.status < 500 && error.problem.status !== 429;
        if (final || options.signal?.aborted || ++failures > RECONNECTIONS) throw error;
      }
    }
  }
}
