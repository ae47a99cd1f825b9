import { randomUUID } from 'node:crypto';
import { constants, createReadStream, createWriteStream } from 'node:fs';
import { access, link, mkdir, open, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { filesUnder, pathExists } from '../../common/local-files.js';
import type { BlobStore, ByteRange } from './blob-store.js';

const PARTIAL = '.partial';

async function flush(path: string): Promise<void> {
  const handle = await open(path, 'r');
  try {
    await handle.sync();
  } finally {
    await handle.close();
  }
}

export class FolderBlobStore implements BlobStore {
  readonly remote = false;

  constructor(private readonly root: string) {}

  async write(key: string, content: Readable): Promise<void> {
    await this.placeThrough(key, (partial) =>
      pipeline(content, createWriteStream(partial, { highWaterMark: 1 << 20 })),
    );
  }

  async publish(key: string, file: string): Promise<void> {
    await this.linkOrCopy(file, key);
    await rm(file);
  }

  copy(fromKey: string, toKey: string): Promise<void> {
    return this.linkOrCopy(this.pathOf(fromKey), toKey);
  }

  async read(key: string, range?: ByteRange): Promise<Readable> {
    return (await open(this.pathOf(key))).createReadStream({ ...range, highWaterMark: 1 << 18 });
  }

  async localPath(key: string): Promise<string> {
    return this.pathOf(key);
  }

  /** The blob itself is what is read here, so there is no copy. */
  async forgetCopy(): Promise<void> {}

  exists(key: string): Promise<boolean> {
    return pathExists(this.pathOf(key));
  }

  async list(prefix: string): Promise<string[]> {
    const files = await filesUnder(this.pathOf(prefix));
    return files.filter((file) => !file.endsWith(PARTIAL)).map((file) => `${prefix}/${file}`);
  }

  remove(prefix: string): Promise<void> {
    return rm(this.pathOf(prefix), { recursive: true, force: true, maxRetries: 3 });
  }

  async check(): Promise<void> {
    await mkdir(this.root, { recursive: true, mode: 0o700 });
    await access(this.root, constants.W_OK);
  }

  private pathOf(key: string): string {
    if (key.split('/').includes('..')) throw new Error('A blob key may not leave the store.');
    return join(this.root, key);
  }

  private linkOrCopy(file: string, key: string): Promise<void> {
    return this.placeThrough(key, (partial) =>
      link(file, partial).catch(() => pipeline(createReadStream(file), createWriteStream(partial))),
    );
  }

  /** The blob is on the disk, under its name, before this returns. */
  private async placeThrough(key: string, fill: (partial: string) => Promise<void>): Promise<void> {
    const path = this.pathOf(key);
    const partial = `${path}.${randomUUID()}${PARTIAL}`;
    const firstMade = await mkdir(dirname(path), { recursive: true, mode: 0o700 });
    try {
      await fill(partial);
      await flush(partial);
      await rename(partial, path);
    } finally {
      await rm(partial, { force: true });
    }
    const outermost = dirname(firstMade ?? path);
    for (let folder = dirname(path); folder.length >= outermost.length; folder = dirname(folder))
      await flush(folder);
  }
}
