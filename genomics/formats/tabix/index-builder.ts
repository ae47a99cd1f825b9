import { END_OF_FILE } from '../bgzf/block.js';
import { bgzfBlocks } from '../bgzf/writer.js';
import { ByteWriter } from '../byte-writer.js';
import { type IndexFragment, RUN_FIELDS, WINDOW_BITS } from './fragment.js';

export interface BuiltIndex {
  extension: '.tbi' | '.csi';
  bytes: Buffer;
}

/** Five levels of bins reach 2^29 bases, which is all that TBI allows. Six reach every VCF position. */
const TBI_DEPTH = 5;
const CSI_DEPTH = 6;
/** Format 2 (VCF), the columns of contig, start and end, the comment character, and lines to skip. */
const VCF_LAYOUT = [2, 1, 2, 0, '#'.charCodeAt(0), 0];

/** Joins the fragments of a bgzipped VCF's parts into the index that tabix would make of the whole. */
export class IndexBuilder {
  private readonly contigs = new Map<string, ContigIndex>();

  /** Adds the next part, which starts `fileOffset` bytes into the file. */
  add(fragment: IndexFragment, fileOffset: number): void {
    for (const { name, records, runs, end } of fragment) {
      const contig = this.contigs.get(name) ?? new ContigIndex();
      this.contigs.set(name, contig);
      contig.records += records;
      for (let at = 0; at < runs.length; at += RUN_FIELDS) {
        const next = runs[at + RUN_FIELDS + 2] ?? end;
        contig.addRun(
          runs[at],
          runs[at + 1],
          contig.place(fileOffset, runs[at + 2]),
          contig.place(fileOffset, next),
        );
      }
    }
  }

  build(): BuiltIndex {
    const contigs = [...this.contigs.values()];
    const fitsTbi = contigs.every(({ windows }) => windows.length <= 8 ** TBI_DEPTH);
    const names = Buffer.from([...this.contigs.keys()].map((name) => `${name}\0`).join(''));
    const layout = [...VCF_LAYOUT, names.length];
    const out = new ByteWriter();
    out.ascii(fitsTbi ? 'TBI\x01' : 'CSI\x01');
    const opening = fitsTbi ? [contigs.length] : [WINDOW_BITS, CSI_DEPTH, layout.length * 4 + names.length];
    for (const value of [...opening, ...layout]) out.uint32(value);
    out.bytes(names);
    if (!fitsTbi) out.uint32(contigs.length);
    for (const contig of contigs) contig.write(out, fitsTbi ? TBI_DEPTH : CSI_DEPTH);
    return {
      extension: fitsTbi ? '.tbi' : '.csi',
      bytes: Buffer.concat([bgzfBlocks(out.view()), END_OF_FILE]),
    };
  }
}

/** Offsets can outgrow a double, so they are kept once, in halves, and named by their number: a "place". */
class ContigIndex {
  records = 0;
  /** For each window, the place of the first record that reaches it or lies beyond it. */
  readonly windows: number[] = [];
  private readonly offsetHalves: number[] = [];
  /** The places where each chunk starts and ends, by `binKey`. */
  private readonly bins = new Map<number, number[]>();

  /** Places are asked for in the order of the file. */
  place(fileOffset: number, virtualOffsetInPart: number): number {
    const block = fileOffset + Math.floor(virtualOffsetInPart / 0x10000);
    const low = (block % 0x10000) * 0x10000 + (virtualOffsetInPart % 0x10000);
    const high = Math.floor(block / 0x10000);
    const halves = this.offsetHalves;
    if (halves.at(-2) !== low || halves.at(-1) !== high) halves.push(low, high);
    return halves.length / 2 - 1;
  }

  addRun(firstWindow: number, lastWindow: number, start: number, end: number): void {
    while (this.windows.length <= lastWindow) this.windows.push(start);
    const key = binKey(firstWindow, lastWindow);
    const chunks = this.bins.get(key);
    if (!chunks) this.bins.set(key, [start, end]);
    else if (chunks.at(-1) === start) chunks[chunks.length - 1] = end;
    else chunks.push(start, end);
  }

  write(out: ByteWriter, depth: number): void {
    const isCsi = depth === CSI_DEPTH;
    out.uint32(this.bins.size + 1);
    for (const [key, chunks] of this.bins) {
      const height = key & 7;
      const number = key >> 3;
      out.uint32(firstBinOfLevel(depth - height) + number);
      if (isCsi) this.writeOffset(out, this.windows[number << (3 * height)]);
      out.uint32(chunks.length / 2);
      for (const place of chunks) this.writeOffset(out, place);
    }
    // htslib's extra bin, which holds the contig's extent and its count of records.
    for (const value of [firstBinOfLevel(depth + 1) + 1, ...(isCsi ? [0, 0] : []), 2]) out.uint32(value);
    this.writeOffset(out, 0);
    this.writeOffset(out, this.offsetHalves.length / 2 - 1);
    for (const value of [this.records, 0, 0, 0]) out.uint32(value);
    if (isCsi) return;
    out.uint32(this.windows.length);
    for (const place of this.windows) this.writeOffset(out, place);
  }

  private writeOffset(out: ByteWriter, place: number): void {
    out.uint32(this.offsetHalves[2 * place]);
    out.uint32(this.offsetHalves[2 * place + 1]);
  }
}

/** The smallest bin over both windows: its number in its level, and its height above the windows in 3 bits. */
function binKey(firstWindow: number, lastWindow: number): number {
  let height = 0;
  while (firstWindow >> (3 * height) !== lastWindow >> (3 * height)) height++;
  return ((firstWindow >> (3 * height)) << 3) | height;
}

function firstBinOfLevel(level: number): number {
  return (8 ** level - 1) / 7;
}
