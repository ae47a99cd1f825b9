import { buffer } from 'node:stream/consumers';
import { TBI } from '@gmod/tabix';
import { BlobFile } from 'generic-filehandle2';
import type { Assembly } from '../../../common/assembly.js';
import { compressedBlocks, inflateBlock, LARGEST_BLOCK_BYTES } from '../../formats/text/blocks.js';
import { damagedFile } from '../../formats/text/decompress.js';
import { canonicalContigName } from '../assemblies.js';
import type { NamedSpan } from '../install/plan.js';
import type { TextPiece } from '../layer.js';
import type { ByteCounter, StoredFile } from './stored-file.js';

/** A place in a BGZF file: a block's offset, and an offset in its text. */
interface Place {
  blockPosition: number;
  dataPosition: number;
}

interface Stretch {
  from: Place;
  to: Place;
}

/** Reading through a gap of this size costs less than another request. */
const BRIDGED_GAP_BYTES = 128 * 1024;
/** Where an exome would take thousands of requests, only the widest gaps are skipped. */
const MOST_REQUESTS = 300;

/** The header of a bgzipped VCF and the stretches of it that its tabix index names for some regions. */
export class IndexedVcf {
  private constructor(
    private readonly file: StoredFile,
    private readonly stretches: Stretch[],
  ) {}

  static async open(
    file: StoredFile,
    indexFile: StoredFile,
    assembly: Assembly,
    regions: readonly NamedSpan[],
  ): Promise<IndexedVcf> {
    const index = new TBI({ filehandle: await inMemory(indexFile) });
    const { refIdToName } = await index.getMetadata();
    const stretches: Stretch[] = [];
    let firstRecord: Place | null = null;
    for (const name of refIdToName) {
      firstRecord ??= (await index.blocksForRange(name, 0, 2 ** 29 - 1))[0]?.minv ?? null;
      const canonical = canonicalContigName(assembly, name);
      for (const { start, end } of regions.filter(({ chrom }) => chrom === canonical)) {
        for (const { minv, maxv } of await index.blocksForRange(name, start - 1, end))
          stretches.push({ from: minv, to: maxv });
      }
    }
    const header = {
      from: { blockPosition: 0, dataPosition: 0 },
      to: firstRecord ?? { blockPosition: file.size ?? Infinity, dataPosition: 0 },
    };
    return new IndexedVcf(file, withFewRequests([header, ...stretches]));
  }

  get bytes(): number {
    return this.stretches.reduce((sum, { from, to }) => sum + to.blockPosition - from.blockPosition, 0);
  }

  /** Whole lines: every record in the regions, once, and some beside them. `resumeAt` is a block's offset. */
  async *pieces(resumeAt: number, onBytes: ByteCounter): AsyncGenerator<TextPiece> {
    const { name } = this.file;
    let done = 0;
    for (const { from, to } of this.stretches) {
      const end = to.blockPosition + (to.dataPosition > 0 ? LARGEST_BLOCK_BYTES : 0);
      let position = Math.max(from.blockPosition, resumeAt);
      done += Math.min(position, to.blockPosition) - from.blockPosition;
      if (position > to.blockPosition || position >= end) continue;
      for await (const block of compressedBlocks(this.file.range(position, end), name)) {
        const first = position === from.blockPosition ? from.dataPosition : 0;
        const text = inflateBlock(block, name).subarray(
          first,
          position === to.blockPosition ? to.dataPosition : undefined,
        );
        position += block.length;
        yield { text, resumeAt: position };
        onBytes((done += block.length));
        if (position > to.blockPosition) break;
      }
      if (position < to.blockPosition + Math.sign(to.dataPosition))
        throw damagedFile(name, 'it is shorter than its index says');
    }
  }
}

export async function inMemory(file: StoredFile): Promise<BlobFile> {
  return new BlobFile(new Blob([await buffer(file.read())]));
}

function compare(a: Place, b: Place): number {
  return a.blockPosition - b.blockPosition || a.dataPosition - b.dataPosition;
}

function withFewRequests(stretches: Stretch[]): Stretch[] {
  const apart = joined(stretches, BRIDGED_GAP_BYTES);
  const gaps = apart.slice(1).map(({ from }, at) => from.blockPosition - apart[at].to.blockPosition);
  return joined(apart, gaps.sort((a, b) => b - a)[MOST_REQUESTS - 1] ?? 0);
}

function joined(stretches: Stretch[], bridgedBytes: number): Stretch[] {
  const result: Stretch[] = [];
  for (const { from, to } of stretches.sort((a, b) => compare(a.from, b.from))) {
    const last = result.at(-1);
    if (last === undefined || from.blockPosition > last.to.blockPosition + bridgedBytes)
      result.push({ from, to });
    else if (compare(to, last.to) > 0) last.to = to;
  }
  return result;
}
