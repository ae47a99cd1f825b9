import { open } from 'node:fs/promises';

/** The stretch of reference that a slice's reads were encoded against. */
export interface SliceReference {
  /** The place of its contig in the header. */
  contigIndex: number;
  start: number;
  end: number;
  md5: string;
}

const FILE_DEFINITION_BYTES = 26;
const SLICE_HEADER_BLOCK = 2;
/** Room for any container's or slice's header. */
const HEADER_BYTES = 1 << 14;

/** Reads only the headers of a CRAM file. Slices that need no reference, or state no checksum, are left out. */
export async function* sliceReferences(path: string): AsyncGenerator<SliceReference> {
  const file = await open(path);
  const fieldsAt = async (position: number): Promise<Fields> => {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(HEADER_BYTES), 0, HEADER_BYTES, position);
    return new Fields(buffer.subarray(0, bytesRead));
  };
  try {
    const { size } = await file.stat();
    const majorVersion = (await fieldsAt(4)).bytes(1)[0];
    for (let position = FILE_DEFINITION_BYTES; position < size;) {
      const container = await fieldsAt(position);
      const length = container.bytes(4).readUInt32LE();
      container.skipIntegers(4).skipLong().skipLong().skipIntegers(1);
      const landmarks = container.integers();
      const blocks = position + container.offset + (majorVersion >= 3 ? 4 : 0);
      for (const landmark of position === FILE_DEFINITION_BYTES ? [] : landmarks) {
        const slice = readSlice(await fieldsAt(blocks + landmark));
        if (slice) yield slice;
      }
      position = blocks + length;
    }
  } finally {
    await file.close();
  }
}

function readSlice(block: Fields): SliceReference | null {
  if (block.bytes(2)[1] !== SLICE_HEADER_BLOCK) throw new RangeError('no slice starts at a landmark');
  block.skipIntegers(3);
  const [contigIndex, start, span] = [block.integer(), block.integer(), block.integer()];
  block.skipIntegers(1).skipLong().skipIntegers(1).integers();
  const hasOwnReference = block.integer() >= 0;
  const md5 = block.bytes(16).toString('hex');
  if (contigIndex < 0 || hasOwnReference || /^0+$/.test(md5)) return null;
  return { contigIndex, start, end: start + span - 1, md5 };
}

/** CRAM's ITF-8 and LTF-8 integers: the leading ones of the first byte count the bytes that follow it. */
class Fields {
  offset = 0;

  constructor(private readonly buffer: Buffer) {}

  bytes(count: number): Buffer {
    if (this.offset + count > this.buffer.length) throw new RangeError('a header is incomplete');
    return this.buffer.subarray(this.offset, (this.offset += count));
  }

  integer(): number {
    const [first] = this.bytes(1);
    const following = Math.min(4, leadingOnes(first));
    const rest = this.bytes(following);
    if (following === 4) return (first << 28) | (rest.readUIntBE(0, 3) << 4) | (rest[3] & 15);
    return rest.reduce((value, byte) => (value << 8) | byte, first & (0x7f >> following));
  }

  /** A count, and then that many. */
  integers(): number[] {
    const values: number[] = [];
    for (let left = this.integer(); left > 0; left--) values.push(this.integer());
    return values;
  }

  skipIntegers(count: number): this {
    for (let left = count; left > 0; left--) this.integer();
    return this;
  }

  skipLong(): this {
    this.bytes(leadingOnes(this.bytes(1)[0]));
    return this;
  }
}

function leadingOnes(byte: number): number {
  return Math.clz32(~(byte << 24));
}
