import { rm, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { peakMegabytesOf } from '../support/measure.js';
import { withService } from '../support/service.js';
import { prepareWorkload, submissionOf } from './workload.js';

/** The gateway's peak memory after a small upload and after a large one. No worker runs, so the bytes can be anything. */
export async function measureUploadMemory(gigabytes: number): Promise<void> {
  const { directory, home } = await prepareWorkload(0.01);
  const file = join(directory, 'upload.fastq');
  const rows: Record<string, object> = {};
  await withService({ VARLOOM_HOME: home }, ['api'], async (client, { pid }) => {
    rows['at the start'] = { 'peak MB': Math.round(peakMegabytesOf(pid)) };
    for (const size of [gigabytes / 10, gigabytes]) {
      await writeFile(file, '');
      await truncate(file, Math.round(size * 1e9));
      const { job_id: id } = await client.uploadReads(submissionOf([file]));
      rows[`after ${size} GB`] = { 'peak MB': Math.round(peakMegabytesOf(pid)) };
      await client.jobs.delete(id);
    }
  }).finally(() => rm(file, { force: true }));
  console.table(rows);
}
