import { messageOf, Problem } from '../../common/problem.js';
import { webhookSignature } from '../../common/webhook-signature.js';
import { guardedRequest } from '../../transfer/request.js';
import type { JobContext } from '../job-activity.js';

const ANSWER_WITHIN_MS = 15_000;

export async function deliverWebhook(context: JobContext): Promise<void> {
  const { services, job } = context;
  try {
    await post(context);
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

/** The body holds no patient data: the receiver fetches the job with its own key. */
async function post({ services, job, signal }: JobContext): Promise<void> {
  const { webhookSecret } = await services.accounts.byId(job.accountId);
  const message = {
    id: `${job.id}-${job.attempt}`,
    timestamp: String(Math.floor(Date.now() / 1000)),
    body: JSON.stringify({
      type: `job.${job.status}`,
      job_id: job.id,
      status: job.status,
      error_code: job.state.error_code,
    }),
  };
  const response = await guardedRequest(job.webhookUrl!, {
    method: 'POST',
    headers: {
      'content-type': 'application/json',
      'webhook-id': message.id,
      'webhook-timestamp': message.timestamp,
      'webhook-signature': webhookSignature(webhookSecret, message),
    },
    body: message.body,
    signal: AbortSignal.any([signal, AbortSignal.timeout(ANSWER_WITHIN_MS)]),
  });
  response.body.on('error', () => {}).destroy();
  if (response.status < 200 || response.status > 299)
    throw new Error(`The receiver answered ${response.status}.`);
}
