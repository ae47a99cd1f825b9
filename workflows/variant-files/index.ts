import type { VariantFileActivities } from '../../activities/variant-files/index.js';
import type { JobRun } from '../jobs/job-run.js';
import type { JobStart, JobState } from '../jobs/job-state.js';
import { runJob } from '../jobs/run-job.js';
import { activitiesOn } from '../proxies.js';

/** An unannotated file is still read shard by shard, for its table. */
const shardStep = ({ annotates }: JobStart): string => (annotates ? 'annotate' : 'tabulate');

export function variantFileSteps(start: JobStart): string[] {
  return ['validate', 'split', shardStep(start), 'store'];
}

/** From a variant file to the stored VCF and table. `sourceKey` names a blob in place of the job's own input. */
export async function processVariantFile(run: JobRun, sourceKey: string | null = null): Promise<void> {
  const { validateFile, annotateShard, storeResults } = activitiesOn<VariantFileActivities>('annotation');
  const { pendingShards } = activitiesOn<VariantFileActivities>('light');

  const shardCount = await run.step('validate', () => validateFile(run.job, sourceKey));
  const shards = await run.step('split', async () => (shardCount === 1 ? [0] : pendingShards(run.job)));
  await run.step(shardStep(run.start), () => run.forEach(shards, (shard) => annotateShard(run.job, shard)));
  await run.step('store', () => storeResults(run.job));
}

export function variantFileJob(start: JobStart): Promise<JobState> {
  return runJob(start, variantFileSteps(start), processVariantFile);
}
