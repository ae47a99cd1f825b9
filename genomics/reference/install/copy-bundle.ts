import { createWriteStream } from 'node:fs';
import { mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import pLimit from 'p-limit';
import { Problem } from '../../../common/problem.js';
import { checkBundle } from '../checksums/bundle-check.js';
import type { FileTree } from '../checksums/seal.js';
import { placeBundle, stagingDirectory } from '../library.js';

const PARALLEL_TRANSFERS = 4;

/** Brings a bundle from a bucket or a backup into this home, once the copy has passed its checksums. */
export async function copyBundle(home: string, id: string, from: FileTree): Promise<void> {
  const staged = stagingDirectory(home);
  try {
    await pLimit(PARALLEL_TRANSFERS).map(from.files, async (file) => {
      await mkdir(dirname(join(staged, file)), { recursive: true });
      await pipeline(await from.read(file), createWriteStream(join(staged, file)));
    });
    const [first] = (await checkBundle(staged)).damage;
    if (first) {
      throw new Problem(
        'data_damaged',
        `The shared file bundles/${id}/${first.file} ${first.fault}. The operator can run "varloom verify --repair" on the machine that installed the bundle.`,
      );
    }
    await placeBundle(home, id, staged);
  } finally {
    await rm(staged, { recursive: true, force: true });
  }
}
