import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { jobKeys, JOBS_PREFIX } from '../storage/jobs/job.js';
import { filesUnder } from '../common/local-files.js';
import type { JobStatus } from '../workflows/jobs/job-state.js';
import type { Services } from './services.js';
import { blobCacheDirectory } from './stores.js';

const COPIES_KEPT_MS = 24 * 3600_000;

/** Removes from this machine what other machines cannot: scratch of dead processes, and copies of jobs' blobs. */
export async function tidyHome({ home, scratch, jobs }: Services): Promise<void> {
  await scratch.sweep();
  const cache = blobCacheDirectory(home);
  const jobIds = await readdir(join(cache, JOBS_PREFIX)).catch(() => []);
  if (jobIds.length === 0) return;
  const statuses = await jobs.statusesOf(jobIds);
  for (const jobId of jobIds) {
    for (const path of await unwantedCopies(cache, jobId, statuses.get(jobId)))
      await rm(path, { recursive: true, force: true });
  }
}

async function unwantedCopies(
  cache: string,
  jobId: string,
  status: JobStatus | undefined,
): Promise<string[]> {
  const all = join(cache, jobKeys.all(jobId));
  if (status === undefined || status === 'cancelled') return [all];
  if (status !== 'completed' && status !== 'failed') return [];
  const files = await filesUnder(all);
  const times = await Promise.all(
    files.map((file) => stat(join(all, file)).then(({ mtimeMs }) => mtimeMs, Date.now)),
  );
  if (times.every((time) => Date.now() - time > COPIES_KEPT_MS)) return [all];
  return status === 'completed'
    ? [jobKeys.work(jobId), jobKeys.input(jobId, '')].map((key) => join(cache, key))
    : [];
}
