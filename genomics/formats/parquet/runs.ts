import type { ByteWriter } from '../byte-writer.js';
import { writeVarint } from './thrift.js';

/** Values are packed in groups of this many. */
const GROUP = 8;
const SHORTEST_RUN = 2 * GROUP;

type Values = Uint8Array | Uint32Array;

export function bitWidthOf(largest: number): number {
  return Math.max(1, 32 - Math.clz32(largest));
}

/** Parquet's hybrid of run lengths and bit packing, for values of at most 24 bits. */
export function writeRuns(out: ByteWriter, values: Values, bitWidth: number): void {
  const count = values.length;
  let unwritten = 0;
  for (let at = 0; at < count;) {
    const value = values[at];
    let end = at + 1;
    while (end < count && values[end] === value) end++;
    if (end - at < SHORTEST_RUN) {
      at += GROUP;
      continue;
    }
    writePacked(out, values.subarray(unwritten, at), bitWidth);
    writeVarint(out, BigInt(2 * (end - at)));
    for (let shift = 0; shift < bitWidth; shift += 8) out.byte(value >>> shift);
    unwritten = at = end;
  }
  writePacked(out, values.subarray(unwritten), bitWidth);
}

function writePacked(out: ByteWriter, values: Values, bitWidth: number): void {
  if (values.length === 0) return;
  writeVarint(out, BigInt(2 * Math.ceil(values.length / GROUP) + 1));
  packBits(out, values, bitWidth);
}

/** The lowest bit first, with zeros to the end of the last group. */
export function packBits(out: ByteWriter, values: Values, bitWidth: number): void {
  const bytes = Math.ceil(values.length / GROUP) * bitWidth;
  out.reserve(bytes);
  const { buffer } = out;
  let at = out.length;
  let bits = 0;
  let bitCount = 0;
  for (let index = 0; index < values.length; index++) {
    bits |= values[index] << bitCount;
    for (bitCount += bitWidth; bitCount >= 8; bitCount -= 8, bits >>>= 8) buffer[at++] = bits;
  }
  for (out.length += bytes; at < out.length; bits = 0) buffer[at++] = bits;
}
