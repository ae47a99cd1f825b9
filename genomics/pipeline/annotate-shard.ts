import { readSettings } from '../../common/settings.js';
import { annotationSettings } from '../annotation/settings.js';
import { sharedPool } from './threads/shared-pool.js';
import type { Shard, ShardOptions, ShardResult } from './types.js';

/** Annotates one shard on one thread. It reads `shard.files` in `directory`, and writes its own files there. */
export async function annotateShard(
  shard: Shard,
  directory: string,
  { signal, onProgress, ...request }: ShardOptions,
): Promise<ShardResult> {
  const pinnedTranscripts = readSettings(annotationSettings).VARLOOM_PINNED_TRANSCRIPTS;
  const task = { ...request, shard, directory, pinnedTranscripts, compressed: true };
  return sharedPool().run('annotate', task, { signal, onProgress });
}
