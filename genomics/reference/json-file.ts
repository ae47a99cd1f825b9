import { readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';

/** A part of a layer that is small enough to be read whole. */
export class JsonFile<Stored> {
  constructor(private readonly name: string) {}

  write(directory: string, content: Stored): Promise<void> {
    return writeFile(join(directory, this.name), JSON.stringify(content));
  }

  /** Reads and prepares it on the first call, so that opening the layer costs nothing. */
  lazily<Prepared>(directory: string, prepare: (content: Stored) => Prepared): () => Prepared {
    let prepared: Prepared | undefined;
    return () => (prepared ??= prepare(JSON.parse(readFileSync(join(directory, this.name), 'utf8'))));
  }
}
