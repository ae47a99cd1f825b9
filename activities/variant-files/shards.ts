import { annotateShard as annotateShardFiles } from '../../genomics/pipeline/annotate-shard.js';
import { planVariantFile } from '../../genomics/pipeline/plan.js';
import { tablePartFile } from '../../genomics/pipeline/shard-file.js';
import type {
  AnnotationRequest,
  PlanOptions,
  ShardResult,
  VariantFilePlan,
} from '../../genomics/pipeline/types.js';
import { linkFiles, publishFiles } from '../../storage/blobs/transfers.js';
import { jobKeys, type Sample } from '../../storage/jobs/job.js';
import type { JobContext } from '../job-activity.js';
import { checkpoint, finishedCheckpoints, jobFilePath, readCheckpoint } from '../job-files.js';

type JobAndBundles = Pick<JobContext, 'job'> & { services: Pick<JobContext['services'], 'bundles'> };

export const shardsPrefix = (jobId: string): string => jobKeys.work(jobId, 'shards');
export const shardCheckpoint = (index: number): string => `shard-${index}`;

export function readPlan(context: JobContext): Promise<VariantFilePlan> {
  return readCheckpoint(context, 'plan');
}

async function annotationRequest({ services, job }: JobAndBundles): Promise<AnnotationRequest | null> {
  const { snv_annotation, sv_annotation, enable_pathogenicity_scoring } = job.options;
  if (!snv_annotation && !sv_annotation) return null;
  return {
    bundleDirectory: await services.bundles.directory(job.bundleId!),
    smallVariants: snv_annotation,
    structuralVariants: sv_annotation,
    scores: enable_pathogenicity_scoring,
  };
}

/** Even unannotated, a table's rsIDs, HGVS names and `-` alleles become variants only with reference data. */
async function bundleForTables({ services, job }: JobAndBundles): Promise<string | null> {
  const bundle = await services.bundles.current(job.options.assembly);
  return bundle === null || bundle.synthetic ? null : services.bundles.directory(bundle.id);
}

export async function planOptions(context: JobAndBundles): Promise<PlanOptions> {
  const annotation = await annotationRequest(context);
  const bundleDirectory = annotation === null ? await bundleForTables(context) : null;
  return { bundleDirectory, assembly: context.job.options.assembly, annotation };
}

export async function validateFile(context: JobContext, sourceKey: string | null): Promise<number> {
  const { services, job, scratch, signal, onProgress } = context;
  const plan = await checkpoint(context, 'plan', async () => {
    const input = await jobFilePath(context, sourceKey ?? jobKeys.input(job.id, 'file'));
    const made = await planVariantFile(input, scratch, {
      ...(await planOptions(context)),
      signal,
      onProgress,
    });
    const files = made.shards.flatMap((shard) => shard.files);
    await publishFiles(services.blobs, { prefix: shardsPrefix(job.id), directory: scratch, files }, signal);
    return made;
  });

  const declared = new Map(job.samples.map((sample) => [sample.name, sample]));
  const roles = new Map(plan.roles);
  await services.jobs.record(job.id, {
    samples: plan.samples.map(
      (name): Sample =>
        declared.get(name) ?? { name, relationship: null, sex: null, role: roles.get(name) ?? null },
    ),
    warnings: { validate: plan.warnings },
    details: { input: { format: plan.format, columns_used: plan.columnsUsed } },
  });
  return plan.shards.length;
}

/** The first shards that no earlier attempt has finished. */
export async function pendingShards(context: JobContext, most?: number): Promise<number[]> {
  const [plan, finished] = await Promise.all([readPlan(context), finishedCheckpoints(context)]);
  return plan.shards
    .map(({ index }) => index)
    .filter((index) => !finished.has(shardCheckpoint(index)))
    .slice(0, most);
}

export async function annotateShard(context: JobContext, index: number): Promise<void> {
  const { services, job, scratch, signal } = context;
  const place = { prefix: shardsPrefix(job.id), directory: scratch };
  await checkpoint(context, shardCheckpoint(index), async (): Promise<ShardResult> => {
    const shard = (await readPlan(context)).shards[index];
    await linkFiles(services.blobs, { ...place, files: shard.files }, signal);
    const annotation = await annotationRequest(context);
    const result = await annotateShardFiles(shard, scratch, {
      assembly: job.options.assembly,
      annotation,
      rows: true,
      signal,
    });
    const files = [...result.files.filter((file) => !shard.files.includes(file)), tablePartFile(index)];
    await publishFiles(services.blobs, { ...place, files }, signal);
    return result;
  });
}
