import { BLOCK_TEXT_BYTES, type Deflate, zlibDeflate } from '../../genomics/formats/bgzf/block.js';
import { Deflater } from '../../genomics/formats/bgzf/deflater.js';
import { readInflated } from '../../genomics/formats/bgzf/reader.js';

const BLOCKS = 300;
const PASSES = 4;

/** Our deflater beside zlib's fastest level, on the start of an annotated VCF. */
export async function compareDeflaters(path: string): Promise<string> {
  const blocks: Buffer[] = [];
  for await (const { text } of readInflated(path)) {
    if (blocks.push(text.subarray(0, BLOCK_TEXT_BYTES)) === BLOCKS) break;
  }
  const ours = timeDeflate(new Deflater().deflate, blocks);
  const zlib = timeDeflate(zlibDeflate, blocks);
  const speed = (zlib.milliseconds / ours.milliseconds).toFixed(2);
  return `our deflater is ${speed} times as fast as zlib, for ${(ours.bytes / zlib.bytes).toFixed(2)} times the bytes`;
}

/** Each block counts with its quickest pass. */
function timeDeflate(deflate: Deflate, blocks: Buffer[]): { milliseconds: number; bytes: number } {
  const quickest = blocks.map(() => Infinity);
  let bytes = 0;
  for (let pass = 0; pass < PASSES; pass++) {
    for (const [index, block] of blocks.entries()) {
      const started = performance.now();
      bytes += deflate(block).length / PASSES;
      quickest[index] = Math.min(quickest[index], performance.now() - started);
    }
  }
  return { milliseconds: quickest.reduce((sum, time) => sum + time), bytes };
}
