import { readdir, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { JobStatus } from '../common/job-state.js';
import { AlleleIndexStore, SEGMENTS_PREFIX } from '../storage/allele-index/index-store.js';
import { CASE_TABLES_PREFIX, CaseTableStore } from '../storage/cases/case-table-store.js';
import { jobKeys, JOBS_PREFIX } from '../storage/jobs/job.js';
import { filesUnder } from '../common/local-files.js';
import type { Services } from './services.js';
import { blobCacheDirectory } from './stores.js';

const COPIES_KEPT_MS = 24 * 3600_000;

/** What this machine holds of one job's blobs. */
interface Copies {
  directory: string;
  bytes: number;
  fetchedAt: number;
}

/** Removes from this machine what other machines cannot: scratch of dead processes, and copies of jobs' blobs. */
export async function tidyHome({ home, scratch, jobs, settings, database }: Services): Promise<void> {
  await scratch.sweep();
  const cache = blobCacheDirectory(home);
  await removeUnlisted(cache, SEGMENTS_PREFIX, new AlleleIndexStore(database));
  await removeUnlisted(cache, CASE_TABLES_PREFIX, new CaseTableStore(database));
  const jobIds = await readdir(join(cache, JOBS_PREFIX)).catch(() => []);
  if (jobIds.length === 0) return;
  const statuses = await jobs.statusesOf(jobIds);
  let total = 0;
  const idle: Copies[] = [];
  for (const jobId of jobIds) {
    const status = statuses.get(jobId);
    for (const key of unwantedKeys(jobId, status)) await remove(join(cache, key));
    const copies = await copiesIn(join(cache, jobKeys.all(jobId)));
    total += copies.bytes;
    if (status === 'completed' || status === 'failed') idle.push(copies);
  }
  for (const { directory, bytes, fetchedAt } of idle.sort((a, b) => a.fetchedAt - b.fetchedAt)) {
    if (total <= settings.VARLOOM_CACHE_BYTES && Date.now() - fetchedAt <= COPIES_KEPT_MS) return;
    await remove(directory);
    total -= bytes;
  }
}

async function removeUnlisted(
  cache: string,
  folder: string,
  store: { existing(prefixes: string[]): Promise<Set<string>> },
): Promise<void> {
  const copied = (await readdir(join(cache, folder)).catch(() => [])).map((id) => `${folder}/${id}`);
  if (copied.length === 0) return;
  const listed = await store.existing(copied);
  for (const prefix of copied) if (!listed.has(prefix)) await remove(join(cache, prefix));
}

function unwantedKeys(jobId: string, status: JobStatus | undefined): string[] {
  if (status === undefined || status === 'cancelled') return [jobKeys.all(jobId)];
  return status === 'completed' ? [jobKeys.work(jobId), jobKeys.input(jobId, '')] : [];
}

async function copiesIn(directory: string): Promise<Copies> {
  // A folder that has just been emptied is not old: its job's table may be on its way into it.
  const copies = { directory, bytes: 0, fetchedAt: (await statOf(directory)).mtimeMs };
  for (const file of await filesUnder(directory)) {
    const { size, mtimeMs } = await statOf(join(directory, file));
    copies.bytes += size;
    copies.fetchedAt = Math.max(copies.fetchedAt, mtimeMs);
  }
  return copies;
}

function statOf(path: string): Promise<{ size: number; mtimeMs: number }> {
  return stat(path).catch(() => ({ size: 0, mtimeMs: Date.now() }));
}

function remove(path: string): Promise<void> {
  return rm(path, { recursive: true, force: true });
}
