import { availableParallelism, totalmem } from 'node:os';
import { z } from 'zod';
import { wholeNumber } from '../../common/settings.js';

/** The rest is left to the worker itself, and to annotation. */
const CALLING_SHARE_OF_MEMORY = 0.8;

const machineBytes = Math.min(totalmem(), process.constrainedMemory() || Infinity);

export const callingSettings = z.object({
  VARLOOM_ALIGNER_THREADS: wholeNumber(availableParallelism()).describe(
    'Threads that align one sample. Default: one for each core.',
  ),
  VARLOOM_CALLING_THREADS: wholeNumber(availableParallelism()).describe(
    "Threads that all of a worker's calling steps share. Default: one for each core.",
  ),
  VARLOOM_CALLING_MEMORY_BYTES: wholeNumber(Math.floor(CALLING_SHARE_OF_MEMORY * machineBytes)).describe(
    "Memory that all of a worker's calling steps share. Default: 80% of the machine's or the container's.",
  ),
  VARLOOM_CALLING_SHARD_BASES: wholeNumber(20_000_000).describe(
    'Aligned bases that one calling step takes on. It changes how work is spread, and no call.',
  ),
  VARLOOM_GERMLINE_CALLER: z
    .enum(['deepvariant'], { error: 'expected deepvariant, or nothing' })
    .optional()
    .describe(
      'Set it to `deepvariant` on the gateway to have DeepVariant call the germline variants of new jobs.',
    ),
  VARLOOM_CHECK_CALLING_PROGRAMS: z
    .stringbool({ error: 'expected true or false' })
    .default(true)
    .describe(
      'Whether the gateway refuses reads while it lacks the calling programs. Turn it off where only workers have them.',
    ),
});
