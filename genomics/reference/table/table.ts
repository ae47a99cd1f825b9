import { join } from 'node:path';
import { BlockFile } from '../block-file.js';
import { readStoredJson } from '../json-file.js';
import { Block, type BlockEntry, type TableShape } from './block.js';

export const TABLE_FILE = 'table.json';
export const BLOCKS_FILE = 'blocks.bin';

export interface TableIndex {
  shape: TableShape;
  /** The texts that number columns stand for, such as filter names. Number 0 means none. */
  words: string[];
  /** For each partition, where the JSON list of its blocks lies in the blocks file. */
  partitions: Record<number, [offset: number, length: number]>;
}

/** Shared by all tables of a thread. A block with every column read takes up to about a megabyte. */
const CACHED_BLOCKS = 96;
const recentBlocks = new Map<BlockEntry, Block>();

/** Rows sorted by an integer key within numbered partitions: for alleles, by position within contigs. */
export class Table {
  private readonly index: TableIndex;
  private readonly file: BlockFile;
  private readonly entries = new Map<number, BlockEntry[]>();
  private last: Block | null = null;
  private lastPartition = -1;

  constructor(directory: string) {
    this.index = readStoredJson(join(directory, TABLE_FILE));
    this.file = new BlockFile(join(directory, BLOCKS_FILE));
  }

  hasPartition(partition: number): boolean {
    return partition in this.index.partitions;
  }

  word(code: number): string | null {
    return code === 0 ? null : this.index.words[code - 1];
  }

  /** The only block that can hold the key. */
  blockAt(partition: number, key: number): Block | null {
    const { last } = this;
    if (last !== null && partition === this.lastPartition) {
      if (key >= last.entry.firstKey && key <= last.entry.lastKey) return last;
    }
    const entries = this.entriesOf(partition);
    const at = firstEndingFrom(entries, key);
    if (at === entries.length || entries[at].firstKey > key) return null;
    this.lastPartition = partition;
    return (this.last = this.load(entries[at]));
  }

  /** The rows with keys from `first` to `last`, in order. */
  *rows(partition: number, first: number, last: number): Generator<[block: Block, row: number]> {
    const entries = this.entriesOf(partition);
    for (
      let at = firstEndingFrom(entries, first);
      at < entries.length && entries[at].firstKey <= last;
      at++
    ) {
      const block = this.load(entries[at]);
      for (let row = block.seek(first); row < block.keys.length && block.keys[row] <= last; row++) {
        yield [block, row];
      }
    }
  }

  private entriesOf(partition: number): BlockEntry[] {
    let entries = this.entries.get(partition);
    if (entries === undefined) {
      const place = this.index.partitions[partition];
      entries = place === undefined ? [] : (JSON.parse(this.file.read(...place).toString()) as BlockEntry[]);
      this.entries.set(partition, entries);
    }
    return entries;
  }

  private load(entry: BlockEntry): Block {
    const block = recentBlocks.get(entry) ?? new Block(this.file, entry, this.index.shape);
    recentBlocks.delete(entry);
    recentBlocks.set(entry, block);
    if (recentBlocks.size > CACHED_BLOCKS) recentBlocks.delete(recentBlocks.keys().next().value!);
    return block;
  }
}

function firstEndingFrom(entries: readonly BlockEntry[], key: number): number {
  let low = 0;
  let high = entries.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (entries[middle].lastKey < key) low = middle + 1;
    else high = middle;
  }
  return low;
}
