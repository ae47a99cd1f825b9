import { existsSync, mkdirSync, renameSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { annotateShard } from '../../genomics/pipeline/annotate-shard.js';
import { joinShards } from '../../genomics/pipeline/join.js';
import { planVariantFile } from '../../genomics/pipeline/plan.js';
import { tablePartFile } from '../../genomics/pipeline/shard-file.js';
import { openTable, parquetOptions } from '../../storage/variant-tables/description.js';
import { literalPath, quoted, startEngine, withConnection } from '../../storage/variant-tables/duckdb.js';
import { joinTableParts } from '../../storage/variant-tables/write.js';
import { prepareWorkload, type WorkloadSize } from '../annotate/workload.js';
import { benchDirectory } from '../support/measure.js';

export interface AnnotatedSample {
  vcf: string;
  table: string;
}

async function timed<Result>(step: string, work: () => Promise<Result>): Promise<Result> {
  const [started, before] = [performance.now(), process.cpuUsage()];
  const result = await work();
  const { user, system } = process.cpuUsage(before);
  const seconds = (performance.now() - started) / 1000;
  console.log(`${step}: ${seconds.toFixed(1)} s (${((user + system) / 1e6).toFixed(1)} s of CPU)`);
  return result;
}

/** The annotation workload's calls, put through the steps of a job. With `reuse`, an earlier run's are taken. */
export async function annotatedSample(size: WorkloadSize, reuse: boolean): Promise<AnnotatedSample> {
  const directory = benchDirectory(`query-${size}`);
  const sample = { vcf: join(directory, 'annotated.vcf.gz'), table: join(directory, 'variants.parquet') };
  if (reuse && existsSync(sample.table)) return sample;

  const { calls, bundleDirectory } = await prepareWorkload(size);
  const work = join(directory, 'work');
  rmSync(work, { recursive: true, force: true });
  mkdirSync(work);
  const annotation = { bundleDirectory, smallVariants: true, structuralVariants: false, scores: false };
  const options = { assembly: 'GRCh38', annotation, rows: true } as const;
  const limit = pLimit(availableParallelism());

  const results = await timed('annotating, with rows', async () => {
    const { shards } = await planVariantFile(calls, work, options);
    const annotated = await limit.map(shards, (shard) => annotateShard(shard, work, options));
    renameSync(join(work, (await joinShards(annotated, work)).vcfFile), sample.vcf);
    return annotated;
  });
  const parts = results.map(({ index }) => join(work, tablePartFile(index)));
  await timed('joining the parts', () => joinTableParts(parts, sample.table));
  await timed('joining them by DuckDB instead', async () => {
    const engine = await startEngine({
      threads: availableParallelism(),
      megabytes: 1024,
      spillDirectory: work,
    });
    await withConnection(engine, undefined, async (connection) => {
      const { table } = await openTable(connection, parts[0]);
      await connection.run(
        `COPY (FROM read_parquet([${parts.map(literalPath)}])) TO ${quoted(join(work, 'peer.parquet'))} (${parquetOptions(table)})`,
      );
    });
    engine.closeSync();
  });
  rmSync(work, { recursive: true });
  return sample;
}
