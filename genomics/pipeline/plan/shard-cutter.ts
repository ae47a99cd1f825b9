import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { TextChunk } from '../../formats/bgzf/reader.js';
import { bgzfBlocks } from '../../formats/bgzf/writer.js';
import { HEADER_FILE, writeShardFile } from '../shard-file.js';
import type { Shard } from '../types.js';
import type { CodonGuard } from './codon-guard.js';

/** Text that came without BGZF blocks is stored as it is, which is quickest, until there is this much of it. */
const PLAIN_BYTES = 2 ** 30;
/** A shard is held in memory, so at this size it is cut even inside a codon. */
const LARGEST_SHARD_BYTES = 2 ** 28;

type Chunk = Pick<TextChunk, 'text' | 'blocks'>;

export interface CutterOptions {
  directory: string;
  /** Starts the name of each shard file. */
  prefix: string;
  shardBytes: number;
  guard: CodonGuard | null;
  onShard?: (shard: Shard) => void;
}

/** Cuts a sorted stream of records into shard files. */
export class ShardCutter {
  readonly shards: Shard[] = [];
  forcedCuts = 0;

  private chunks: Chunk[] = [];
  private chunksOffset = 0;
  private shardOffset = 0;
  private firstRecord = 0;
  private records = 0;

  constructor(private readonly options: CutterOptions) {}

  /** Takes the next text of the stream. Its records follow through `addRecord`. */
  addChunk(chunk: Chunk): void {
    this.chunks.push(chunk);
  }

  /** A record whose REF covers `first` to `last`, and whose line starts `offset` bytes into the stream. */
  addRecord(chrom: string, first: number, last: number, offset: number): void {
    const { guard, shardBytes } = this.options;
    if (this.records === 0) this.startShardAt(offset);
    const size = offset - this.shardOffset;
    if (size >= shardBytes) {
      const isSafe = !guard?.sharesCodonWithEarlier(chrom, first);
      if (isSafe || size >= LARGEST_SHARD_BYTES) {
        if (!isSafe) this.forcedCuts++;
        this.writeShard(offset);
        this.startShardAt(offset);
      }
    }
    guard?.add(chrom, first, last);
    this.records++;
  }

  finish(): void {
    const end = this.chunks.reduce((offset, { text }) => offset + text.length, this.chunksOffset);
    if (this.records === 0) this.startShardAt(end);
    this.writeShard(end);
  }

  /** Removes the files written so far. */
  discard(): void {
    for (const { files } of this.shards) rmSync(join(this.options.directory, files[0]), { force: true });
  }

  private startShardAt(offset: number): void {
    while (this.chunks.length > 0 && this.chunksOffset + this.chunks[0].text.length <= offset) {
      this.chunksOffset += this.chunks.shift()!.text.length;
    }
    this.shardOffset = offset;
    this.options.guard?.clear();
  }

  private writeShard(endOffset: number): void {
    const { directory, prefix, onShard } = this.options;
    const index = this.shards.length;
    const file = `${prefix}-${index}.shard`;
    const start = this.shardOffset - this.chunksOffset;
    const end = endOffset - this.chunksOffset;
    const blocks = this.chunks.flatMap((chunk) => chunk.blocks ?? []);
    if (blocks.length > 0 && blocks.length === this.chunks.length) {
      writeShardFile(join(directory, file), { gzipped: true, start, end }, blocks);
    } else {
      const text = Buffer.concat(this.chunks.map((chunk) => chunk.text)).subarray(start, end);
      const gzipped = this.shardOffset > PLAIN_BYTES;
      writeShardFile(join(directory, file), { gzipped, start: 0, end: text.length }, [
        gzipped ? bgzfBlocks(text) : text,
      ]);
    }
    const shard = {
      index,
      files: [file, HEADER_FILE],
      records: this.records - this.firstRecord,
      firstRecord: this.firstRecord,
    };
    this.firstRecord = this.records;
    this.shards.push(shard);
    onShard?.(shard);
  }
}
