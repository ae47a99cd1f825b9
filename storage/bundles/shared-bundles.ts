import { createReadStream } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { filesUnder } from '../../common/local-files.js';
import { BUNDLE_FILE } from '../../genomics/reference/bundle.js';
import { requireIntact } from '../../genomics/reference/checksums/bundle-check.js';
import type { FileTree } from '../../genomics/reference/checksums/seal.js';
import type { BlobStore } from '../blobs/blob-store.js';

const PARALLEL_TRANSFERS = 4;

export const SHARED_BUNDLES = 'bundles';

const keyOf = (id: string, file: string): string => `${SHARED_BUNDLES}/${id}/${file}`;

export function isShared(blobs: BlobStore, id: string, file = BUNDLE_FILE): Promise<boolean> {
  return blobs.exists(keyOf(id, file));
}

export async function sharedBundleIds(blobs: BlobStore): Promise<string[]> {
  const paths = (await blobs.list(SHARED_BUNDLES)).map((key) => key.split('/'));
  return paths.filter(([, , file]) => file === BUNDLE_FILE).map(([, id]) => id);
}

/** A bundle as it lies in a blob store. */
export async function sharedTree(blobs: BlobStore, id: string): Promise<FileTree> {
  const keys = await blobs.list(`${SHARED_BUNDLES}/${id}`);
  return {
    files: keys.map((key) => key.slice(keyOf(id, '').length)),
    read: (file) => blobs.read(keyOf(id, file)),
  };
}

export async function uploadBundle(blobs: BlobStore, id: string, directory: string): Promise<void> {
  await requireIntact(directory);
  const upload = (file: string): Promise<void> =>
    blobs.write(keyOf(id, file), createReadStream(join(directory, file)));
  const files = (await filesUnder(directory)).filter((file) => file !== BUNDLE_FILE);
  await pLimit(PARALLEL_TRANSFERS).map(files, upload);
  // Written last, it marks the bundle as whole.
  await upload(BUNDLE_FILE);
}
