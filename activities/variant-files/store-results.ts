import { mkdir } from 'node:fs/promises';
import { extname, join } from 'node:path';
import pLimit from 'p-limit';
import { indexJob } from '../../cases/allele-index/upkeep.js';
import { recordJobChecks } from '../../cases/checks/index.js';
import type { Warning } from '../../common/warning.js';
import { joinShards } from '../../genomics/pipeline/join.js';
import { tablePartFile } from '../../genomics/pipeline/shard-file.js';
import { splitBySample } from '../../genomics/pipeline/split-by-sample.js';
import type { IndexedVcf, ShardResult } from '../../genomics/pipeline/types.js';
import { isOutage } from '../../runtime/outage.js';
import { linkFiles } from '../../storage/blobs/transfers.js';
import { FileNames } from '../../storage/jobs/file-names.js';
import type { Job, JobFile } from '../../storage/jobs/job.js';
import { joinTableParts } from '../../storage/variant-tables/write.js';
import type { JobContext } from '../job-activity.js';
import { checkpoint, publishResult, readCheckpoint, type ResultFile } from '../job-files.js';
import { readPlan, shardCheckpoint, shardsPrefix } from './shards.js';

const PARALLEL_FILES = 4;

/** Joins the shards into the job's VCF and table, and lists them all at once. */
export async function storeResults(context: JobContext): Promise<void> {
  const findings = await checkpoint(context, 'store', async () => {
    const { services, job, scratch, signal, onProgress } = context;
    const { shards } = await readPlan(context);
    const results = await pLimit(PARALLEL_FILES).map(shards, ({ index }) =>
      readCheckpoint<ShardResult>(context, shardCheckpoint(index)),
    );
    const tableParts = shards.map(({ index }) => tablePartFile(index));
    const parts = [...results.flatMap((result) => result.files), ...tableParts];
    await linkFiles(
      services.blobs,
      { prefix: shardsPrefix(job.id), directory: scratch, files: parts },
      signal,
    );

    const names = new FileNames(job.files.map((file) => file.name));
    const stem = job.options.snv_annotation || job.options.sv_annotation ? 'annotated' : 'variants';
    const [vcf, table] = await Promise.all([
      storeVcfs(context, results, { names, stem }),
      storeTable(context, tableParts, names.take('variants', '.parquet')),
    ]);
    onProgress(1);
    return { counts: vcf.counts, warnings: { store: vcf.warnings }, files: [...vcf.files, table] };
  });
  const { services, job, signal } = context;
  await services.jobs.record(job.id, findings);
  const stored = await services.jobs.find(job.id);
  if (stored) await Promise.all([recordJobChecks(services, stored, signal), indexAlleles(context, stored)]);
}

/** The results are good without the index, whose upkeep tries again. */
function indexAlleles({ services, signal, logger }: JobContext, job: Job): Promise<void> {
  return indexJob(services, job, signal).catch((error: unknown) => {
    if (signal.aborted || isOutage(error)) throw error;
    logger.error({ err: error }, 'indexing alleles failed');
  });
}

async function storeTable(context: JobContext, parts: string[], name: string): Promise<JobFile> {
  const { scratch, signal } = context;
  const path = join(scratch, 'variants.parquet');
  await joinTableParts(
    parts.map((part) => join(scratch, part)),
    path,
    { signal },
  );
  return publishResult(context, {
    path,
    name,
    storedAs: 'variants.parquet',
    kind: 'parquet',
    sample: null,
  });
}

async function storeVcfs(
  context: JobContext,
  results: ShardResult[],
  { names, stem }: { names: FileNames; stem: string },
): Promise<{ counts: object; warnings: Warning[]; files: JobFile[] }> {
  const { job, scratch, signal } = context;
  const joined = await joinShards(results, scratch, { signal });
  const files = vcfAndIndex(scratch, joined, {
    name: names.take(stem, '.vcf.gz'),
    storedAs: 'variants.vcf.gz',
    sample: null,
  });
  const warnings = [...joined.warnings];

  if (job.options.split_by_sample) {
    const directory = join(scratch, 'samples');
    await mkdir(directory);
    const split = await splitBySample(join(scratch, joined.vcfFile), directory, {
      assembly: job.options.assembly,
      signal,
    });
    warnings.push(...split.warnings);
    for (const [position, { sample, ...vcf }] of split.samples.entries()) {
      files.push(
        ...vcfAndIndex(directory, vcf, {
          name: names.take(sample, '.vcf.gz'),
          storedAs: `sample-${position + 1}.vcf.gz`,
          sample,
        }),
      );
    }
  }
  return {
    counts: joined.counts,
    warnings,
    files: await pLimit(PARALLEL_FILES).map(files, (file) => publishResult(context, file)),
  };
}

function vcfAndIndex(
  directory: string,
  made: IndexedVcf,
  vcf: Omit<ResultFile, 'path' | 'kind'>,
): ResultFile[] {
  const suffix = extname(made.indexFile);
  return [
    { ...vcf, kind: 'vcf', path: join(directory, made.vcfFile) },
    {
      sample: vcf.sample,
      kind: 'index',
      path: join(directory, made.indexFile),
      name: vcf.name + suffix,
      storedAs: vcf.storedAs + suffix,
    },
  ];
}
