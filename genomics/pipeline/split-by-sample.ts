import type { Assembly } from '../../common/assembly.js';
import type { Warning } from '../../common/warning.js';
import type { WorkOptions } from '../../common/work.js';
import { readInflated } from '../formats/bgzf/reader.js';
import type { VcfHeader } from '../formats/vcf/header.js';
import { NO_LIMITS, VcfScanner } from '../formats/vcf/scanner.js';
import { sharedPool } from './threads/shared-pool.js';
import type { SplitResult } from './types.js';

/** Each sample holds about two blocks in memory while it is written. */
const MOST_SAMPLES_A_PASS = 1000;

/**
 * Writes to `directory` a bgzipped, indexed VCF for each sample of a sorted VCF, with the variants that it
 * carries. A record without genotypes goes to every sample.
 */
export async function splitBySample(
  vcfPath: string,
  directory: string,
  { assembly, ...work }: WorkOptions & { assembly: Assembly },
): Promise<SplitResult> {
  const sampleCount = (await readHeader(vcfPath)).samples.length;
  if (sampleCount === 0) {
    return {
      samples: [],
      warnings: [{ code: 'no_samples', message: 'The file has no sample columns, so it was not split.' }],
    };
  }
  const pool = sharedPool();
  const groupSize = Math.min(MOST_SAMPLES_A_PASS, Math.ceil(sampleCount / pool.size));
  const progress = Array.from({ length: Math.ceil(sampleCount / groupSize) }, () => 0);
  const outcomes = await Promise.allSettled(
    progress.map((_, group) => {
      const task = {
        vcfPath,
        directory,
        assembly,
        firstSample: group * groupSize,
        endSample: (group + 1) * groupSize,
      };
      const onProgress = (fraction: number): void => {
        progress[group] = fraction;
        work.onProgress?.(progress.reduce((sum, share) => sum + share) / progress.length);
      };
      return pool.run('split', task, { signal: work.signal, onProgress });
    }),
  );
  const groups = outcomes.map((outcome) => {
    if (outcome.status === 'rejected') throw outcome.reason;
    return outcome.value;
  });
  const ungenotyped: Warning = {
    code: 'no_genotypes',
    message: "Some records have no GT, so it is unknown who carries them. Every sample's VCF has them.",
    count: groups[0].recordsWithoutGenotypes,
  };
  return {
    samples: groups.flatMap(({ samples }) => samples),
    warnings: ungenotyped.count ? [ungenotyped] : [],
  };
}

async function readHeader(path: string): Promise<VcfHeader> {
  const found: VcfHeader[] = [];
  const scanner = new VcfScanner({ header: (header) => void found.push(header), record() {} }, NO_LIMITS);
  for await (const { text } of readInflated(path)) {
    scanner.push(text);
    if (found.length > 0) return found[0];
  }
  scanner.finish();
  return found[0];
}
