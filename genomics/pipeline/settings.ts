import { availableParallelism } from 'node:os';
import { z } from 'zod';
import { readSettings, wholeNumber } from '../../common/settings.js';
import type { FileLimits } from './types.js';

export const pipelineSettings = z.object({
  VARLOOM_THREADS: wholeNumber(availableParallelism()).describe(
    'Threads that read and annotate variant files in one process. Default: one for each core.',
  ),
  VARLOOM_SHARD_BYTES: wholeNumber(0, 0).describe(
    "The text that one shard of a variant file should hold. At 0 it follows from the file's size.",
  ),
  VARLOOM_MAX_INFLATED_BYTES: wholeNumber(2 ** 40).describe(
    'The most text that a variant file may inflate to.',
  ),
  VARLOOM_MAX_LINE_BYTES: wholeNumber(64 * 2 ** 20).describe(
    "The longest line of a VCF, and its header's size.",
  ),
  VARLOOM_MAX_SAMPLES: wholeNumber(100_000).describe('The most sample columns in a VCF.'),
  VARLOOM_MAX_CONTIGS: wholeNumber(100_000).describe("The most contigs that a VCF's records may name."),
});

export function planSettings(): { limits: FileLimits; shardBytes: number | undefined } {
  const settings = readSettings(pipelineSettings);
  const limits = {
    maxInflatedBytes: settings.VARLOOM_MAX_INFLATED_BYTES,
    maxLineBytes: settings.VARLOOM_MAX_LINE_BYTES,
    maxSamples: settings.VARLOOM_MAX_SAMPLES,
    maxContigs: settings.VARLOOM_MAX_CONTIGS,
  };
  return { limits, shardBytes: settings.VARLOOM_SHARD_BYTES || undefined };
}
