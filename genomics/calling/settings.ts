import { availableParallelism } from 'node:os';
import { z } from 'zod';
import { wholeNumber } from '../../common/settings.js';

export const callingSettings = z.object({
  VARLOOM_ALIGNER_THREADS: wholeNumber(availableParallelism()).describe(
    'Threads that align one sample. Default: one for each core.',
  ),
  VARLOOM_CALLING_SHARD_BASES: wholeNumber(20_000_000).describe(
    'Aligned bases that one calling step takes on. It changes how work is spread, and no call.',
  ),
  VARLOOM_CHECK_CALLING_PROGRAMS: z
    .stringbool({ error: 'expected true or false' })
    .default(true)
    .describe(
      'Whether the gateway refuses reads while it lacks the calling programs. Turn it off where only workers have them.',
    ),
});
