import { closeSync, existsSync, fstatSync, openSync, readSync } from 'node:fs';
import {
  blockChecksums,
  CHECKED_BLOCK_BYTES,
  CHECKSUM_SUFFIX,
  damagedReference,
  HEADER_BYTES,
  headerFor,
} from './checksums/checksum-file.js';

const closeWhenCollected = new FinalizationRegistry<number>((descriptor) => closeSync(descriptor));
/** Most reads fit in here, with the rest of their first and last blocks. */
const scratch = Buffer.allocUnsafeSlow(256 * 1024);

interface OpenFile {
  descriptor: number;
  bytes: number;
}

/**
 * A file of a bundle, read in pieces that are each compared with their checksums, where it has any.
 * It is opened on first use and closed when its reader is collected.
 */
export class BlockFile {
  private data: OpenFile | undefined;
  private checksums: OpenFile | null | undefined;

  constructor(private readonly path: string) {}

  /** The whole of a file. */
  static read(path: string): Buffer {
    const file = new BlockFile(path);
    try {
      return file.read(0, file.open().bytes);
    } finally {
      close(file.data);
      close(file.checksums);
    }
  }

  /** The buffer has its own memory, so typed arrays of any width can view it. */
  read(offset: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafeSlow(length);
    this.readInto(bytes, offset, length);
    return bytes;
  }

  readInto(target: Uint8Array, offset: number, length: number): void {
    const data = this.open();
    if (!this.checksums) return this.fill(target.subarray(0, length), data, offset);
    const firstBlock = Math.floor(offset / CHECKED_BLOCK_BYTES);
    const start = firstBlock * CHECKED_BLOCK_BYTES;
    const end = Math.min(
      data.bytes,
      Math.ceil((offset + length) / CHECKED_BLOCK_BYTES) * CHECKED_BLOCK_BYTES,
    );
    if (end < offset + length) throw this.damaged('is cut short');
    const exact = start === offset && end === offset + length;
    const room = exact ? target : end - start <= scratch.length ? scratch : Buffer.allocUnsafe(end - start);
    const blocks = room.subarray(0, end - start);
    this.fill(blocks, data, start);
    this.require(blockChecksums(blocks), HEADER_BYTES + 4 * firstBlock);
    if (!exact) target.set(blocks.subarray(offset - start, offset - start + length));
  }

  private open(): OpenFile {
    if (this.data) return this.data;
    if (!existsSync(this.path)) throw this.damaged('is missing');
    this.checksums ??= existsSync(this.path + CHECKSUM_SUFFIX) ? open(this.path + CHECKSUM_SUFFIX) : null;
    this.data = open(this.path);
    if (this.checksums) this.require(headerFor(this.data.bytes), 0);
    return this.data;
  }

  private require(expected: Buffer, placeInChecksums: number): void {
    const stored = Buffer.allocUnsafe(expected.length);
    this.fill(stored, this.checksums!, placeInChecksums);
    if (!stored.equals(expected)) throw this.damaged('differs from its checksum');
  }

  private fill(target: Uint8Array, { descriptor }: OpenFile, position: number): void {
    if (readSync(descriptor, target, 0, target.length, position) !== target.length)
      throw this.damaged('is cut short');
  }

  /** The next read opens the file anew, so that a repair is seen. It must still match the same checksums. */
  private damaged(fault: string): Error {
    close(this.data);
    this.data = undefined;
    return damagedReference(this.path, fault);
  }
}

function open(path: string): OpenFile {
  const descriptor = openSync(path, 'r');
  const file = { descriptor, bytes: fstatSync(descriptor).size };
  closeWhenCollected.register(file, descriptor, file);
  return file;
}

function close(file: OpenFile | null | undefined): void {
  if (file && closeWhenCollected.unregister(file)) closeSync(file.descriptor);
}
