import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { BlockFile } from './block-file.js';
import { damagedReference } from './checksums/checksum-file.js';

/** A JSON file of a bundle, compared with its checksums. */
export function readStoredJson<Stored>(path: string): Stored {
  const text = BlockFile.read(path).toString();
  try {
    return JSON.parse(text);
  } catch {
    throw damagedReference(path, 'is not JSON');
  }
}

/** A part of a layer that is small enough to be read whole. */
export class JsonFile<Stored> {
  constructor(private readonly name: string) {}

  write(directory: string, content: Stored): Promise<void> {
    return writeFile(join(directory, this.name), JSON.stringify(content));
  }

  /** Reads and prepares it on the first call, so that opening the layer costs nothing. */
  lazily<Prepared>(directory: string, prepare: (content: Stored) => Prepared): () => Prepared {
    let prepared: Prepared | undefined;
    return () => (prepared ??= prepare(readStoredJson(join(directory, this.name))));
  }
}
