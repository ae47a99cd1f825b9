import { Problem } from '../common/problem.js';
import { checkedPath } from '../storage/blobs/checked.js';
import { digestOfFile, readJson, writeJson } from '../storage/blobs/transfers.js';
import { type JobFile, jobKeys } from '../storage/jobs/job.js';
import type { JobContext } from './job-activity.js';

const CHECKPOINT_FORMAT = 1;

const checkpointKey = (jobId: string, name: string): string => jobKeys.work(jobId, 'done', `${name}.json`);

/** Runs `work` unless an earlier attempt finished it, which is how a retry resumes at the step that failed. */
export async function checkpoint<Result>(
  context: JobContext,
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  const { blobs } = context.services;
  const key = checkpointKey(context.job.id, name);
  if (await blobs.exists(key)) return readCheckpoint(context, name);
  const result = await work();
  context.signal.throwIfAborted();
  await writeJson(blobs, key, { format: CHECKPOINT_FORMAT, result });
  return result;
}

export async function readCheckpoint<Result>({ services, job }: JobContext, name: string): Promise<Result> {
  const { format, result } = await readJson<{ format: number; result: Result }>(
    services.blobs,
    checkpointKey(job.id, name),
  );
  if (format !== CHECKPOINT_FORMAT)
    throw new Problem('unavailable', 'A newer worker began this job. Upgrade this one.');
  return result;
}

export async function finishedCheckpoints({ services, job }: JobContext): Promise<Set<string>> {
  const keys = await services.blobs.list(jobKeys.work(job.id, 'done'));
  return new Set(keys.map((key) => key.slice(key.lastIndexOf('/') + 1, -'.json'.length)));
}

export interface ResultFile extends Pick<JobFile, 'name' | 'kind' | 'sample'> {
  path: string;
  /** The blob's own name, which unlike `name` holds none of the user's text. */
  storedAs: string;
}

/** Moves a local file into the job's results. It is listed once it is passed to `jobs.record`. */
export async function publishResult(
  { services, job, signal }: JobContext,
  file: ResultFile,
): Promise<JobFile> {
  const { path, storedAs, ...listing } = file;
  const blobKey = jobKeys.result(job.id, storedAs);
  const digest = await digestOfFile(path, signal);
  await services.blobs.publish(blobKey, path, signal);
  return { ...listing, ...digest, blobKey };
}

/** The path of one of the job's blobs on this machine. One that the job lists is compared with its checksum. */
export function jobFilePath({ services, job, signal }: JobContext, blobKey: string): Promise<string> {
  const file = job.files.find((listed) => listed.blobKey === blobKey);
  return file ? checkedPath(services.blobs, file, signal) : services.blobs.localPath(blobKey, signal);
}
