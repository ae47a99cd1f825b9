import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { blobCacheDirectory } from '../../runtime/stores.js';
import { quotaExceeded, storedBytes } from '../../storage/accounts/storage-quota.js';
import { jobKeys } from '../../storage/jobs/job.js';
import { download } from '../../transfer/download.js';
import type { JobContext } from '../job-activity.js';

export async function downloadInput(
  { services, job, signal, onProgress }: JobContext,
  position: number,
): Promise<void> {
  const input = job.inputs[position];
  const blobKey = jobKeys.input(job.id, input.field);
  if (job.files.some((file) => file.blobKey === blobKey)) return;

  const account = await services.accounts.byId(job.accountId);
  const quota = account.storageQuotaBytes ?? services.settings.VARLOOM_STORAGE_QUOTA_BYTES;
  const room = quota === undefined ? Infinity : quota - (await storedBytes(services.database, account.id));
  const overQuota = new AbortController();

  // Not in the activity's scratch folder, so that the next attempt on this machine resumes it.
  const directory = join(blobCacheDirectory(services.home), jobKeys.work(job.id, `download-${position}`));
  await mkdir(directory, { recursive: true, mode: 0o700 });
  const file = join(directory, 'download');
  const { bytes, sha256 } = await download(input.url!, file, {
    grants: account.cloudGrants,
    signal: AbortSignal.any([signal, overQuota.signal]),
    onProgress: job.inputs.length === 1 ? onProgress : undefined,
    onBytes: (received, total) => (total ?? received) > room && overQuota.abort(),
  }).catch((error) => {
    throw overQuota.signal.aborted ? quotaExceeded(quota!) : error;
  });
  if (bytes > room) throw quotaExceeded(quota!);

  await services.blobs.publish(blobKey, file, signal);
  const original = {
    name: input.name,
    kind: 'original',
    sample: input.sample ?? null,
    bytes,
    sha256,
    blobKey,
  } as const;
  await services.jobs.record(job.id, { files: [original] });
  await rm(directory, { recursive: true, force: true });
}
