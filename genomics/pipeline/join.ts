import type { WorkOptions } from '../../common/work.js';
import { sharedPool } from './threads/shared-pool.js';
import type { JoinResult, ShardResult } from './types.js';

/** Makes the bgzipped VCF and its index in `directory`, from the `files` of every shard's result there. */
export async function joinShards(
  results: ShardResult[],
  directory: string,
  work: WorkOptions = {},
): Promise<JoinResult> {
  return sharedPool().run('join', { results, directory }, work);
}
