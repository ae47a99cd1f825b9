import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { deserialize, serialize } from 'node:v8';
import type { ProblemData } from '../common/problem.js';
import type { BlobStore } from './blobs/blob-store.js';
import { jobKeys } from './jobs/job.js';

interface Messages {
  request: { name: string; request: unknown };
  outcome: { answer: unknown } | { problem: ProblemData };
}

// They lie where a job's files would, so that the sweep of broken uploads removes them after a crash too.

export function writeErrand<Kind extends keyof Messages>(
  blobs: BlobStore,
  id: string,
  kind: Kind,
  message: Messages[Kind],
): Promise<void> {
  return blobs.write(jobKeys.work(id, kind), Readable.from([serialize(message)]));
}

export async function readErrand<Kind extends keyof Messages>(
  blobs: BlobStore,
  id: string,
  kind: Kind,
): Promise<Messages[Kind]> {
  return deserialize(await buffer(await blobs.read(jobKeys.work(id, kind))));
}
