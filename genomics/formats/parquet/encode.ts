import { ByteWriter } from '../byte-writer.js';
import type { ColumnSchema } from './column.js';
import { DEFINED, type Leaves } from './leaves.js';
import { ReusedArray } from './reused-array.js';
import { bitWidthOf, packBits, writeRuns } from './runs.js';

/** With more distinct numbers than this, a dictionary saves little. With more texts, their range tells little. */
const FEW_VALUES = 4096;
/** A range is in the footer, which every query reads. */
const LONGEST_BOUND = 64;
const HIGH_WORD = 2 ** 32;
const LARGEST_WHOLE: Partial<Record<ColumnSchema['type'], number>> = {
  INTEGER: 2 ** 31 - 1,
  BIGINT: Number.MAX_SAFE_INTEGER,
};
const SLOT_BITS = 14;

const out = new ByteWriter();
const IDS = new ReusedArray(Uint32Array);
const WORDS = new ReusedArray(Int32Array);
const slots = new Int16Array(1 << SLOT_BITS);
const distinct = new Float64Array(FEW_VALUES);

/** The uncompressed pages of one column in one row group. They are valid until the next is encoded. */
export interface EncodedChunk {
  dictionary: { size: number; page: Buffer } | null;
  page: Buffer;
  /** The least and the greatest value, by which a query skips row groups. */
  range: [Buffer, Buffer] | null;
}

interface EncodedValues extends Omit<EncodedChunk, 'page'> {
  /** The values' places in the dictionary, or the values themselves. */
  values: Uint32Array | Buffer;
}

export function encodeChunk(schema: ColumnSchema, leaves: Leaves): EncodedChunk {
  const { definitions, repetitions } = leaves;
  out.clear();
  if (repetitions) writeLevels(repetitions, 1);
  writeLevels(definitions, repetitions ? DEFINED.itemValue : DEFINED.value);
  if (leaves.values.length === 0) return { dictionary: null, page: out.view(), range: null };

  const { dictionary, values, range } =
    schema.type === 'VARCHAR' ? encodeTexts(leaves) : encodeNumbers(schema, leaves.values);
  if (Buffer.isBuffer(values)) out.bytes(values);
  else {
    const bitWidth = bitWidthOf(dictionary!.size - 1);
    out.byte(bitWidth);
    writeRuns(out, values, bitWidth);
  }
  return { dictionary, page: out.view(), range };
}

function writeLevels(levels: Uint8Array, highest: number): void {
  const start = out.length;
  out.uint32(0);
  writeRuns(out, levels, bitWidthOf(highest));
  out.buffer.writeUInt32LE(out.length - start - 4, start);
}

function encodeTexts({ values, dictionary }: Leaves): EncodedValues {
  const range = dictionary.size <= FEW_VALUES ? dictionary.range() : null;
  const ids = IDS.of(values.length);
  ids.set(values);
  return {
    dictionary: { size: dictionary.size, page: dictionary.plain.view() },
    values: ids,
    range: range?.every((bound) => bound.length <= LONGEST_BOUND) ? range : null,
  };
}

function encodeNumbers(schema: ColumnSchema, values: Float64Array): EncodedValues {
  const [least, most] = boundsOf(values);
  if (Math.max(-least, most) > (LARGEST_WHOLE[schema.type] ?? Number.MAX_VALUE))
    throw new RangeError(`The column ${schema.name} cannot hold the values from ${least} to ${most}.`);
  // The format asks that a bound of zero take in both signs.
  const range: EncodedChunk['range'] = [
    Buffer.from(plainNumbers(schema, Float64Array.of(least || -0))),
    Buffer.from(plainNumbers(schema, Float64Array.of(most || 0))),
  ];
  const few = schema.type === 'BOOLEAN' ? null : fewNumbers(values);
  if (!few) return { dictionary: null, values: plainNumbers(schema, values), range };
  return {
    dictionary: { size: few.distinct.length, page: plainNumbers(schema, few.distinct) },
    values: few.ids,
    range,
  };
}

function boundsOf(values: Float64Array): [least: number, most: number] {
  let [least, most] = [Infinity, -Infinity];
  for (let at = 0; at < values.length; at++) {
    if (values[at] < least) least = values[at];
    if (values[at] > most) most = values[at];
  }
  return [least, most];
}

function fewNumbers(values: Float64Array): { distinct: Float64Array; ids: Uint32Array } | null {
  const halves = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const ids = IDS.of(values.length);
  let size = 0;
  slots.fill(-1);
  for (let at = 0; at < values.length; at++) {
    const high = halves[2 * at + 1];
    let slot = Math.imul(halves[2 * at] ^ high ^ (high >>> 15), 0x9e3779b1) >>> (32 - SLOT_BITS);
    while (slots[slot] >= 0 && distinct[slots[slot]] !== values[at]) slot = (slot + 1) & (slots.length - 1);
    if (slots[slot] < 0) {
      if (size === FEW_VALUES) return null;
      distinct[(slots[slot] = size++)] = values[at];
    }
    ids[at] = slots[slot];
  }
  return { distinct: distinct.subarray(0, size), ids };
}

/** Typed arrays are little-endian, as Parquet is, on every machine that DuckDB runs on. */
function plainNumbers({ type }: ColumnSchema, values: Float64Array): Buffer {
  if (type === 'BOOLEAN') {
    const bits = new ByteWriter(0);
    packBits(bits, new Uint8Array(values), 1);
    return bits.view();
  }
  const words = type === 'DOUBLE' ? values : wholeWords(values, type === 'BIGINT' ? 2 : 1);
  return Buffer.from(words.buffer, words.byteOffset, words.byteLength);
}

function wholeWords(values: Float64Array, wordsEach: number): Int32Array {
  const words = WORDS.of(wordsEach * values.length);
  for (let at = 0; at < values.length; at++) {
    words[wordsEach * at] = values[at];
    if (wordsEach === 2) words[2 * at + 1] = Math.floor(values[at] / HIGH_WORD);
  }
  return words;
}
