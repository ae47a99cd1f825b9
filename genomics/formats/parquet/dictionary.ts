import { ByteWriter } from '../byte-writer.js';

const LENGTH_BYTES = 4;
const FIRST_SLOTS = 64;

/** Numbers distinct texts from 0, in the order in which they come. It makes no strings. */
export class Dictionary {
  /** The texts in Parquet's plain encoding: each after its length. */
  readonly plain = new ByteWriter(256);
  private readonly starts = [LENGTH_BYTES];
  private readonly hashes: number[] = [];
  /** Open addressing. A slot holds a text's number, or -1. */
  private slots = new Int32Array(FIRST_SLOTS).fill(-1);

  get size(): number {
    return this.hashes.length;
  }

  /** Where the text lies in `plain`. */
  startOf(id: number): number {
    return this.starts[id];
  }

  endOf(id: number): number {
    return this.starts[id + 1] - LENGTH_BYTES;
  }

  idOf(bytes: Uint8Array, start: number, end: number): number {
    const { slots, hashes, plain } = this;
    let hash = end - start;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ bytes[at], 0x9e3779b1);
    // The high bits are the well mixed ones, and thirty of them are a small integer to V8.
    hash >>>= 2;
    const mask = slots.length - 1;
    let slot = firstSlot(hash, mask);
    for (let id = slots[slot]; id >= 0; id = slots[(slot = (slot + 1) & mask)])
      if (hashes[id] === hash && this.spells(id, bytes, start, end)) return id;

    const id = (slots[slot] = hashes.push(hash) - 1);
    plain.uint32(end - start);
    plain.copy(bytes, start, end);
    this.starts.push(plain.length + LENGTH_BYTES);
    if (2 * hashes.length > slots.length) this.grow();
    return id;
  }

  clear(): void {
    if (this.size > 0) this.slots.fill(-1);
    this.plain.clear();
    this.starts.length = 1;
    this.hashes.length = 0;
  }

  /** The first and the last text in the order of their bytes. */
  range(): [least: Buffer, most: Buffer] {
    const texts = this.hashes.map((_, id) => this.plain.buffer.subarray(this.startOf(id), this.endOf(id)));
    const furthest = (direction: number): Buffer =>
      texts.reduce((found, text) => (text.compare(found) === direction ? text : found));
    return [furthest(-1), furthest(1)];
  }

  private spells(id: number, bytes: Uint8Array, start: number, end: number): boolean {
    const { buffer } = this.plain;
    const offset = this.startOf(id) - start;
    if (this.endOf(id) !== end + offset) return false;
    for (let at = start; at < end; at++) if (buffer[at + offset] !== bytes[at]) return false;
    return true;
  }

  private grow(): void {
    const slots = (this.slots = new Int32Array(4 * this.slots.length).fill(-1));
    const mask = slots.length - 1;
    for (let id = 0; id < this.hashes.length; id++) {
      let slot = firstSlot(this.hashes[id], mask);
      while (slots[slot] >= 0) slot = (slot + 1) & mask;
      slots[slot] = id;
    }
  }
}

function firstSlot(hash: number, mask: number): number {
  return hash >>> (Math.clz32(mask) - 2);
}
