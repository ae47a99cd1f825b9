import { createHash } from 'node:crypto';
import { Readable } from 'node:stream';
import { createGunzip, type Gunzip } from 'node:zlib';
import type { AcceptedJob, JobView } from '../../api/jobs/schemas.js';
import type { VarloomClient } from '../../client/client.js';

/** From the start of the upload to `completed`. */
export async function timeJob(
  client: VarloomClient,
  submit: () => Promise<AcceptedJob>,
): Promise<{ job: JobView; seconds: number }> {
  const started = performance.now();
  const job = await client.jobs.wait((await submit()).job_id);
  if (job.status !== 'completed') throw new Error(`The job is ${job.status}: ${job.error?.detail}`);
  return { job, seconds: (performance.now() - started) / 1000 };
}

export function stepTimes({ steps }: JobView): string {
  const seconds = (from: string | null, to: string | null): string =>
    ((Date.parse(to!) - Date.parse(from!)) / 1000).toFixed(1);
  return steps
    .map(({ name, started_at, finished_at }) => `${name} ${seconds(started_at, finished_at)}`)
    .join(', ');
}

/** A digest of the records of each of a job's VCFs, without their headers. */
export async function recordsDigest(client: VarloomClient, job: JobView): Promise<string> {
  const hash = createHash('sha256');
  for (const { name } of job.files.filter(({ kind }) => kind === 'vcf')) {
    const { body } = await client.jobs.file(job.job_id, name);
    let header: Buffer | null = Buffer.alloc(0);
    for await (const chunk of Readable.from(body!).compose<Gunzip>(createGunzip({ chunkSize: 1 << 20 }))) {
      if (header === null) {
        hash.update(chunk);
        continue;
      }
      header = Buffer.concat([header, chunk]);
      const columns = header.indexOf('\n#CHROM');
      if (columns === -1) continue;
      hash.update(header.subarray(columns));
      header = null;
    }
    if (header !== null) throw new Error(`${name} has no #CHROM line.`);
  }
  return hash.digest('hex');
}
