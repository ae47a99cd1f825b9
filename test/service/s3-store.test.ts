import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { runS3Server } from '../../bench/support/s3-server.js';
import { PART_LIMITS, planParts } from '../../storage/blobs/s3-parts.js';
import { S3BlobStore } from '../../storage/blobs/s3-store.js';
import { temporaryDirectory } from '../support/temporary.js';

const MIB = 2 ** 20;

describe('cutting a file into parts', () => {
  it("covers every byte once, within S3's limits, and copies only what a stretch holds", () => {
    const size = fc.oneof(fc.constant(0), fc.nat(100), fc.nat(12 * MIB), fc.nat(80 * MIB));
    const layout = fc.array(fc.record({ gap: size, sourceOffset: fc.nat(9), bytes: size }), { maxLength: 8 });
    const property = fc.property(layout, size, (pieces, tail) => {
      let end = 0;
      const stretches = pieces.map(({ gap, ...piece }, index) => {
        end += gap + piece.bytes;
        return { ...piece, source: String(index), offset: end - piece.bytes };
      });
      const parts = planParts(end + tail, stretches);
      let covered = 0;
      for (const part of parts) {
        expect(part.offset).toBe(covered);
        expect(part.bytes).toBeGreaterThanOrEqual(part === parts.at(-1) ? 1 : PART_LIMITS.smallestBytes);
        covered += part.bytes;
        if (part.source === null) continue;
        const stretch = stretches[part.source];
        expect(part.sourceOffset - stretch.sourceOffset).toBe(part.offset - stretch.offset);
        expect(part.offset).toBeGreaterThanOrEqual(stretch.offset);
        expect(covered).toBe(stretch.offset + stretch.bytes);
      }
      expect(covered).toBe(end + tail);
    });
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('sends the file whole where its stretches would make too many parts', () => {
    const stretches = Array.from({ length: 12_000 }, (_, index) => ({
      source: 'shard',
      sourceOffset: 0,
      offset: index * 20 * MIB,
      bytes: 20 * MIB,
    }));
    expect(planParts(12_000 * 20 * MIB, stretches).length).toBeLessThanOrEqual(PART_LIMITS.count);
  });
});

describe('storing a joined file in S3', () => {
  const directory = temporaryDirectory();
  const [head, first, second] = [100, 11 * MIB, 6 * MIB].map((bytes) => randomBytes(bytes));
  const stretches = [
    { source: 'parts/first', sourceOffset: 0, offset: head.length, bytes: first.length },
    { source: 'parts/second', sourceOffset: 4, offset: head.length + first.length, bytes: second.length - 4 },
  ];
  const joined = Buffer.concat([head, first, second.subarray(4), head]);
  let s3, store;

  async function roundTrip(key, content, copied) {
    writeFileSync(join(directory, 'file'), content);
    await store.publish(key, join(directory, 'file'), undefined, copied);
    return buffer(await store.read(key));
  }

  beforeAll(async () => {
    s3 = await runS3Server(temporaryDirectory(), { buckets: ['blobs'] });
    store = new S3BlobStore({
      url: 's3://blobs/a lab',
      endpoint: s3.endpoint,
      region: 'us-east-1',
      credentials: s3.credentials,
      cacheDirectory: join(directory, 'cache'),
      largestBlobBytes: 100 * MIB,
    });
    await roundTrip('parts/first', first);
    await roundTrip('parts/second', second);
  });
  afterAll(() => s3?.stop());

  it('gives back the same bytes, with or without stretches, and for an empty file', async () => {
    const large = Buffer.concat([joined, joined]);
    expect((await roundTrip('sent', large)).equals(large)).toBe(true);
    expect((await roundTrip('joined', joined, stretches)).equals(joined)).toBe(true);
    expect(await roundTrip('empty', '')).toHaveLength(0);
  });

  it('takes the stretches from the server and not from the file', async () => {
    const hollow = Buffer.from(joined).fill(0, PART_LIMITS.smallestBytes, joined.length - head.length);
    expect((await roundTrip('hollow', hollow, stretches)).equals(joined)).toBe(true);
  });

  it('sends a stretch whose source has changed or gone since it was read', async () => {
    await store.write('parts/second', Readable.from([randomBytes(second.length)]));
    expect((await roundTrip('changed', joined, stretches)).equals(joined)).toBe(true);
    await store.remove('parts');
    expect((await roundTrip('gone', joined, stretches)).equals(joined)).toBe(true);
  });
});
