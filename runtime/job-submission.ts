import { Problem } from '../common/problem.js';
import type { Account } from '../storage/accounts/account-store.js';
import { enforceQuota } from '../storage/accounts/storage-quota.js';
import { damagedBlob } from '../storage/blobs/checked.js';
import type { Digest } from '../storage/blobs/transfers.js';
import { CaseStore } from '../storage/cases/case-store.js';
import type { Queryable } from '../storage/database.js';
import { FileNames } from '../storage/jobs/file-names.js';
import {
  type Job,
  type JobFile,
  type JobInput,
  jobKeys,
  type JobKind,
  type JobOptions,
  mainFile,
} from '../storage/jobs/job.js';
import { firstJobId, type Lineage } from '../storage/jobs/lineage.js';
import { launchJob } from './job-launcher.js';
import type { Services } from './services.js';

/** An uploaded file, or a URL to download. For a URL, `field` names its blob and `requestField` is what errors call it. */
export type SubmittedInput = { sample?: string } & (
  | { file: Digest & { field: string; fileName: string; blobKey: string } }
  | { field: string; url: string; requestField: string }
);

/** `name` is that of the file, or the last part of the URL. */
type NamedInput = SubmittedInput & { name: string };

export interface Submission<Input = SubmittedInput> extends Partial<Pick<Job, 'samples' | 'details'>> {
  kind: JobKind;
  options: JobOptions;
  inputs: Input[];
  webhookUrl?: string | null;
  caseId?: string | null;
}

interface NewJob {
  account: Account;
  id: string;
  /** Runs in the transaction that stores the job. */
  alongside?: (connection: Queryable) => Promise<unknown>;
}

/** Stores a job and starts it. */
export async function createJob(
  services: Services,
  { account, id, alongside }: NewJob,
  submission: Submission<NamedInput>,
): Promise<void> {
  const { kind, options, webhookUrl = null } = submission;
  const needsBundle = kind === 'calling' || options.snv_annotation || options.sv_annotation;
  const bundle = needsBundle ? await services.bundles.requireCurrent(options.assembly) : null;
  const { inputs, files } = nameInputs(submission.inputs);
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
      await alongside?.(connection);
      if (files.length > 0 && !(await services.sweeps.callOff(connection, id))) {
        throw new Problem('unavailable', 'The upload expired while the database was away. Send it again.');
      }
    },
  );
  await startSoon(services, id);
}

/** Like an upload, the copy of the earlier job's file is swept away unless it becomes a job. In a folder it is only a link. */
export async function submitReanalysis(
  services: Services,
  job: NewJob,
  earlier: Job,
  asked: Pick<Submission, 'options' | 'webhookUrl'>,
  copy = (from: string, to: string): Promise<void> => services.blobs.copy(from, to),
): Promise<void> {
  // A newer bundle may resolve an uploaded file's names better. Reads are not called again.
  const uploaded =
    earlier.kind === 'calling' ? undefined : earlier.files.find(({ kind }) => kind === 'original');
  const source = uploaded ?? mainFile(earlier, 'vcf')!;
  const blobKey = jobKeys.input(job.id, 'file');
  const reanalysis: Lineage = { earlier_job_id: earlier.id, first_job_id: firstJobId(earlier) };
  if (!(await services.blobs.exists(source.blobKey))) throw damagedBlob(source, 'is missing');
  await services.sweeps.holdOff(job.id, () => copy(source.blobKey, blobKey));
  const file = { field: 'file', fileName: source.name, bytes: source.bytes, sha256: source.sha256, blobKey };
  await createJob(services, job, {
    ...asked,
    kind: 'reanalysis',
    inputs: [{ file, name: file.fileName }],
    samples: earlier.samples,
    details: { reanalysis },
  });
  await new CaseStore(services.database).followReanalysis(earlier.id, job.id);
}

/** The job is safe once it is in the database: if it cannot be started now, the reconciler starts it. */
export async function startSoon(services: Services, id: string): Promise<void> {
  try {
    await launchJob(services, (await services.jobs.find(id))!);
  } catch (error) {
    services.logger.warn({ job_id: id, err: error }, 'job accepted but not yet started');
  }
}

function nameInputs(submitted: NamedInput[]): { inputs: JobInput[]; files: JobFile[] } {
  const names = new FileNames();
  const files: JobFile[] = [];
  const inputs = submitted.map(({ sample, name: wanted, ...source }): JobInput => {
    const name = names.take(wanted);
    if ('url' in source) return { field: source.field, name, sample, url: source.url };
    const { field, bytes, sha256, blobKey } = source.file;
    files.push({ name, kind: 'original', sample: sample ?? null, bytes, sha256, blobKey });
    return { field, name, sample };
  });
  return { inputs, files };
}
