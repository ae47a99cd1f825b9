import { createHash, randomBytes } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { runS3Server } from '../../bench/support/s3-server.js';
import { inspectBundles } from '../../cli/backup/inspection.js';
import { repairBundle } from '../../cli/backup/repair.js';
import { checkedPath } from '../../storage/blobs/checked.js';
import { S3BlobStore } from '../../storage/blobs/s3-store.js';
import { Scratch } from '../../storage/scratch.js';
import { BundleCatalog } from '../../storage/bundles/bundle-catalog.js';
import { demoHome } from '../support/bundles.js';
import { temporaryDirectory } from '../support/temporary.js';

const MIB = 2 ** 20;

describe('storing a file in S3', () => {
  const directory = temporaryDirectory();
  let s3, store;

  async function publish(blobKey, content) {
    writeFileSync(join(directory, 'file'), content);
    await store.publish(blobKey, join(directory, 'file'));
    return { blobKey, sha256: createHash('sha256').update(content).digest('hex') };
  }

  beforeAll(async () => {
    s3 = await runS3Server(temporaryDirectory(), { buckets: ['blobs'] });
    store = new S3BlobStore({
      url: 's3://blobs/a lab',
      endpoint: s3.endpoint,
      region: 'us-east-1',
      credentials: s3.credentials,
      cacheDirectory: join(directory, 'cache'),
      scratch: new Scratch(join(directory, 'scratch')),
      largestBlobBytes: 100 * MIB,
    });
  });
  afterAll(() => s3?.stop());

  it.each([0, 100, 35 * MIB])('gives back the same %i bytes', async (bytes) => {
    const content = randomBytes(bytes);
    await publish('sent', content);
    expect((await buffer(await store.read('sent'))).equals(content)).toBe(true);
  });

  it("fetches a damaged copy again, and says so where the bucket's own is damaged or gone", async () => {
    const blob = await publish('job/table', 'whole');
    writeFileSync(await checkedPath(store, blob), 'wholE');
    expect(readFileSync(await checkedPath(store, blob), 'utf8')).toBe('whole');
    await store.write(blob.blobKey, Readable.from([Buffer.from('wholE')]));
    await expect(checkedPath(store, blob)).rejects.toThrow('job/table differs from its checksum');
    await store.remove('job');
    await expect(checkedPath(store, blob)).rejects.toThrow('job/table is missing');
  });

  it('does not take a damaged bundle from the bucket, until verify has put the intact one there', async () => {
    const home = await demoHome();
    const { id } = await new BundleCatalog(home, store).share('GRCh38');
    await store.write(`bundles/${id}/fasta/bases.bin`, Readable.from([Buffer.from('other')]));
    const worker = new BundleCatalog(temporaryDirectory(), store);
    await expect(worker.open(id)).rejects.toMatchObject({ code: 'data_damaged' });

    const damaged = (await inspectBundles(home, store)).filter(({ faults }) => faults.length > 0);
    expect(damaged).toMatchObject([{ id, shared: true }]);
    await repairBundle({ home, blobs: store }, damaged[0]);
    expect((await worker.open(id)).id).toBe(id);
  });
});
