import { messageOf, Problem } from '../../common/problem.js';
import type { JobContext } from '../job-activity.js';
import { postWebhook } from './post-webhook.js';

export async function deliverWebhook({ services, job, signal }: JobContext): Promise<void> {
  try {
    const event = {
      type: `job.${job.status}`,
      job_id: job.id,
      status: job.status,
      error_code: job.state.error_code,
    };
    await postWebhook(
      services,
      { accountId: job.accountId, url: job.webhookUrl!, id: `${job.id}-${job.attempt}`, event },
      signal,
    );
    if (job.warnings.webhook?.length) await services.jobs.record(job.id, { warnings: { webhook: [] } });
  } catch (error) {
    const warning = {
      code: 'webhook_not_delivered',
      message: `The webhook has not been delivered. ${messageOf(error)}`,
    };
    await services.jobs.record(job.id, { warnings: { webhook: [warning] } });
    if (error instanceof Problem && error.code === 'url_not_allowed') throw error;
    throw new Problem('unavailable', warning.message);
  }
}
