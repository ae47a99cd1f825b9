import { createReadStream, createWriteStream } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { IndexShare } from '../../genomics/calling/reference/calling-reference.js';
import type { BlobStore } from '../blobs/blob-store.js';
import { digestOfFile, readJson, writeJson } from '../blobs/transfers.js';

/** The SHA-256 of each of an index's files. It is written last, and so marks the index as whole. */
interface Contents {
  format: 1;
  files: Record<string, string>;
}

const fileKey = (name: string, file: string): string => `aligner-indexes/${name}/${file}`;
const contentsKey = (name: string): string => fileKey(name, 'contents.json');

/** Aligners' indexes in a blob store that several machines share. They can be built again, so backups leave them out. */
export class SharedIndexes implements IndexShare {
  constructor(private readonly blobs: BlobStore) {}

  async fetch(name: string, directory: string, signal?: AbortSignal): Promise<boolean> {
    if (!(await this.blobs.exists(contentsKey(name)))) return false;
    const { files } = await readJson<Contents>(this.blobs, contentsKey(name));
    for (const [file, sha256] of Object.entries(files)) {
      const path = join(directory, file);
      await pipeline(await this.blobs.read(fileKey(name, file)), createWriteStream(path), { signal });
      if ((await digestOfFile(path, signal)).sha256 === sha256) continue;
      // A damaged index is built and shared again.
      await this.blobs.remove(`aligner-indexes/${name}`);
      for (const fetched of await readdir(directory)) await rm(join(directory, fetched));
      return false;
    }
    return true;
  }

  async publish(name: string, directory: string, signal?: AbortSignal): Promise<void> {
    if (await this.blobs.exists(contentsKey(name))) return;
    const contents: Contents = { format: 1, files: {} };
    for (const file of await readdir(directory)) {
      const path = join(directory, file);
      contents.files[file] = (await digestOfFile(path, signal)).sha256;
      await this.blobs.write(fileKey(name, file), createReadStream(path, { signal }));
    }
    await writeJson(this.blobs, contentsKey(name), contents);
  }
}
