import { crc32 } from 'node:zlib';
import { Problem } from '../../../common/problem.js';

// Beside each file of a bundle lies its checksum file: a header, then the CRC-32 of each block of the file.

export const CHECKSUM_SUFFIX = '.crc';
export const CHECKED_BLOCK_BYTES = 4096;
export const HEADER_BYTES = 16;
/** The last character is the format's version. The file's length follows it. */
const MAGIC = 'VLMCRC\x001';

export function headerFor(fileBytes: number): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, MAGIC, 'latin1');
  header.writeDoubleLE(fileBytes, MAGIC.length);
  return header;
}

/** The CRC-32 of each block of the bytes, the last of which may be short. */
export function blockChecksums(bytes: Uint8Array): Buffer {
  const checksums = Buffer.allocUnsafe(4 * Math.ceil(bytes.length / CHECKED_BLOCK_BYTES));
  for (let at = 0, start = 0; at < checksums.length; at += 4, start += CHECKED_BLOCK_BYTES)
    checksums.writeUInt32LE(crc32(bytes.subarray(start, start + CHECKED_BLOCK_BYTES)), at);
  return checksums;
}

/** The checksum file that belongs to this content. */
export async function checksumFileOf(content: AsyncIterable<Buffer>): Promise<Buffer> {
  const checksums: Buffer[] = [];
  let rest: Buffer = Buffer.alloc(0);
  let fileBytes = 0;
  for await (const chunk of content) {
    fileBytes += chunk.length;
    const bytes = rest.length === 0 ? chunk : Buffer.concat([rest, chunk]);
    const whole = bytes.length - (bytes.length % CHECKED_BLOCK_BYTES);
    checksums.push(blockChecksums(bytes.subarray(0, whole)));
    rest = bytes.subarray(whole);
  }
  return Buffer.concat([headerFor(fileBytes), ...checksums, blockChecksums(rest)]);
}

export function damagedReference(path: string, fault: string): Problem {
  return new Problem(
    'data_damaged',
    `The reference file ${path} ${fault}. The operator can run the same "varloom data install" again, or "varloom verify --repair --from BACKUP".`,
  );
}
