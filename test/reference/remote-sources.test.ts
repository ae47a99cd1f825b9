import { createHash } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import { Random } from '../../common/random.js';
import { openBundle } from '../../genomics/reference/bundle.js';
import { installBundle } from '../../genomics/reference/install.js';
import { gnomadLayer } from '../../genomics/reference/layers/gnomad/index.js';
import { temporaryDirectory } from '../support/temporary.js';
import { serveFiles } from './loopback-server.js';
import { indexed } from './provider-files.js';
import { alleleOf, sitesVcf } from './toy-data.js';

const SITES = 20_000;
const SPACING = 40;
const random = new Random(1);
const noise = () => Array.from({ length: 6 }, () => random.next().toString(36).slice(2)).join('');
const sitesOn = (chrom, count) =>
  sitesVcf(
    Array.from(
      { length: count },
      (_, at) => `${chrom} ${SPACING * (at + 1)} . A T PASS AC=${at + 1};AN=99999;NOISE=${noise()}`,
    ),
  );
const { vcf, index } = indexed(sitesOn('P', SITES));
const FILES = new Map([
  [
    '/genome.fa',
    Buffer.from(['P', 'Q'].map((name) => `>${name}\n${'A'.repeat(SITES * SPACING)}\n`).join('')),
  ],
  ['/p.vcf.gz', vcf],
  ['/p.vcf.gz.tbi', index],
  ['/q.vcf.gz', gzipSync(sitesOn('Q', 10))],
]);

afterEach(() => vi.unstubAllEnvs());

async function install({ url }, sources, home = temporaryDirectory()) {
  const gnomad = sources.map(({ path, md5, ...rest }) => ({
    location: url + path,
    md5: md5 && url + md5,
    ...rest,
  }));
  const layers = { fasta: [{ location: `${url}/genome.fa` }], gnomad };
  const { failures, directory } = await installBundle(home, {
    assembly: 'GRCh38',
    profile: null,
    synthetic: false,
    layers,
  });
  const bundle = openBundle(directory);
  return {
    failures: failures.map(({ detail }) => detail).join(),
    records: bundle.describe().layers.gnomad?.sources.map(({ records }) => records),
    lookup: (text) => bundle.layer(gnomadLayer).lookup(alleleOf(bundle, text)),
  };
}

function cutAfter(response, bytes, length) {
  if (bytes.length <= length) return false;
  return response.write(bytes.subarray(0, length), () => response.socket?.end()) || true;
}

test.each([true, false])(
  'a connection that keeps dropping loses nothing (streamed: %s)',
  async (streamed) => {
    const server = await serveFiles(
      FILES,
      ({ url }, response, bytes) => url === '/p.vcf.gz' && cutAfter(response, bytes, vcf.length * 0.4),
    );
    expect(await install(server, [{ path: '/p.vcf.gz', streamed }])).toMatchObject({
      failures: '',
      records: [SITES],
    });
    expect(server.requests.filter(({ start }) => start > 0).length).toBeGreaterThanOrEqual(2);
  },
);

test.each([true, false])('a published checksum is verified (streamed: %s)', async (streamed) => {
  const md5Of = (bytes) => Buffer.from(`${createHash('md5').update(bytes).digest('hex')}  q.vcf.gz\n`);
  const server = await serveFiles(
    new Map([...FILES, ['/good', md5Of(FILES.get('/q.vcf.gz'))], ['/bad', md5Of(vcf)]]),
  );
  expect((await install(server, [{ path: '/q.vcf.gz', streamed, md5: '/good' }])).records).toEqual([10]);
  expect(await install(server, [{ path: '/q.vcf.gz', streamed, md5: '/bad' }])).toMatchObject({
    failures: expect.stringContaining('md5 checksum'),
    records: undefined,
  });
});

test('a file that changes in mid-stream is not spliced', async () => {
  const server = await serveFiles(FILES, ({ url, headers }, response, bytes) => {
    if (headers.range) response.setHeader('etag', '"new"');
    return url === '/p.vcf.gz' && cutAfter(response, bytes, 300_000);
  });
  expect((await install(server, [{ path: '/p.vcf.gz', streamed: true }])).failures).toContain(
    'changed while it was being read',
  );
});

test('a second attempt reads only the sources that the first did not finish', async () => {
  vi.stubEnv('VARLOOM_REFERENCE_RETRIES', '0');
  const home = temporaryDirectory();
  let healthy = false;
  const server = await serveFiles(
    FILES,
    ({ url, headers }, response) =>
      !healthy &&
      url === '/p.vcf.gz' &&
      headers.range &&
      response.writeHead(503, { 'content-length': 0 }).end(),
  );
  const sources = ['/q.vcf.gz', '/p.vcf.gz'].map((path) => ({ path, streamed: true }));
  const everything = [{ chrom: 'P', start: 1, end: SITES * SPACING }];
  Object.assign(sources[1], { index: 'tabix', regions: everything });
  expect((await install(server, sources, home)).failures).toContain('HTTP 503');

  healthy = true;
  server.requests.length = 0;
  expect((await install(server, sources, home)).records).toEqual([10, SITES]);
  // The one request left asks whether the file is still the same.
  expect(server.requests.filter(({ path }) => path === '/q.vcf.gz')).toHaveLength(1);
});

test('a busy server is asked again, and a separable source that is missing leaves its contig unknown', async () => {
  let refusals = 2;
  const server = await serveFiles(
    FILES,
    ({ url }, response) =>
      url === '/q.vcf.gz' &&
      refusals-- > 0 &&
      response.writeHead(429, { 'retry-after': 0, 'content-length': 0 }).end(),
  );
  const { failures, lookup } = await install(server, [
    { path: '/missing.vcf.gz', separable: true },
    { path: '/q.vcf.gz' },
  ]);
  expect(failures).toContain('missing.vcf.gz was not found');
  expect([lookup('Q 40 A T').ac, lookup('P 40 A T')]).toEqual([1, 'not_covered']);
});

test('regions are read through the index: every record in them once, and little else', async () => {
  const regions = [
    { chrom: 'P', start: 16_000, end: 17_000 },
    { chrom: 'P', start: 17_400, end: 17_440 },
    { chrom: 'P', start: 790_001, end: 800_000 },
  ];
  const source = { path: '/p.vcf.gz', index: 'tabix', regions, covers: regions };
  const server = await serveFiles(FILES);
  const { records, lookup } = await install(server, [source]);
  expect(records).toEqual([26 + 2 + 250]);
  expect([lookup('P 800000 A T').ac, lookup('P 16001 A T'), lookup('P 17040 A T')]).toEqual([
    SITES,
    'absent',
    'not_covered',
  ]);
  const ranges = server.requests.filter(({ end }) => end !== null);
  expect(ranges.reduce((sum, { start, end }) => sum + end - start, 0)).toBeLessThan(vcf.length / 3);

  const withoutRanges = await serveFiles(
    FILES,
    ({ url }, response) =>
      url === '/p.vcf.gz' && response.writeHead(200, { 'content-length': vcf.length }).end(vcf),
  );
  expect((await install(withoutRanges, [source])).failures).toContain('not served in ranges');
  const cut = await serveFiles(new Map([...FILES, ['/p.vcf.gz', vcf.subarray(0, vcf.length / 2)]]));
  expect((await install(cut, [source])).failures).toContain('shorter than its index says');
});
