import { z } from 'zod';
import { saveLink } from '../../cases/link-jobs.js';
import { invalidField, Problem } from '../../common/problem.js';
import { launchJob } from '../../runtime/job-launcher.js';
import { enforceQuota } from '../../storage/accounts/storage-quota.js';
import { FileNames } from '../../storage/jobs/file-names.js';
import type { Job, JobFile, JobInput, JobKind, JobOptions } from '../../storage/jobs/job.js';
import { firstState } from '../../storage/jobs/job-store.js';
import { checkUrlAllowed } from '../../transfer/address-guard.js';
import { fileNameOf } from '../../transfer/source-url.js';
import { requirePaidTier } from '../http/access.js';
import type { Reply, RouteContext, UploadedFile } from '../http/route.js';
import type { AcceptedJob } from './schemas.js';

/** An uploaded file, or a URL to download. For a URL, `field` names its blob and `requestField` is what errors call it. */
export type SubmittedInput = { sample?: string } & (
  { file: Omit<UploadedFile, 'head'> } | { field: string; url: string; requestField: string }
);

export interface Submission extends Partial<Pick<Job, 'samples' | 'details'>> {
  kind: JobKind;
  options: JobOptions;
  inputs: SubmittedInput[];
  webhookUrl?: string | null;
  caseId?: string | null;
}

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

/** Checks what is common to every kind of job, stores the job `newId`, and starts it. */
export async function submitJob(context: RouteContext, submission: Submission): Promise<Reply> {
  const { services, caller, newId: id } = context;
  const { kind, options, webhookUrl = null } = submission;
  if (options.enable_pathogenicity_scoring && !options.snv_annotation) {
    throw invalidField('enable_pathogenicity_scoring', 'needs snv_annotation');
  }
  if (options.snv_annotation) requirePaidTier(caller, 'snv_annotation');
  if (options.sv_annotation) requirePaidTier(caller, 'sv_annotation');
  for (const input of submission.inputs)
    if ('url' in input) await checkUrl(input.requestField, input.url, 'file');
  if (webhookUrl !== null) await checkUrl('webhook_url', webhookUrl, 'webhook');

  const needsBundle = kind === 'calling' || options.snv_annotation || options.sv_annotation;
  const bundle = needsBundle ? await services.bundles.requireCurrent(options.assembly) : null;
  const { inputs, files } = nameInputs(submission.inputs);
  const { account } = caller;
  const quota = account.storageQuotaBytes ?? services.settings.VARLOOM_STORAGE_QUOTA_BYTES ?? null;
  await services.jobs.create(
    {
      ...submission,
      id,
      accountId: account.id,
      inputs,
      files,
      webhookUrl,
      bundleId: bundle?.id ?? null,
      reference: bundle && { ...bundle },
    },
    async (connection) => {
      await enforceQuota(connection, account.id, quota);
      if (submission.caseId)
        await saveLink(connection, submission.caseId, { id, accountId: account.id, options }, null);
      if (files.length > 0 && !(await services.sweeps.callOff(connection, id))) {
        throw new Problem('unavailable', 'The upload expired while the database was away. Send it again.');
      }
    },
  );
  await startSoon(context, id);
  return accepted({ id, kind });
}

/** The job is safe once it is in the database: if it cannot be started now, the reconciler starts it. */
export async function startSoon({ services }: Pick<RouteContext, 'services'>, id: string): Promise<void> {
  try {
    await launchJob(services, (await services.jobs.find(id))!);
  } catch (error) {
    services.logger.warn({ job_id: id, err: error }, 'job accepted but not yet started');
  }
}

/** The `recover` of every route that submits a job. */
export async function recoverSubmission(
  { services }: Pick<RouteContext, 'services'>,
  earlierId: string,
): Promise<Reply | null> {
  const job = await services.jobs.find(earlierId);
  return job && accepted(job);
}

function accepted(job: Pick<Job, 'id' | 'kind'>): Reply {
  const location = `/jobs/${job.id}`;
  const body: AcceptedJob = {
    job_id: job.id,
    status: firstState(job).status,
    message: `Accepted. Follow the job at ${location}.`,
  };
  return { status: 202, headers: { Location: location }, body };
}

async function checkUrl(field: string, url: string, purpose: 'file' | 'webhook'): Promise<void> {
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

function nameInputs(submitted: SubmittedInput[]): { inputs: JobInput[]; files: JobFile[] } {
  const names = new FileNames();
  const files: JobFile[] = [];
  const inputs = submitted.map(({ sample, ...source }): JobInput => {
    if ('url' in source)
      return { field: source.field, name: names.take(fileNameOf(source.url)), sample, url: source.url };
    const { field, fileName, bytes, sha256, blobKey } = source.file;
    const name = names.take(fileName);
    files.push({ name, kind: 'original', sample: sample ?? null, bytes, sha256, blobKey });
    return { field, name, sample };
  });
  return { inputs, files };
}
