import { ByteWriter } from '../byte-writer.js';
import { type ColumnSchema, DEFINED, type Leaves } from './column.js';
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

/** The uncompressed pages of one column in one row group. */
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
  const out = new ByteWriter(1024);
  if (repetitions) writeLevels(out, repetitions, 1);
  writeLevels(out, definitions, repetitions ? DEFINED.itemValue : DEFINED.value);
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

function writeLevels(out: ByteWriter, levels: Uint32Array, highest: number): void {
  const start = out.length;
  out.uint32(0);
  writeRuns(out, levels, bitWidthOf(highest));
  out.buffer.writeUInt32LE(out.length - start - 4, start);
}

function encodeTexts({ values, dictionary }: Leaves): EncodedValues {
  const range = dictionary.size <= FEW_VALUES ? dictionary.range() : null;
  return {
    dictionary: { size: dictionary.size, page: dictionary.plain.view() },
    values: new Uint32Array(values),
    range: range?.every((bound) => bound.length <= LONGEST_BOUND) ? range : null,
  };
}

function encodeNumbers(schema: ColumnSchema, values: Float64Array): EncodedValues {
  const [least, most] = boundsOf(values);
  if (Math.max(-least, most) > (LARGEST_WHOLE[schema.type] ?? Number.MAX_VALUE))
    throw new RangeError(`The column ${schema.name} cannot hold the values from ${least} to ${most}.`);
  // The format asks that a bound of zero take in both signs.
  const range: EncodedChunk['range'] = [
    plainNumbers(schema, Float64Array.of(least || -0)),
    plainNumbers(schema, Float64Array.of(most || 0)),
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
  const known = new Map<number, number>();
  const ids = new Uint32Array(values.length);
  for (let at = 0; at < values.length; at++) {
    let id = known.get(values[at]);
    if (id === undefined) {
      if (known.size === FEW_VALUES) return null;
      known.set(values[at], (id = known.size));
    }
    ids[at] = id;
  }
  return { distinct: Float64Array.from(known.keys()), ids };
}

/** Typed arrays are little-endian, as Parquet is, on every machine that DuckDB runs on. */
function plainNumbers({ type }: ColumnSchema, values: Float64Array): Buffer {
  if (type === 'BOOLEAN') {
    const out = new ByteWriter(values.length);
    packBits(out, new Uint32Array(values), 1);
    return out.view();
  }
  const words = type === 'DOUBLE' ? values : type === 'INTEGER' ? new Int32Array(values) : longWords(values);
  return Buffer.from(words.buffer, words.byteOffset, words.byteLength);
}

function longWords(values: Float64Array): Int32Array {
  const words = new Int32Array(2 * values.length);
  for (let at = 0; at < values.length; at++) {
    words[2 * at] = values[at];
    words[2 * at + 1] = Math.floor(values[at] / HIGH_WORD);
  }
  return words;
}
