import { type FileHandle, open } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import type { WorkOptions } from '../../../common/work.js';
import { MAGIC, trailerOf } from './metadata.js';
import { decodeStruct, type List, type Struct } from './thrift.js';

/** The footer's length, then the magic again. */
const TRAILER_BYTES = 8;
const COPY_BYTES = 4 << 20;

// Field ids, from parquet.thrift.
const FILE = { schema: 2, rows: 3, rowGroups: 4 };
const ROW_GROUP = { columns: 1, offsets: [5], ordinal: 7 };
const CHUNK = { offsets: [2], metadata: 3, pageIndexes: [4, 5, 6, 7] };
const CHUNK_METADATA = { offsets: [9, 10, 11, 14] };

/**
 * Joins Parquet files of one schema by copying their row groups and writing one footer for all, which is many
 * times faster than decoding and encoding the rows. The first file's metadata stands for the whole.
 */
export async function concatenateParquet(
  parts: readonly string[],
  output: string,
  { signal, onProgress }: WorkOptions,
): Promise<void> {
  const buffer = Buffer.allocUnsafe(COPY_BYTES);
  const target = await open(output, 'w');
  try {
    await target.appendFile(MAGIC);
    let joined: Struct | undefined;
    let copied = 0;
    for (const [index, path] of parts.entries()) {
      const { footer, bytes } = await copyRowGroups(path, target, buffer, signal);
      for (const rowGroup of structsOf(footer, FILE.rowGroups)) moveRowGroup(rowGroup, BigInt(copied));
      if (joined) {
        if (!isDeepStrictEqual(columnsOf(joined), columnsOf(footer)))
          throw new Error(`${path} has other columns than the first part.`);
        structsOf(joined, FILE.rowGroups).push(...structsOf(footer, FILE.rowGroups));
        add(joined, FILE.rows, footer.get(FILE.rows)!.value as bigint);
      }
      joined ??= footer;
      copied += bytes;
      onProgress?.((index + 1) / parts.length);
    }
    await target.appendFile(trailerOf(joined!));
  } finally {
    await target.close();
  }
}

async function copyRowGroups(
  path: string,
  target: FileHandle,
  copyBuffer: Buffer,
  signal?: AbortSignal,
): Promise<{ footer: Struct; bytes: number }> {
  const part = await open(path);
  const read = async (
    position: number,
    length: number,
    into: Buffer = Buffer.allocUnsafe(length),
  ): Promise<Buffer> => {
    const { bytesRead } = await part.read(into, 0, length, position);
    if (bytesRead < length) throw new Error(`${path} is cut short.`);
    return into.subarray(0, length);
  };
  try {
    const trailerStart = (await part.stat()).size - TRAILER_BYTES;
    const trailer = await read(trailerStart, TRAILER_BYTES);
    if (!trailer.subarray(-MAGIC.length).equals(MAGIC))
      throw new Error(`${path} is not a whole Parquet file.`);
    const footerStart = trailerStart - trailer.readUInt32LE();
    for (let at = MAGIC.length; at < footerStart; at += COPY_BYTES) {
      signal?.throwIfAborted();
      await target.appendFile(await read(at, Math.min(COPY_BYTES, footerStart - at), copyBuffer));
    }
    return {
      footer: decodeStruct(await read(footerStart, trailerStart - footerStart)),
      bytes: footerStart - MAGIC.length,
    };
  } finally {
    await part.close();
  }
}

/** Page indexes hold offsets of their own, outside the footer. They are optional, and so are dropped. */
function moveRowGroup(rowGroup: Struct, distance: bigint): void {
  rowGroup.delete(ROW_GROUP.ordinal);
  moveOffsets(rowGroup, ROW_GROUP.offsets, distance);
  for (const chunk of structsOf(rowGroup, ROW_GROUP.columns)) {
    for (const id of CHUNK.pageIndexes) chunk.delete(id);
    moveOffsets(chunk, CHUNK.offsets, distance);
    moveOffsets(chunk.get(CHUNK.metadata)!.value as Struct, CHUNK_METADATA.offsets, distance);
  }
}

/** An offset of 0 means that there is none. */
function moveOffsets(struct: Struct, ids: readonly number[], distance: bigint): void {
  for (const id of ids) if (struct.get(id)?.value) add(struct, id, distance);
}

function add(struct: Struct, id: number, amount: bigint): void {
  const field = struct.get(id)!;
  field.value = (field.value as bigint) + amount;
}

function structsOf(struct: Struct, id: number): Struct[] {
  return (struct.get(id)!.value as List).items as Struct[];
}

/** The schema's first element is its root, which each writer names as it likes. */
function columnsOf(footer: Struct): Struct[] {
  return structsOf(footer, FILE.schema).slice(1);
}
