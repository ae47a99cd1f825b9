import { createWriteStream } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { Shard } from '../../genomics/calling/scatter.js';
import { sliceBam } from '../../genomics/formats/bam/slice.js';
import { jobFilePath } from '../job-files.js';
import { resultOf } from './checkpoints.js';
import type { CallingContext } from './context.js';

/** The path of a sample's BAM on this machine, with its index beside it. */
export async function localAlignment(context: CallingContext, position: number): Promise<string> {
  const { bamKey, indexKey } = await resultOf(context, 'alignment', position);
  const bam = await jobFilePath(context, bamKey);
  await jobFilePath(context, indexKey);
  return bam;
}

/** The same, but from a remote store only the reads around the shard are fetched. */
export async function alignmentOfShard(
  context: CallingContext,
  position: number,
  shard: Shard,
): Promise<string> {
  const { services, workspace, signal } = context;
  const { blobs } = services;
  if (!blobs.remote) return localAlignment(context, position);
  const { bamKey, indexKey } = await resultOf(context, 'alignment', position);
  const slice = sliceBam(
    (start, end) => blobs.read(bamKey, { start, end }),
    await readFile(await jobFilePath(context, indexKey)),
    Object.entries(shard.examined).map(([index, bounds]) => ({
      contigIndex: Number(index),
      start: bounds[0],
      end: bounds.at(-1)!,
    })),
  );
  if (slice === null) return localAlignment(context, position);
  const bam = workspace.path(`sample_${position + 1}.bam`);
  await pipeline(slice, createWriteStream(bam), { signal });
  await workspace.run(['samtools', 'index', bam]);
  return bam;
}
