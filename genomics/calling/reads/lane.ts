import { open } from 'node:fs/promises';
import { constants, gunzipSync } from 'node:zlib';
import type { Warning } from '../../../common/warning.js';
import type { FastqFile, FastqSummary } from '../../formats/fastq/check.js';
import { isGzip } from '../../formats/sniff.js';

/** Reads that were sequenced together: one FASTQ file, the two of a pair, or one BAM or CRAM. */
export type Lane = FastqFile[];

export interface LaneSummary extends FastqSummary {
  format: 'fastq' | 'bam' | 'cram';
  paired: boolean;
  aligned: boolean;
}

/** What the check of a sample's files found. The counts are over all of its lanes. */
export interface ReadsSummary extends Omit<FastqSummary, 'qualityOffset'> {
  lanes: LaneSummary[];
  warnings: Warning[];
}

const HEAD_BYTES = 1024;

/** A file's first bytes, inflated where it is gzipped. Names are no guide, since users get them wrong. */
export async function headOf(path: string): Promise<{ head: Buffer; gzipped: boolean }> {
  const file = await open(path);
  const { buffer, bytesRead } = await file
    .read(Buffer.alloc(HEAD_BYTES), 0, HEAD_BYTES, 0)
    .finally(() => file.close());
  const head = buffer.subarray(0, bytesRead);
  if (!isGzip(head)) return { head, gzipped: false };
  try {
    return { head: gunzipSync(head, { finishFlush: constants.Z_SYNC_FLUSH }), gzipped: true };
  } catch {
    // The check that reads the whole file says where it is corrupt.
    return { head: Buffer.alloc(0), gzipped: true };
  }
}

export function formatOf(head: Buffer): LaneSummary['format'] {
  const magic = head.toString('latin1', 0, 4);
  return magic === 'BAM\x01' ? 'bam' : magic === 'CRAM' ? 'cram' : 'fastq';
}
