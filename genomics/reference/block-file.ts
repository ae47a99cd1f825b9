import { closeSync, openSync, readSync } from 'node:fs';
import { Problem } from '../../common/problem.js';

const closeWhenCollected = new FinalizationRegistry<number>((descriptor) => closeSync(descriptor));

/** A file of a bundle, read in pieces. It is opened on first use and closed when its reader is collected. */
export class BlockFile {
  private descriptor = -1;

  constructor(private readonly path: string) {}

  /** The buffer has its own memory, so typed arrays of any width can view it. */
  read(offset: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafeSlow(length);
    this.readInto(bytes, offset, length);
    return bytes;
  }

  readInto(target: Uint8Array, offset: number, length: number): void {
    if (this.descriptor < 0) {
      this.descriptor = openSync(this.path, 'r');
      closeWhenCollected.register(this, this.descriptor);
    }
    if (readSync(this.descriptor, target, 0, length, offset) !== length) {
      throw new Problem('reference_not_installed', `${this.path} is cut short. Install the bundle again.`);
    }
  }
}
