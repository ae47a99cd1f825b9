import { writeFileSync } from 'node:fs';
import { blockSize, textSizeOfBlock, virtualOffset } from '../bgzf/block.js';
import { readInflated } from '../bgzf/reader.js';
import { lastBase } from '../vcf/alleles.js';
import { NO_LIMITS, VcfScanner } from '../vcf/scanner.js';
import { IndexFragmentBuilder } from './fragment.js';
import { IndexBuilder } from './index-builder.js';

/** Indexes a sorted, bgzipped VCF with Unix line ends. Gives what it added to the path: `.tbi` or `.csi`. */
export async function indexVcf(path: string): Promise<string> {
  const fragment = new IndexFragmentBuilder();
  const scanner = new VcfScanner(
    {
      record: (record, _line, offset) =>
        fragment.add(
          record.chrom,
          record.pos,
          lastBase(record),
          offset,
          offset + record.end - record.start + 1,
        ),
    },
    NO_LIMITS,
  );
  const blockOffsets = [0];
  const textOffsets = [0];
  for await (const { text, blocks } of readInflated(path)) {
    if (blocks === null) throw new Error(`${path} is not bgzipped.`);
    for (let end = 0; end < blocks.length;) {
      const size = blockSize(blocks, end)!;
      end += size;
      blockOffsets.push(blockOffsets.at(-1)! + size);
      textOffsets.push(textOffsets.at(-1)! + textSizeOfBlock(blocks, end));
    }
    scanner.push(text);
  }
  scanner.finish();

  let block = 0;
  const index = new IndexBuilder();
  const virtualOffsetOf = (offset: number): number => {
    while (offset > textOffsets[block] && offset >= textOffsets[block + 1]) block++;
    return virtualOffset(blockOffsets[block], offset - textOffsets[block]);
  };
  index.add(fragment.build(virtualOffsetOf), 0);
  const { extension, bytes } = index.build();
  writeFileSync(path + extension, bytes);
  return extension;
}
