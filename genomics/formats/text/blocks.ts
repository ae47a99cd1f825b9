import { gunzipSync } from 'node:zlib';
import { messageOf } from '../../../common/problem.js';
import { BLOCK_HEADER_BYTES, blockSize } from '../bgzf/block.js';
import { damagedFile } from './decompress.js';

export const LARGEST_BLOCK_BYTES = 2 ** 16;

/** Cuts a stream that begins at a BGZF block into its blocks. A last, unfinished one is left out. */
export async function* compressedBlocks(input: AsyncIterable<Buffer>, name: string): AsyncGenerator<Buffer> {
  let pending: Buffer = Buffer.alloc(0);
  for await (const chunk of input) {
    pending = Buffer.concat([pending, chunk]);
    while (pending.length >= BLOCK_HEADER_BYTES) {
      const size = blockSize(pending);
      if (size === null) throw damagedFile(name, 'a broken BGZF block');
      if (size > pending.length) break;
      yield pending.subarray(0, size);
      pending = pending.subarray(size);
    }
  }
}

export function inflateBlock(block: Buffer, name: string): Buffer {
  try {
    return gunzipSync(block, { chunkSize: LARGEST_BLOCK_BYTES + 1 });
  } catch (error) {
    throw damagedFile(name, messageOf(error));
  }
}
