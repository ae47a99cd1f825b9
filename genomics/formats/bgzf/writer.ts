import { closeSync, openSync, writeFileSync } from 'node:fs';
import { ByteWriter } from '../byte-writer.js';
import {
  BLOCK_TEXT_BYTES,
  type Deflate,
  END_OF_FILE,
  virtualOffset,
  writeBlock,
  zlibDeflate,
} from './block.js';

export interface BgzfOptions {
  deflate?: Deflate;
  /** Blocks are gathered until they are this large, so that the sink is called less often. */
  sinkBytes?: number;
}

/** Turns text into BGZF blocks. Append to `text`, and call `drain` now and then. */
export class BgzfWriter {
  readonly text = new ByteWriter(1 << 12);
  private readonly blocks = new ByteWriter(0);
  private readonly blockOffsets = [0];
  private drainedBytes = 0;

  /** `sink` must be done with the bytes when it returns. */
  constructor(
    private readonly sink: (blocks: Buffer) => void,
    private readonly options: BgzfOptions = {},
  ) {}

  /** How much text has been appended in all. */
  get textOffset(): number {
    return this.drainedBytes + this.text.length;
  }

  /** Writes every block that is full. */
  drain(): void {
    const { text } = this;
    if (text.length < BLOCK_TEXT_BYTES) return;
    let start = 0;
    for (; start + BLOCK_TEXT_BYTES <= text.length; start += BLOCK_TEXT_BYTES) {
      this.emit(text.buffer.subarray(start, start + BLOCK_TEXT_BYTES));
    }
    text.buffer.copyWithin(0, start, text.length);
    text.length -= start;
  }

  /** Writes the rest, without an end marker, so that parts can be joined. */
  finish(): void {
    this.drain();
    if (this.text.length > 0) this.emit(this.text.view());
    this.text.clear();
    this.flush();
  }

  /** Where a `textOffset` ended up. Call it after `finish`. */
  virtualOffsetOf(textOffset: number): number {
    if (textOffset === this.drainedBytes) return virtualOffset(this.blockOffsets.at(-1)!, 0);
    const block = Math.floor(textOffset / BLOCK_TEXT_BYTES);
    return virtualOffset(this.blockOffsets[block], textOffset % BLOCK_TEXT_BYTES);
  }

  private emit(text: Buffer): void {
    const { blocks } = this;
    const { deflate = zlibDeflate, sinkBytes = 1 << 18 } = this.options;
    const before = blocks.length;
    writeBlock(blocks, text, deflate);
    this.blockOffsets.push(this.blockOffsets.at(-1)! + blocks.length - before);
    this.drainedBytes += text.length;
    if (blocks.length >= sinkBytes) this.flush();
  }

  private flush(): void {
    this.sink(this.blocks.view());
    this.blocks.clear();
  }
}

/** A whole bgzipped file. It compresses on the calling thread. */
export class BgzfFileWriter {
  private readonly file: number;
  private readonly blocks = new BgzfWriter((block) => writeFileSync(this.file, block));

  constructor(path: string) {
    this.file = openSync(path, 'w');
  }

  write(data: string | Uint8Array): void {
    if (typeof data === 'string') this.blocks.text.text(data);
    else this.blocks.text.bytes(data);
    this.blocks.drain();
  }

  close(): void {
    try {
      this.blocks.finish();
      writeFileSync(this.file, END_OF_FILE);
    } finally {
      closeSync(this.file);
    }
  }
}

/** The blocks of `text`, without an end marker. */
export function bgzfBlocks(text: Uint8Array): Buffer {
  const blocks = new ByteWriter();
  for (let start = 0; start < text.length; start += BLOCK_TEXT_BYTES) {
    writeBlock(blocks, text.subarray(start, start + BLOCK_TEXT_BYTES), zlibDeflate);
  }
  return blocks.view();
}
