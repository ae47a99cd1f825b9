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
});
