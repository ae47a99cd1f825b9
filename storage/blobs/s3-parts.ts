import type { CopiedStretch } from '../../common/copied-stretch.js';

/** A part of a multipart upload: sent from the file, or copied by the server from another blob. */
export type Part = CopiedStretch | { source: null; offset: number; bytes: number };

/** S3's own limits. Only the last part may be smaller than the smallest. */
export const PART_LIMITS = { count: 10_000, smallestBytes: 5 << 20, largestBytes: 5 * 2 ** 30 };
const USUAL_PART_BYTES = 16 << 20;

/** A part's size that fits a blob of `bytes` within the limit on their number. */
export function partBytesFor(bytes: number): number {
  return Math.max(USUAL_PART_BYTES, Math.ceil(bytes / PART_LIMITS.count));
}

/** Cuts a file into parts, of which as many as the limits allow are copies. `stretches` are in order. */
export function planParts(fileBytes: number, stretches: readonly CopiedStretch[]): Part[] {
  const parts: Part[] = [];
  let planned = 0;
  const sendUpTo = (end: number): void => {
    const partBytes = partBytesFor(fileBytes);
    while (planned < end) {
      const left = end - planned;
      const bytes = left < partBytes + PART_LIMITS.smallestBytes ? left : partBytes;
      parts.push({ source: null, offset: planned, bytes });
      planned += bytes;
    }
  };
  for (const { source, sourceOffset, offset, bytes } of stretches) {
    // A gap too small to be a part takes the start of the stretch with it.
    const start = offset === planned ? offset : Math.max(offset, planned + PART_LIMITS.smallestBytes);
    const copied = offset + bytes - start;
    if (copied < PART_LIMITS.smallestBytes || copied > PART_LIMITS.largestBytes) continue;
    sendUpTo(start);
    parts.push({ source, sourceOffset: sourceOffset + start - offset, offset: start, bytes: copied });
    planned += copied;
  }
  sendUpTo(fileBytes);
  return parts.length > PART_LIMITS.count ? planParts(fileBytes, []) : parts;
}
