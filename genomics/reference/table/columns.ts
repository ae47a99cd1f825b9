import { constants, deflateRawSync, inflateRawSync } from 'node:zlib';

/** A column as stored. Its values are `minimum` plus `width` bytes each; a text column has width 1. */
export interface PackedColumn {
  minimum: number;
  width: number;
  bytes: Buffer;
}

const NO_BYTES = Buffer.alloc(0);
export const EMPTY_COLUMN: PackedColumn = { minimum: 0, width: 0, bytes: NO_BYTES };

/**
 * Stores all first bytes, then all second bytes, and so on. Each such plane gets a Huffman code of its own,
 * which comes close to the entropy of counts, and any one value can be read without decoding the others.
 */
export function packNumbers(values: Uint32Array): PackedColumn {
  let minimum = values[0];
  let maximum = values[0];
  for (let row = 1; row < values.length; row++) {
    if (values[row] < minimum) minimum = values[row];
    else if (values[row] > maximum) maximum = values[row];
  }
  const width = Math.ceil((32 - Math.clz32(maximum - minimum)) / 8);
  const plane = new Uint8Array(values.length);
  const planes: Buffer[] = [];
  for (let byte = 0; byte < width; byte++) {
    for (let row = 0; row < values.length; row++) plane[row] = (values[row] - minimum) >>> (8 * byte);
    const finishFlush = byte === width - 1 ? constants.Z_FINISH : constants.Z_SYNC_FLUSH;
    planes.push(deflateRawSync(plane, { strategy: constants.Z_RLE, finishFlush }));
  }
  return { minimum, width, bytes: Buffer.concat(planes) };
}

export class NumberColumn {
  private readonly minimum: number;
  private readonly planes: Uint8Array;

  constructor(
    { minimum, width, bytes }: PackedColumn,
    private readonly rows: number,
  ) {
    this.minimum = minimum;
    const chunkSize = width * rows + constants.Z_MIN_CHUNK;
    this.planes = width === 0 ? NO_BYTES : inflateRawSync(bytes, { chunkSize });
  }

  at(row: number): number {
    const { planes, rows } = this;
    let value = 0;
    for (let at = row, shift = 0; at < planes.length; at += rows, shift += 8) value |= planes[at] << shift;
    return this.minimum + (value >>> 0);
  }
}

/** The texts must not hold a newline. */
export function packTexts(texts: readonly string[]): PackedColumn {
  if (texts.every((text) => text === '')) return EMPTY_COLUMN;
  return { minimum: 0, width: 1, bytes: deflateRawSync(texts.join('\n')) };
}

export function unpackTexts({ width, bytes }: PackedColumn): string[] {
  return width === 0 ? [] : inflateRawSync(bytes).toString().split('\n');
}
