import { closeSync, openSync, writeSync } from 'node:fs';
import { BoundedCache } from '../../../consequence/bounded-cache.js';
import { BlockFile } from '../../block-file.js';

const BUCKETS = 4096;
const TABLE_BYTES = (BUCKETS + 1) * 4;

function bucketOf(name: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < name.length; at++) hash = Math.imul(hash ^ name.charCodeAt(at), 0x01000193);
  return (hash >>> 8) % BUCKETS;
}

/** Collects values under names, in any case, for a file in which one name is found by two small reads. */
export class NameIndexWriter<Value> {
  private readonly buckets = Array.from({ length: BUCKETS }, () => new Map<string, Value[]>());

  add(names: Iterable<string | null>, value: Value): void {
    for (const name of names) {
      if (!name) continue;
      const key = name.toUpperCase();
      const bucket = this.buckets[bucketOf(key)];
      const values = bucket.get(key);
      if (!values) bucket.set(key, [value]);
      else if (values.at(-1) !== value) values.push(value);
    }
  }

  write(path: string): void {
    const table = Buffer.alloc(TABLE_BYTES);
    const file = openSync(path, 'w');
    try {
      let offset = TABLE_BYTES;
      for (const [index, bucket] of this.buckets.entries()) {
        table.writeUInt32LE(offset, index * 4);
        if (bucket.size > 0) offset += writeSync(file, JSON.stringify([...bucket]), offset);
      }
      table.writeUInt32LE(offset, BUCKETS * 4);
      writeSync(file, table, 0, TABLE_BYTES, 0);
    } finally {
      closeSync(file);
    }
  }
}

export class NameIndex<Value> {
  private readonly file: BlockFile;
  private readonly buckets = new BoundedCache(BUCKETS, (bucket: number) => this.readBucket(bucket));

  constructor(path: string) {
    this.file = new BlockFile(path);
  }

  /** In the order in which they were added. */
  get(name: string): readonly Value[] {
    const key = name.toUpperCase();
    return this.buckets.get(bucketOf(key)).get(key) ?? [];
  }

  private readBucket(bucket: number): Map<string, Value[]> {
    const bounds = this.file.read(bucket * 4, 8);
    const [start, end] = [bounds.readUInt32LE(0), bounds.readUInt32LE(4)];
    return new Map(end > start ? JSON.parse(this.file.read(start, end - start).toString()) : []);
  }
}
