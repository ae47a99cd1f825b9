import { createReadStream } from 'node:fs';
import { basename } from 'node:path';
import { virtualOffset } from '../bgzf/block.js';
import { compressedBlocks, inflateBlock } from '../text/blocks.js';
import { HASH, NEWLINE } from '../vcf/bytes.js';
import { lastBase } from '../vcf/alleles.js';
import { VcfHeader } from '../vcf/header.js';
import { VcfRecord } from '../vcf/record.js';
import { IndexFragmentBuilder } from './fragment.js';
import { type BuiltIndex, IndexBuilder } from './index-builder.js';

/** The index of a finished VCF, which is sorted and bgzipped. */
export async function indexVcf(path: string): Promise<BuiltIndex> {
  const name = basename(path);
  const fragment = new IndexFragmentBuilder();
  const record = new VcfRecord(new VcfHeader([]));
  let unfinished: Buffer[] = [];
  let lineStart = 0;
  let blockOffset = 0;
  for await (const block of compressedBlocks(createReadStream(path), name)) {
    const text = inflateBlock(block, name);
    let start = 0;
    for (let end; (end = text.indexOf(NEWLINE, start)) >= 0; unfinished = []) {
      const line = Buffer.concat([...unfinished, text.subarray(start, end)]);
      start = end + 1;
      const next =
        start < text.length
          ? virtualOffset(blockOffset, start)
          : virtualOffset(blockOffset + block.length, 0);
      if (line[0] !== HASH) {
        record.read(line, 0, line.length);
        fragment.add(record.chrom, record.pos, lastBase(record), lineStart, next);
      }
      lineStart = next;
    }
    unfinished.push(text.subarray(start));
    blockOffset += block.length;
  }
  const index = new IndexBuilder();
  index.add(
    fragment.build((offset) => offset),
    0,
  );
  return index.build();
}
