import { z } from 'zod';
import { saveLink } from '../../cases/link-jobs.js';
import { invalidField, Problem } from '../../common/problem.js';
import { createJob, type Submission } from '../../runtime/job-submission.js';
import type { Job } from '../../storage/jobs/job.js';
import { firstState } from '../../storage/jobs/job-store.js';
import { checkUrlAllowed } from '../../transfer/address-guard.js';
import { fileNameOf } from '../../transfer/source-url.js';
import { requirePaidTier } from '../http/access.js';
import type { Reply, RouteContext } from '../http/route.js';
import type { AcceptedJob } from './schemas.js';

export const webhookUrlField = z
  .string()
  .max(2048)
  .nullish()
  .describe('Gets a signed POST when the job ends.');

export const caseIdField = z
  .string()
  .max(100)
  .nullish()
  .describe('Adds the job to this case. Each sample is linked to the person whose id or patient id it has.');

/** Refuses what no kind of job may ask for. */
export async function checkSubmission(
  { caller }: RouteContext,
  submission: Pick<Submission, 'options' | 'inputs' | 'webhookUrl'>,
): Promise<void> {
  const { options, webhookUrl = null } = submission;
  if (options.enable_pathogenicity_scoring && !options.snv_annotation) {
    throw invalidField('enable_pathogenicity_scoring', 'needs snv_annotation');
  }
  if (options.snv_annotation) requirePaidTier(caller, 'snv_annotation');
  if (options.sv_annotation) requirePaidTier(caller, 'sv_annotation');
  for (const input of submission.inputs)
    if ('url' in input) await checkUrl(input.requestField, input.url, 'file');
  if (webhookUrl !== null) await checkUrl('webhook_url', webhookUrl, 'webhook');
}

/** Stores the job `newId`, and starts it. */
export async function submitJob(context: RouteContext, submission: Submission): Promise<Reply> {
  const { services, caller, newId: id } = context;
  await checkSubmission(context, submission);
  const { caseId, options } = submission;
  const inputs = submission.inputs.map((input) => ({
    ...input,
    name: 'url' in input ? fileNameOf(input.url) : input.file.fileName,
  }));
  const job = { id, accountId: caller.account.id, options };
  await createJob(
    services,
    {
      account: caller.account,
      id,
      alongside: async (connection) => caseId && saveLink(connection, caseId, job, null),
    },
    { ...submission, inputs },
  );
  return accepted({ id, kind: submission.kind });
}

/** The `recover` of every route that submits a job. */
export async function recoverSubmission(
  { services }: Pick<RouteContext, 'services'>,
  earlierId: string,
): Promise<Reply | null> {
  const job = await services.jobs.find(earlierId);
  return job && accepted(job);
}

export function accepted(job: Pick<Job, 'id' | 'kind'>): Reply {
  const location = `/jobs/${job.id}`;
  const body: AcceptedJob = {
    job_id: job.id,
    status: firstState(job).status,
    message: `Accepted. Follow the job at ${location}.`,
  };
  return { status: 202, headers: { Location: location }, body };
}

export async function checkUrl(field: string, url: string, purpose: 'file' | 'webhook'): Promise<void> {
  try {
    await checkUrlAllowed(url, { purpose });
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    // A name that does not resolve just now is for the download to retry.
    if (!error.retryable)
      throw new Problem(error.code, `${field}: ${error.message}`, {
        errors: [{ field, message: error.message }],
      });
  }
}
