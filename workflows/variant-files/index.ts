import { makeContinueAsNewFunc } from '@temporalio/workflow';
import type { VariantFileActivities } from '../../activities/variant-files/index.js';
import type { JobStart, JobState } from '../../common/job-state.js';
import type { JobRun } from '../jobs/job-run.js';
import { runJob } from '../jobs/run-job.js';
import { activitiesOn } from '../proxies.js';

interface ShardCount {
  /** Those that earlier histories of this attempt have done. */
  before: number;
  total: number;
}

/** An unannotated file is still read shard by shard, for its table. */
const shardStep = ({ annotates }: JobStart): string => (annotates ? 'annotate' : 'tabulate');

export function variantFileSteps(start: JobStart): string[] {
  return ['validate', 'split', shardStep(start), 'store'];
}

/** From a variant file to the stored VCF and table. `sourceKey` names a blob in place of the job's own input. */
export async function processVariantFile(run: JobRun, sourceKey: string | null = null): Promise<void> {
  const { validateFile } = activitiesOn<VariantFileActivities>('annotation');
  const total = await run.step('validate', () => validateFile(run.job, sourceKey));
  const shards = await run.step('split', async () => (total === 1 ? [0] : nextShards(run)));
  await annotateAndStore(run, shards, { before: 0, total });
}

function nextShards({ job, start }: JobRun): Promise<number[]> {
  return activitiesOn<VariantFileActivities>('light').pendingShards(job, start.shardsPerHistory);
}

async function annotateAndStore(run: JobRun, shards: number[], { before, total }: ShardCount): Promise<void> {
  const { annotateShard, storeResults } = activitiesOn<VariantFileActivities>('annotation');
  const done = before + shards.length;
  const hasMore = shards.length === run.start.shardsPerHistory && done < total;
  await run.step(shardStep(run.start), async () => {
    await run.forEach(shards, (shard) => annotateShard(run.job, shard), {
      before,
      total: hasMore ? total : done,
    });
    if (!hasMore) return;
    const continueJob = makeContinueAsNewFunc<typeof continuedJob>({ workflowType: 'continuedJob' });
    await continueJob(run.start, run.state, { before: done, total });
  });
  await run.step('store', () => storeResults(run.job));
}

export function variantFileJob(start: JobStart): Promise<JobState> {
  return runJob(start, variantFileSteps(start), processVariantFile);
}

/** The rest of any job whose shards have filled a history. It keeps the workflow's id, and so its signals. */
export function continuedJob(start: JobStart, state: JobState, count: ShardCount): Promise<JobState> {
  return runJob(start, state, async (run) => annotateAndStore(run, await nextShards(run), count));
}
