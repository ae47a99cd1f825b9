import { appendFileSync, mkdirSync, renameSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { BlockFile } from '../block-file.js';
import { Block, type BlockEntry, type TableShape } from './block.js';
import { RowBuffer, type SavedRows } from './row-buffer.js';
import { BLOCKS_FILE, TABLE_FILE, type TableIndex } from './table.js';

/** Blocks of one partition whose keys ascend. */
type Run = BlockEntry[];

export interface SavedTable {
  scratchBytes: number;
  runs: Map<number, Run[]>;
  words: Map<string, number>;
  rows: SavedRows;
}

const BUFFERED_BLOCKS = 32;
const RUNS_PER_MERGE = 32;

/**
 * Takes rows in any order, in bounded memory. Sorted or nearly sorted rows are encoded once; others leave
 * several runs in a partition, which `finish` merges.
 */
export class TableWriter {
  private readonly buffer: RowBuffer;
  private readonly scratch: AppendedFile;
  private runs = new Map<number, Run[]>();
  private words = new Map<string, number>();
  private drainAt: number;

  constructor(
    private readonly directory: string,
    private readonly shape: TableShape,
  ) {
    mkdirSync(directory, { recursive: true });
    this.scratch = new AppendedFile(join(directory, 'runs.bin'));
    this.buffer = new RowBuffer(shape);
    this.drainAt = BUFFERED_BLOCKS * shape.blockRows;
  }

  /** Starts a row. The key is below 2^31. */
  add(partition: number, key: number): void {
    if (this.buffer.length >= this.drainAt) {
      // The last rows stay, because a left-aligned indel that is still to come may sort before them.
      this.spill(this.shape.blockRows);
      this.drainAt = this.buffer.length + BUFFERED_BLOCKS * this.shape.blockRows;
    }
    this.buffer.add(partition, key);
  }

  /** The value is a whole number below 2^32. */
  setNumber(column: number, value: number): void {
    this.buffer.setNumber(column, value);
  }

  setText(column: number, text: string): void {
    this.buffer.setText(column, text);
  }

  /** For a text of which a table has few different ones. `Table.word` turns the number back. */
  setWord(column: number, word: string | null): void {
    if (word === null) return;
    let code = this.words.get(word);
    if (code === undefined) this.words.set(word, (code = this.words.size + 1));
    this.setNumber(column, code);
  }

  /** What a new writer in the same folder needs, to go on from here. */
  save(): SavedTable {
    this.spill(this.shape.blockRows);
    return {
      scratchBytes: this.scratch.flush(),
      runs: this.runs,
      words: this.words,
      rows: this.buffer.save(),
    };
  }

  restore({ scratchBytes, runs, words, rows }: SavedTable): void {
    this.scratch.keep(scratchBytes);
    this.runs = runs;
    this.words = words;
    this.buffer.restore(rows);
  }

  async finish(signal: AbortSignal): Promise<void> {
    this.spill(0);
    const sorted = [...this.runs.values()].every((runs) => runs.length === 1);
    const output = sorted ? this.scratch : new AppendedFile(join(this.directory, 'merged.bin'));
    const partitions: TableIndex['partitions'] = {};
    for (const partition of [...this.runs.keys()]) {
      let run = await this.mergeAll(partition, signal);
      if (!sorted) run = run.map((entry) => ({ ...entry, offset: output.append(this.scratch.read(entry)) }));
      const list = Buffer.from(JSON.stringify(run));
      partitions[partition] = [output.append(list), list.length];
    }
    renameSync(output.path, join(this.directory, BLOCKS_FILE));
    rmSync(this.scratch.path, { force: true });
    const index: TableIndex = { shape: this.shape, words: [...this.words.keys()], partitions };
    writeFileSync(join(this.directory, TABLE_FILE), JSON.stringify(index));
  }

  private spill(keep: number): void {
    for (const { partition, bytes, ...keys } of this.buffer.drain(keep)) {
      const entry = { ...keys, offset: this.scratch.append(bytes), length: bytes.length };
      const runs = this.runs.get(partition) ?? [];
      const latest = runs.at(-1);
      if (latest !== undefined && latest.at(-1)!.lastKey < entry.firstKey) latest.push(entry);
      else runs.push([entry]);
      this.runs.set(partition, runs);
    }
  }

  private async mergeAll(partition: number, signal: AbortSignal): Promise<Run> {
    for (;;) {
      const runs = this.runs.get(partition)!;
      if (runs.length === 1) return runs[0];
      this.runs.delete(partition);
      for (let at = 0; at < runs.length; at += RUNS_PER_MERGE) {
        await this.merge(partition, runs.slice(at, at + RUNS_PER_MERGE), signal);
      }
    }
  }

  /** Each step moves the rows up to the nearest end of a block into the buffer, which sorts them. */
  private async merge(partition: number, runs: Run[], signal: AbortSignal): Promise<void> {
    const open = (run: Run): { run: Run; block: Block; row: number }[] =>
      run.length === 0
        ? []
        : [{ run, block: new Block(this.scratch.reader, run.shift()!, this.shape), row: 0 }];
    let cursors = runs.flatMap(open);
    while (cursors.length > 0) {
      const bound = Math.min(...cursors.map(({ block }) => block.entry.lastKey));
      for (const cursor of cursors) {
        const end = cursor.block.seek(bound + 1);
        while (cursor.row < end) this.buffer.copy(partition, cursor.block, cursor.row++);
      }
      cursors = cursors.flatMap((cursor) =>
        cursor.row < cursor.block.entry.rows ? cursor : open(cursor.run),
      );
      if (this.buffer.length >= 4 * this.shape.blockRows) this.spill(1);
      await setImmediate(undefined, { signal });
    }
    this.spill(0);
  }
}

class AppendedFile {
  readonly reader: BlockFile;
  private size = 0;

  constructor(readonly path: string) {
    appendFileSync(path, '');
    this.reader = new BlockFile(path);
  }

  /** Gives the offset at which the bytes now lie. */
  append(bytes: Buffer): number {
    appendFileSync(this.path, bytes);
    this.size += bytes.length;
    return this.size - bytes.length;
  }

  /** Gives its size, once that much is surely on the disk. */
  flush(): number {
    appendFileSync(this.path, '', { flush: true });
    return this.size;
  }

  /** Drops what an earlier attempt wrote after its last checkpoint. */
  keep(bytes: number): void {
    truncateSync(this.path, (this.size = bytes));
  }

  read({ offset, length }: BlockEntry): Buffer {
    return this.reader.read(offset, length);
  }
}
