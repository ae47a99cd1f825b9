import { setMaxListeners } from 'node:events';
import { open } from 'node:fs/promises';
import { setImmediate } from 'node:timers/promises';
import type { WorkOptions } from '../../common/work.js';
import { isGzip } from '../formats/sniff.js';
import { planFile, type PlanTask } from './plan/plan-file.js';
import type { ShardTask } from './shard/annotate-part.js';
import { type PipelinePool, pipelinePool } from './threads/shared-pool.js';
import type { Shard, ShardResult, VariantFilePlan } from './types.js';

export interface FileTask extends PlanTask, Pick<ShardTask, 'pinnedTranscripts' | 'compressed'> {
  threads: number;
}

export interface AnnotatedShards {
  plan: VariantFilePlan;
  results: ShardResult[];
}

/** Each thread compiles the code and loads the gene models again, which for less text costs more than it saves. */
const SMALL_TEXT_BYTES = 2 ** 23;
const USUAL_COMPRESSION = 8;
/** Enough that the threads finish close together. */
const SHARDS_PER_THREAD = 16;
const SMALLEST_SHARD_BYTES = 2 ** 18;

/** Plans a file on the calling thread, while other threads annotate the shards that are already cut. */
export async function planAndAnnotate(
  { threads, pinnedTranscripts, compressed, ...task }: FileTask,
  { onProgress }: WorkOptions = {},
): Promise<AnnotatedShards> {
  const { directory, assembly, annotation } = task;
  const taskOf = (shard: Shard): ShardTask => ({
    shard,
    directory,
    assembly,
    annotation,
    pinnedTranscripts,
    compressed,
    rows: false,
  });

  if (threads === 1 || (await isSmall(task.inputPath))) {
    const [plan, { annotatePart }] = await Promise.all([
      planFile(task, {}),
      import('./shard/annotate-part.js'),
    ]);
    const results: ShardResult[] = [];
    for (const shard of plan.shards) {
      results.push(await annotatePart(taskOf(shard), {}));
      onProgress?.(results.length / plan.shards.length);
      // Lets Ctrl-C be heard.
      await setImmediate();
    }
    return { plan, results };
  }

  const pool = pipelinePool(threads);
  let batch = new ShardBatch(pool);
  try {
    const sizing = { shardsWanted: SHARDS_PER_THREAD * threads, smallestBytes: SMALLEST_SHARD_BYTES };
    const plan = await planFile(
      { ...task, sizing },
      {
        onShard: (shard) => batch.start(taskOf(shard)),
        onUnsorted: () => {
          void batch.abandon();
          batch = new ShardBatch(pool);
        },
      },
    );
    const results: ShardResult[] = [];
    for (const result of batch.results) {
      results.push(await result);
      onProgress?.(results.length / plan.shards.length);
    }
    return { plan, results };
  } catch (error) {
    await batch.abandon();
    throw error;
  }
}

async function isSmall(path: string): Promise<boolean> {
  const file = await open(path);
  try {
    const { buffer } = await file.read(Buffer.alloc(2), 0, 2, 0);
    return (await file.stat()).size * (isGzip(buffer) ? USUAL_COMPRESSION : 1) < SMALL_TEXT_BYTES;
  } finally {
    await file.close();
  }
}

class ShardBatch {
  readonly results: Promise<ShardResult>[] = [];
  private readonly controller = new AbortController();

  constructor(private readonly pool: PipelinePool) {
    setMaxListeners(0, this.controller.signal);
  }

  start(task: ShardTask): void {
    const result = this.pool.run('annotate', task, { signal: this.controller.signal });
    // A failure is reported when its turn comes, and must not count as unhandled until then.
    result.catch(() => {});
    this.results.push(result);
  }

  async abandon(): Promise<void> {
    this.controller.abort();
    await Promise.allSettled(this.results);
  }
}
