import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { CHECKPOINT_FILE } from '../install/cache-folders.js';

/** Something whose state an import needs, to go on where an earlier attempt stopped. */
export interface Resumable<State = unknown> {
  save(): State;
  restore(state: State): void;
}

/** How far an import has come, kept in the folder that it is filling. */
export class Checkpoint {
  private readonly path: string;

  constructor(
    directory: string,
    private readonly parts: readonly Resumable[],
  ) {
    this.path = join(directory, CHECKPOINT_FILE);
  }

  restore(): void {
    if (!existsSync(this.path)) return;
    const states: unknown[] = deserialize(readFileSync(this.path));
    this.parts.forEach((part, at) => part.restore(states[at]));
  }

  save(): void {
    const draft = `${this.path}.draft`;
    writeFileSync(draft, serialize(this.parts.map((part) => part.save())), { flush: true });
    renameSync(draft, this.path);
  }

  remove(): void {
    for (const path of [this.path, `${this.path}.draft`]) rmSync(path, { force: true });
  }
}
