import { deserialize, serialize } from 'node:v8';
import { deflateRawSync, inflateRawSync } from 'node:zlib';

/** Values by sequence name. Those that are set aside lie compressed, so that only one need take its full size. */
export class SequenceShelf<Value extends object> {
  private readonly entries = new Map<string, Value | Buffer>();
  private readonly wereSetAside = new Set<string>();

  names(): string[] {
    return [...this.entries.keys()];
  }

  set(name: string, value: Value): void {
    this.entries.set(name, value);
  }

  get(name: string): Value | undefined {
    const entry = this.entries.get(name);
    if (!Buffer.isBuffer(entry)) return entry;
    const value: Value = deserialize(inflateRawSync(entry));
    this.entries.set(name, value);
    return value;
  }

  /** Gives the value and forgets it. */
  take(name: string): Value | undefined {
    const value = this.get(name);
    this.entries.delete(name);
    return value;
  }

  /** Only once for each name, or a file whose sequences alternate would be packed again at every line. */
  setAside(name: string): void {
    if (this.wereSetAside.has(name) || !this.entries.has(name)) return;
    this.wereSetAside.add(name);
    // Copied, since a small result is a view of a much larger buffer.
    this.entries.set(name, Buffer.from(deflateRawSync(serialize(this.entries.get(name)), { level: 1 })));
  }
}
