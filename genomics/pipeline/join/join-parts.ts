import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { WorkOptions } from '../../../common/work.js';
import { END_OF_FILE } from '../../formats/bgzf/block.js';
import { bgzfBlocks } from '../../formats/bgzf/writer.js';
import { IndexBuilder } from '../../formats/tabix/index-builder.js';
import type { JoinResult, ShardResult } from '../types.js';
import { combineParts } from './combine.js';

export interface JoinTask {
  results: ShardResult[];
  directory: string;
}

const VCF_FILE = 'variants.vcf.gz';

/** `joinShards` on the calling thread. BGZF parts join by concatenation, so nothing is inflated. */
export function joinParts({ results, directory }: JoinTask, work: WorkOptions): JoinResult {
  const { header, parts, counts, warnings } = combineParts(results, directory);
  const headerBlocks = bgzfBlocks(Buffer.from(header));
  const index = new IndexBuilder();
  const buffer = Buffer.allocUnsafe(1 << 20);
  const file = openSync(join(directory, VCF_FILE), 'w');
  try {
    writeFileSync(file, headerBlocks);
    let offset = headerBlocks.length;
    for (const [number, part] of parts.entries()) {
      work.signal?.throwIfAborted();
      work.onProgress?.(number / parts.length);
      index.add(part.index!, offset);
      append(part.path, file, buffer);
      offset += part.bytes;
    }
    writeFileSync(file, END_OF_FILE);
  } finally {
    closeSync(file);
  }
  const { extension, bytes } = index.build();
  writeFileSync(join(directory, VCF_FILE + extension), bytes);
  return { vcfFile: VCF_FILE, indexFile: VCF_FILE + extension, counts, warnings };
}

function append(path: string, target: number, buffer: Buffer): void {
  const source = openSync(path, 'r');
  try {
    for (let count = readSync(source, buffer); count > 0; count = readSync(source, buffer)) {
      writeFileSync(target, buffer.subarray(0, count));
    }
  } finally {
    closeSync(source);
  }
}
