import { closeSync, openSync, writeFileSync } from 'node:fs';
import { ByteWriter } from '../byte-writer.js';
import { BLOCK_TEXT_BYTES, deflateBlock, END_OF_FILE, virtualOffset } from './block.js';

/** Turns text into BGZF blocks. Append to `text`, and call `drain` now and then. */
export class BgzfWriter {
  readonly text: ByteWriter;
  private readonly blockOffsets = [0];
  private drainedBytes = 0;

  /** `sink` must be done with a block when it returns. */
  constructor(
    private readonly sink: (block: Buffer) => void,
    capacity = 2 * BLOCK_TEXT_BYTES,
  ) {
    this.text = new ByteWriter(capacity);
  }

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
  }

  /** Where a `textOffset` ended up. Call it after `finish`. */
  virtualOffsetOf(textOffset: number): number {
    if (textOffset === this.drainedBytes) return virtualOffset(this.blockOffsets.at(-1)!, 0);
    const block = Math.floor(textOffset / BLOCK_TEXT_BYTES);
    return virtualOffset(this.blockOffsets[block], textOffset % BLOCK_TEXT_BYTES);
  }

  private emit(text: Buffer): void {
    const block = deflateBlock(text);
    this.blockOffsets.push(this.blockOffsets.at(-1)! + block.length);
    this.drainedBytes += text.length;
    this.sink(block);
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
  const blocks: Buffer[] = [];
  for (let start = 0; start < text.length; start += BLOCK_TEXT_BYTES) {
    blocks.push(Buffer.from(deflateBlock(text.subarray(start, start + BLOCK_TEXT_BYTES))));
  }
  return Buffer.concat(blocks);
}
