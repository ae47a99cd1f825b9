import { type ColumnSchema, isList, type ValueType } from './column.js';
import type { EncodedChunk } from './encode.js';
import { binary, encodeStruct, type Field, i32, i64, list, struct, type Struct } from './thrift.js';

// The structures of parquet.thrift, whose fields go by their ids. The comments give their names in order.

export const MAGIC = Buffer.from('PAR1');

const PHYSICAL: Record<ValueType, number> = { BOOLEAN: 0, INTEGER: 1, BIGINT: 2, DOUBLE: 5, VARCHAR: 6 };
/** As DuckDB declares them, so that its files and ours can be concatenated. */
const CONVERTED: Partial<Record<ValueType | 'LIST', number>> = {
  VARCHAR: 0,
  LIST: 3,
  INTEGER: 17,
  BIGINT: 18,
};
const [OPTIONAL, REPEATED] = [1, 2];
const [PLAIN, RLE, RLE_DICTIONARY] = [0, 3, 8];
const [DATA_PAGE, DICTIONARY_PAGE] = [0, 2];
const SNAPPY = 1;
const LIST_PATH = ['list', 'element'];

export interface PageSizes {
  values: number;
  plainBytes: number;
  packedBytes: number;
}

/** PageHeader: type, sizes, and a DictionaryPageHeader of the count and the encoding. */
export function dictionaryPageHeader({ values, plainBytes, packedBytes }: PageSizes): Field {
  const header = struct({ 1: i32(values), 2: i32(PLAIN) });
  return struct({ 1: i32(DICTIONARY_PAGE), 2: i32(plainBytes), 3: i32(packedBytes), 7: header });
}

/** The same with a DataPageHeader: the count, and the encodings of values, definitions and repetitions. */
export function dataPageHeader({ values, plainBytes, packedBytes }: PageSizes, chunk: EncodedChunk): Field {
  const encoding = chunk.dictionary ? RLE_DICTIONARY : PLAIN;
  const header = struct({ 1: i32(values), 2: i32(encoding), 3: i32(RLE), 4: i32(RLE) });
  return struct({ 1: i32(DATA_PAGE), 2: i32(plainBytes), 3: i32(packedBytes), 5: header });
}

export interface ChunkPlace extends PageSizes {
  nulls: number;
  start: number;
  dataStart: number;
}

/** ColumnChunk, with its ColumnMetaData: type, encodings, path, codec, count, sizes, offsets and statistics. */
export function columnChunk(
  schema: ColumnSchema,
  { dictionary, range }: EncodedChunk,
  place: ChunkPlace,
): Field {
  // Statistics: nulls, greatest, least, NaNs.
  const statistics = struct({
    3: i64(place.nulls),
    5: range && binary(range[1]),
    6: range && binary(range[0]),
    9: schema.type === 'DOUBLE' ? i64(0) : null,
  });
  const metadata = struct({
    1: i32(PHYSICAL[schema.type]),
    2: list([PLAIN, RLE, ...(dictionary ? [RLE_DICTIONARY] : [])].map(i32)),
    3: list([schema.name, ...(isList(schema) ? LIST_PATH : [])].map(binary)),
    4: i32(SNAPPY),
    5: i64(place.values),
    6: i64(place.plainBytes),
    7: i64(place.packedBytes),
    9: i64(place.dataStart),
    11: dictionary && i64(place.start),
    12: statistics,
  });
  return struct({ 2: i64(0), 3: metadata });
}

/** RowGroup: columns, uncompressed size, rows. */
export function rowGroup(chunks: Field[], plainBytes: number, rows: number): Field {
  return struct({ 1: list(chunks), 2: i64(plainBytes), 3: i64(rows) });
}

/** SchemaElement: type, repetition, name, number of children, converted type. */
function schemaElements(schema: ColumnSchema): Field[] {
  const converted = CONVERTED[schema.type];
  const leaf = (name: string): Field =>
    struct({
      1: i32(PHYSICAL[schema.type]),
      3: i32(OPTIONAL),
      4: binary(name),
      6: converted === undefined ? null : i32(converted),
    });
  if (!isList(schema)) return [leaf(schema.name)];
  return [
    struct({ 3: i32(OPTIONAL), 4: binary(schema.name), 5: i32(1), 6: i32(CONVERTED.LIST!) }),
    struct({ 3: i32(REPEATED), 4: binary(LIST_PATH[0]), 5: i32(1) }),
    leaf(LIST_PATH[1]),
  ];
}

/** FileMetaData: version, schema, rows, row groups, keys with values, writer, and the order that each range follows. */
export function fileMetadata(
  columns: readonly ColumnSchema[],
  { rowGroups, rows }: { rowGroups: Field[]; rows: number },
  notes: Record<string, string>,
): Field {
  return struct({
    1: i32(1),
    2: list([struct({ 4: binary('schema'), 5: i32(columns.length) }), ...columns.flatMap(schemaElements)]),
    3: i64(rows),
    4: list(rowGroups),
    5: list(Object.entries(notes).map(([key, value]) => struct({ 1: binary(key), 2: binary(value) }))),
    6: binary('Varloom'),
    7: list(columns.map(() => struct({ 1: struct({}) }))),
  });
}

/** What follows the last row group: the footer, its length and the magic. */
export function trailerOf(footer: Struct): Buffer {
  const encoded = encodeStruct(footer);
  const length = Buffer.alloc(4);
  length.writeUInt32LE(encoded.length);
  return Buffer.concat([encoded, length, MAGIC]);
}
