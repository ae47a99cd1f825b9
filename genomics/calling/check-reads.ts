import { Problem } from '../../common/problem.js';
import type { WorkOptions } from '../../common/work.js';
import { checkFastq, type FastqFile, type FastqSummary } from '../formats/fastq/check.js';
import { type Assay, SEQUENCERS } from './assay.js';

const LONGEST_SHORT_READS = 1000;

/** Checks one sample's files through, and that they are the kind of reads that was declared. */
export async function checkReads(
  assay: Assay,
  files: FastqFile[],
  options?: WorkOptions,
): Promise<FastqSummary> {
  const summary = await checkFastq(files, options);
  const meanLength = Math.round(summary.bases / summary.reads);
  if (!SEQUENCERS[assay.sequencer].longReads && meanLength > LONGEST_SHORT_READS) {
    throw new Problem(
      'invalid_reads',
      `${files[0].name} has reads of ${meanLength} bases on average, too long for ${assay.sequencer}. Set sequencer_type to pacbio or ont.`,
    );
  }
  return summary;
}
