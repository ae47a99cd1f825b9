import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { Random } from '../../common/random.js';
import { InfoFields } from '../../genomics/reference/alleles/info-fields.js';
import { openBundle } from '../../genomics/reference/bundle.js';
import { installBundle, installManifest } from '../../genomics/reference/install.js';
import { gnomadLayer } from '../../genomics/reference/layers/gnomad/index.js';
import { toyBundle, toyManifest } from '../support/bundles.js';
import { temporaryDirectory } from '../support/temporary.js';
import { serveFiles } from './loopback-server.js';
import { indexed, zipped } from './provider-files.js';
import { alleleOf, sitesVcf, TOY_FASTA } from './toy-data.js';

const SITES = 30_000;
const random = new Random(2);
const noise = () => Array.from({ length: 12 }, () => random.next().toString(36).slice(2)).join('');
const sitesOn = (chrom) =>
  indexed(
    sitesVcf(
      Array.from(
        { length: SITES },
        (_, at) => `${chrom} ${10 * at + 1} rs${at + 1} A T F${at % 7} AC=${at};AN=99999;NOISE=${noise()}`,
      ),
    ),
  );
const FASTA = ['P', 'Q'].map((name) => `>${name}\n${'A'.repeat(10 * SITES)}\n`).join('');
const [P, Q] = [sitesOn('P'), sitesOn('Q')];

afterEach(() => vi.unstubAllEnvs());

function recordsOf({ directory }, chrom) {
  const bundle = openBundle(directory);
  const gnomad = bundle.layer(gnomadLayer);
  const records = gnomad.inRange(bundle.genome.contig(chrom), 1, 10 * SITES);
  return [records.map(({ ac, filters }) => `${ac} ${filters}`).join(), gnomad.byRsid('rs2').length];
}
const WHOLE = Array.from({ length: SITES }, (_, at) => `${at} F${at % 7}`).join();

test('INFO fields are found whatever their order, and whatever the record before held', () => {
  const names = [
    'A',
    'AC',
    'AC_afr',
    'AC_amr',
    'AC_afr_XX',
    'AC_afr_XY',
    'nhomalt_joint_afr',
    'nhomalt_joint_amr',
    'é',
  ];
  const value = fc.option(fc.stringMatching(/^[\w=,.]{2,40}$/));
  const entries = fc.uniqueArray(fc.tuple(fc.constantFrom(...names), value), { selector: ([name]) => name });
  const wanted = names.filter((_, at) => at % 2 === 1);
  const info = new InfoFields();
  const fields = wanted.map((name) => info.field(name));
  const property = fc.property(entries, (given) => {
    const text = Buffer.from(given.map((entry) => entry.filter(Boolean).join('=')).join(';'));
    info.scan(Buffer.concat([text, Buffer.from('=1;AC=9')]), 0, text.length);
    const stated = new Map(given.map(([name, text]) => [name, text ?? '']));
    expect(fields.map((field) => info.text(field))).toEqual(wanted.map((name) => stated.get(name) ?? null));
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test("where one of gnomAD's data sets failed, the counts are the other's", async () => {
  const counts = (set, ac, an) =>
    `AC_${set}=${ac};AN_${set}=${an};AC_${set}_nfe=${ac};AN_${set}_nfe=${an / 2};fafmax_faf95_max_${set}=0.0${ac}`;
  const info = (genomes) =>
    [counts('joint', 9, 1000), counts('exomes', 7, 800), counts('genomes', genomes, 200)].join(';');
  const bundle = await toyBundle({
    fasta: TOY_FASTA,
    gnomad: sitesVcf([
      `P 11 . A C EXOMES_FILTERED ${info(2)}`,
      `P 11 . A G GENOMES_FILTERED ${info(2)}`,
      `P 11 . A T EXOMES_FILTERED ${info(0)}`,
      `P 12 . T A BOTH_FILTERED ${info(2)}`,
    ]),
  });
  const lookup = (text) => bundle.layer(gnomadLayer).lookup(alleleOf(bundle, text));
  expect(lookup('P 11 A C')).toMatchObject({ ac: 2, an: 200, faf95: 0.02, filters: [] });
  expect(lookup('P 11 A C').groups).toMatchObject([{ name: 'nfe', ac: 2, an: 100 }]);
  expect(lookup('P 11 A G')).toMatchObject({ ac: 7, an: 800, filters: [] });
  expect(lookup('P 11 A T')).toMatchObject({ ac: 9, filters: ['EXOMES_FILTERED'] });
  expect(lookup('P 12 T A')).toMatchObject({ ac: 9, filters: ['BOTH_FILTERED'] });
});

test('threads build the very files that one thread does', async () => {
  const manifest = toyManifest({ fasta: FASTA, gnomad: [P.vcf, Q.vcf] });
  const estimates = [];
  const install = (threads) =>
    installManifest(temporaryDirectory(), manifest, {
      threads,
      onEstimate: ({ seconds }) => estimates.push(seconds),
    });
  const [alone, together] = [await install(1), await install(2)];
  expect(estimates[1]).toBeLessThan(estimates[0]);
  expect(recordsOf(together, 'Q')).toEqual([WHOLE, 2]);
  const blocks = ({ directory }) => readFileSync(join(directory, 'gnomad/1/blocks.bin'));
  expect(blocks(together).equals(blocks(alone))).toBe(true);
});

test.each([
  ['whole', 1, {}],
  ['whole, in a thread', 2, {}],
  ['through its index', 1, { index: 'tabix', regions: [{ chrom: 'P', start: 1, end: 10 * SITES }] }],
])('a source that is streamed %s is taken up where it broke', async (_, threads, how) => {
  vi.stubEnv('VARLOOM_REFERENCE_RETRIES', '0');
  const files = new Map([
    ['/g.fa', Buffer.from(FASTA)],
    ['/p.gz', P.vcf],
    ['/p.gz.tbi', P.index],
    ['/q.gz', Q.vcf],
  ]);
  const cut = Math.floor(0.7 * P.vcf.length);
  let healthy = false;
  const { url, requests } = await serveFiles(files, (request, response, bytes) => {
    if (healthy || request.url !== '/p.gz') return false;
    response.write(bytes.subarray(0, cut), () => setTimeout(() => response.socket?.end(), 1000));
    return true;
  });
  const gnomad = [{ location: `${url}/q.gz` }, { location: `${url}/p.gz`, streamed: true, ...how }];
  const plan = {
    assembly: 'GRCh38',
    profile: null,
    synthetic: false,
    layers: { fasta: [{ location: `${url}/g.fa` }], gnomad },
  };
  const home = temporaryDirectory();
  expect((await installBundle(home, plan, { threads })).failures).toHaveLength(1);

  healthy = true;
  const result = await installBundle(home, plan, { threads });
  expect(requests.findLast(({ path }) => path === '/p.gz').start).toBeGreaterThan(cut / 2);
  expect(result.bundle.layers.gnomad.sources.map(({ records }) => records)).toEqual([SITES, SITES]);
  expect(recordsOf(result, 'P')).toEqual([WHOLE, 2]);
});

test('a zip archive gives its first file, unless that differs from its checksum', async () => {
  const archive = zipped('sites.vcf', Buffer.from(sitesVcf(['P 11 . A C PASS AC=4;AN=10'])));
  const bundle = await toyBundle({ fasta: zipped('genome.fa', Buffer.from(TOY_FASTA)), gnomad: archive });
  expect(bundle.layer(gnomadLayer).lookup(alleleOf(bundle, 'P 11 A C')).ac).toBe(4);
  archive.write('AC=5', archive.indexOf('AC=4'));
  await expect(toyBundle({ fasta: TOY_FASTA, gnomad: archive })).rejects.toThrow('differs from its checksum');
});
