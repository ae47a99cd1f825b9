import { closeSync, openSync, writeFileSync } from 'node:fs';
import { Deflater } from '../../formats/bgzf/deflater.js';
import { BgzfWriter } from '../../formats/bgzf/writer.js';
import type { ByteWriter } from '../../formats/byte-writer.js';
import { type IndexFragment, IndexFragmentBuilder } from '../../formats/tabix/fragment.js';

const PLAIN_FLUSH_BYTES = 1 << 18;

/** One shard's share of the output: BGZF blocks with their index fragment, or plain text. */
export class PartFile {
  readonly out: ByteWriter;
  private readonly file: number;
  private readonly blocks = new BgzfWriter((block) => writeFileSync(this.file, block), {
    deflate: new Deflater().deflate,
  });
  private readonly fragment = new IndexFragmentBuilder();
  private recordStart = 0;

  constructor(
    path: string,
    private readonly compressed: boolean,
  ) {
    this.file = openSync(path, 'w');
    this.out = this.blocks.text;
  }

  /** Says that `out` now ends with a whole record, which covers the bases `first` to `last`. */
  endRecord(chrom: string, first: number, last: number): void {
    if (this.compressed) {
      const end = this.blocks.textOffset;
      this.fragment.add(chrom, first, last, this.recordStart, end);
      this.recordStart = end;
      this.blocks.drain();
    } else if (this.out.length >= PLAIN_FLUSH_BYTES) {
      this.flushPlain();
    }
  }

  finish(): IndexFragment | null {
    if (!this.compressed) {
      this.flushPlain();
      return null;
    }
    this.blocks.finish();
    return this.fragment.build((offset) => this.blocks.virtualOffsetOf(offset));
  }

  close(): void {
    closeSync(this.file);
  }

  private flushPlain(): void {
    writeFileSync(this.file, this.out.view());
    this.out.clear();
  }
}
