import { ByteWriter } from '../byte-writer.js';

// As much of Thrift's compact protocol as it takes to read and write Parquet's footers and page headers.

const Type = {
  STOP: 0,
  TRUE: 1,
  FALSE: 2,
  BYTE: 3,
  I16: 4,
  I32: 5,
  I64: 6,
  DOUBLE: 7,
  BINARY: 8,
  LIST: 9,
  STRUCT: 12,
};
const LONG_LIST = 15;

/** Fields by their ids, in ascending order. */
export type Struct = Map<number, Field>;

export interface List {
  itemType: number;
  items: Value[];
}

/** An integer is a bigint. What is never changed stays as its bytes. */
export type Value = bigint | Buffer | List | Struct;

export interface Field {
  type: number;
  value: Value;
}

export const i32 = (value: number): Field => ({ type: Type.I32, value: BigInt(value) });
export const i64 = (value: number): Field => ({ type: Type.I64, value: BigInt(value) });
export const binary = (value: string | Buffer): Field => ({ type: Type.BINARY, value: Buffer.from(value) });

export function list(items: Field[]): Field {
  const itemType = items[0]?.type ?? Type.STRUCT;
  return { type: Type.LIST, value: { itemType, items: items.map(({ value }) => value) } };
}

/** A field that is null is left out. */
export function struct(fields: Record<number, Field | null>): Field {
  const given = Object.entries(fields).flatMap(([id, field]) =>
    field ? [[Number(id), field] as const] : [],
  );
  return { type: Type.STRUCT, value: new Map(given) };
}

const isBoolean = (type: number): boolean => type === Type.TRUE || type === Type.FALSE;

class Reader {
  private at = 0;

  constructor(private readonly bytes: Buffer) {}

  struct(): Struct {
    const fields: Struct = new Map();
    for (let id = 0, head = this.byte(); head !== Type.STOP; head = this.byte()) {
      const type = head & 15;
      id = head >> 4 === 0 ? Number(this.integer()) : id + (head >> 4);
      // A boolean field's value is its type.
      fields.set(id, { type, value: isBoolean(type) ? this.take(0) : this.value(type) });
    }
    return fields;
  }

  private value(type: number): Value {
    if (isBoolean(type) || type === Type.BYTE) return this.take(1);
    if (type === Type.I16 || type === Type.I32 || type === Type.I64) return this.integer();
    if (type === Type.DOUBLE) return this.take(8);
    if (type === Type.BINARY) return this.take(Number(this.varint()));
    if (type === Type.STRUCT) return this.struct();
    if (type !== Type.LIST) throw new Error(`A Parquet footer has a value of Thrift type ${type}.`);
    const head = this.byte();
    const length = head >> 4 === LONG_LIST ? Number(this.varint()) : head >> 4;
    return { itemType: head & 15, items: Array.from({ length }, () => this.value(head & 15)) };
  }

  private integer(): bigint {
    const zigzag = this.varint();
    return (zigzag >> 1n) ^ -(zigzag & 1n);
  }

  private varint(): bigint {
    let value = 0n;
    for (let shift = 0n; ; shift += 7n) {
      const byte = this.byte();
      value |= BigInt(byte & 127) << shift;
      if (byte < 128) return value;
    }
  }

  private byte(): number {
    return this.bytes.readUInt8(this.at++);
  }

  private take(length: number): Buffer {
    return this.bytes.subarray(this.at, (this.at += length));
  }
}

export function writeVarint(out: ByteWriter, value: bigint): void {
  for (; value >= 128n; value >>= 7n) out.byte(Number(value & 127n) | 128);
  out.byte(Number(value));
}

function writeValue(out: ByteWriter, type: number, value: Value): void {
  if (typeof value === 'bigint') return writeVarint(out, (value << 1n) ^ (value >> 63n));
  if (value instanceof Map) return writeStruct(out, value);
  if (Buffer.isBuffer(value)) {
    if (type === Type.BINARY) writeVarint(out, BigInt(value.length));
    return out.bytes(value);
  }
  const { itemType, items } = value;
  out.byte((Math.min(items.length, LONG_LIST) << 4) | itemType);
  if (items.length >= LONG_LIST) writeVarint(out, BigInt(items.length));
  for (const item of items) writeValue(out, itemType, item);
}

function writeStruct(out: ByteWriter, fields: Struct): void {
  let previous = 0;
  for (const [id, { type, value }] of fields) {
    const step = id - previous;
    const fitsHead = step > 0 && step <= 15;
    out.byte(fitsHead ? (step << 4) | type : type);
    if (!fitsHead) writeValue(out, Type.I16, BigInt(id));
    writeValue(out, type, value);
    previous = id;
  }
  out.byte(Type.STOP);
}

export function decodeStruct(bytes: Buffer): Struct {
  return new Reader(bytes).struct();
}

export function encodeStruct(fields: Struct): Buffer {
  const out = new ByteWriter(64);
  writeStruct(out, fields);
  return out.view();
}
