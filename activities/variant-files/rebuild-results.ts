import { join } from 'node:path';
import { annotateShard } from '../../genomics/pipeline/annotate-shard.js';
import { joinShards } from '../../genomics/pipeline/join.js';
import { planVariantFile } from '../../genomics/pipeline/plan.js';
import { tablePartFile } from '../../genomics/pipeline/shard-file.js';
import type { ShardResult } from '../../genomics/pipeline/types.js';
import type { Services } from '../../runtime/services.js';
import { checkedPath } from '../../storage/blobs/checked.js';
import { digestOfFile } from '../../storage/blobs/transfers.js';
import { type Job, type JobFile, jobKeys, mainFile } from '../../storage/jobs/job.js';
import { joinTableParts } from '../../storage/variant-tables/write.js';
import { planOptions } from './shards.js';

/**
 * Makes a finished job's VCF or table again from its uploaded file. Only if the new VCF is the recorded one, byte
 * for byte, are these the results that reviewers saw. It gives false otherwise, and for any other file.
 */
export async function rebuildResult(
  services: Pick<Services, 'blobs' | 'bundles' | 'jobs'>,
  job: Job,
  file: JobFile,
  scratch: string,
): Promise<boolean> {
  const original = job.files.find(({ blobKey }) => blobKey === jobKeys.input(job.id, 'file'));
  if (!original || file.sample !== null || (file.kind !== 'vcf' && file.kind !== 'parquet')) return false;
  const options = await planOptions({ services, job });
  const { assembly, annotation } = options;
  const { shards } = await planVariantFile(await checkedPath(services.blobs, original), scratch, options);
  const results: ShardResult[] = await Promise.all(
    shards.map((shard) => annotateShard(shard, scratch, { assembly, annotation, rows: true })),
  );
  let path = join(scratch, (await joinShards(results, scratch)).vcfFile);
  if ((await digestOfFile(path)).sha256 !== mainFile(job, 'vcf')?.sha256) return false;

  if (file.kind === 'parquet') {
    const parts = shards.map(({ index }) => join(scratch, tablePartFile(index)));
    await joinTableParts(parts, (path = join(scratch, 'variants.parquet')));
  }
  const digest = await digestOfFile(path);
  await services.blobs.publish(file.blobKey, path);
  await services.jobs.record(job.id, { files: [{ ...file, ...digest }] });
  return true;
}
