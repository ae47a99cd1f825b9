import { cpSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import fc from 'fast-check';
import { beforeAll, expect, test } from 'vitest';
import { filesUnder } from '../../common/local-files.js';
import { Random } from '../../common/random.js';
import { planAndAnnotate } from '../../genomics/pipeline/annotate-file.js';
import { planSettings } from '../../genomics/pipeline/settings.js';
import { BlockFile } from '../../genomics/reference/block-file.js';
import { openBundle } from '../../genomics/reference/bundle.js';
import { checkBundle } from '../../genomics/reference/checksums/bundle-check.js';
import { sealFile } from '../../genomics/reference/checksums/seal.js';
import { installDemoBundle, writeDemoVcf } from '../../genomics/reference/demo/index.js';
import { linkTree } from '../../genomics/reference/install/layer-cache.js';
import { unpackBundle } from '../../genomics/reference/install/pack.js';
import { gnomadLayer } from '../../genomics/reference/layers/gnomad/index.js';
import { currentBundleDirectory } from '../../genomics/reference/library.js';
import { serveFiles } from '../reference/loopback-server.js';
import { demoHome } from '../support/bundles.js';
import { varloom } from '../support/cli.js';
import { temporaryDirectory } from '../support/temporary.js';
import { flipBit } from './flips.js';

const inputPath = join(temporaryDirectory(), 'demo.vcf');
let intact;

beforeAll(async () => {
  intact = currentBundleDirectory(await demoHome(), 'GRCh38');
  await writeDemoVcf(inputPath);
});

async function copyOfBundle() {
  const directory = temporaryDirectory();
  await linkTree(intact, directory);
  return directory;
}

async function annotatedWith(bundleDirectory) {
  const directory = temporaryDirectory();
  const annotation = { bundleDirectory, smallVariants: true, structuralVariants: true, scores: true };
  const task = { inputPath, directory, assembly: 'GRCh38', annotation, pinnedTranscripts: [], threads: 1 };
  const { results } = await planAndAnnotate({ ...planSettings(), ...task, compressed: false });
  return results
    .flatMap(({ files }) => files.map((file) => readFileSync(join(directory, file), 'utf8')))
    .join('');
}

test('a read gives the bytes that were written, unless it touches the damaged block', async () => {
  const path = join(temporaryDirectory(), 'file');
  const bytes = Buffer.from(Array.from({ length: 300_000 }, (_, at) => (at * 7919) % 251));
  writeFileSync(path, bytes);
  await sealFile(path);
  writeFileSync(path, Buffer.from(bytes).fill(255, 290_000, 290_001));
  const file = new BlockFile(path);
  const place = fc.oneof(
    fc.nat(bytes.length),
    fc.nat(73).map((block) => block * 4096),
  );
  fc.assert(
    fc.property(place, place, (one, other) => {
      const [start, end] = [Math.min(one, other), Math.max(one, other)];
      fc.pre(start < end);
      const read = () => file.read(start, end - start);
      if (start < 71 * 4096 && end > 70 * 4096) expect(read).toThrow(`${path} differs from its checksum`);
      else expect(read().equals(bytes.subarray(start, end))).toBe(true);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('a flipped bit in any file gives the right answer or data_damaged, and the check names the file', async () => {
  const expected = await annotatedWith(intact);
  expect(expected).toContain('missense_variant');
  const random = new Random(20);
  const files = (await filesUnder(intact)).filter((file) => statSync(join(intact, file)).size > 0);
  let refused = 0;
  for (const file of files.filter((name) => !name.endsWith('.crc') || random.next() < 0.2)) {
    const directory = await copyOfBundle();
    flipBit(join(directory, file), random);
    const named = file.replace(/\.crc$/, '');
    const answer = await annotatedWith(directory).catch((error) => error);
    if (answer !== expected) {
      expect(answer, file).toMatchObject({ code: 'data_damaged', message: expect.stringContaining(named) });
      refused++;
    }
    expect((await checkBundle(directory)).damage).toEqual([
      { file: named, fault: 'differs from its checksum' },
    ]);
  }
  expect(refused).toBeGreaterThan(20);
});

test.each(['gnomad', 'gnomad/0', 'gnomad/0/blocks.bin.crc', 'gnomad/files.json'])(
  'a lost %s is not taken for data that was never there',
  async (lost) => {
    const directory = await copyOfBundle();
    rmSync(join(directory, lost), { recursive: true });
    expect(() => openBundle(directory).layer(gnomadLayer)).toThrow(/gnomad.* is missing/);
    expect((await checkBundle(directory)).damage[0]).toEqual({
      file: expect.stringContaining(lost),
      fault: 'is missing',
    });
  },
);

test.each(['fasta/bases.bin', 'gnomad/0/blocks.bin', 'bundle.json'])(
  'installing again cures %s, although the cache shares the damaged file',
  async (file) => {
    const home = await demoHome();
    const directory = currentBundleDirectory(home, 'GRCh38');
    writeFileSync(join(directory, file), 'x', { flag: 'r+' });
    expect((await installDemoBundle(home)).directory).toBe(directory);
    expect(await checkBundle(directory)).toEqual({ damage: [], sealed: true });
  },
);

test('a bundle without checksums opens, and verify gives it some, which doctor then checks too', async () => {
  const home = temporaryDirectory();
  const filter = (path) => !/\.crc$|files\.json$/.test(path);
  cpSync(join(intact, '..'), join(home, 'bundles'), { recursive: true, filter });
  const directory = currentBundleDirectory(home, 'GRCh38');
  expect(await annotatedWith(directory)).toBe(await annotatedWith(intact));

  const command = (name) => varloom([name], { env: { VARLOOM_HOME: home, DATABASE_URL: '' } });
  expect(await command('verify')).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('had no checksums'),
  });
  flipBit(join(directory, 'fasta/bases.bin'), new Random(1));
  const named = { code: 1, stdout: expect.stringContaining('fasta/bases.bin differs from its checksum') };
  expect(await command('verify')).toMatchObject(named);
  expect(await command('doctor')).toMatchObject(named);
});

test('a packed bundle installs elsewhere from its file or its URL, unless it was damaged on the way', async () => {
  const data = (home, ...args) => varloom(['data', ...args], { env: { VARLOOM_HOME: home } });
  const file = join(temporaryDirectory(), 'demo.tar');
  expect(await data(join(intact, '../..'), 'pack', basename(intact), file)).toMatchObject({ code: 0 });
  const whole = readFileSync(file);
  const damaged = Buffer.from(whole);
  damaged[whole.indexOf(readFileSync(join(intact, 'fasta/bases.bin')))] ^= 1;
  const { url } = await serveFiles(
    new Map([
      ['/whole', whole],
      ['/damaged', damaged],
      ['/cut', whole.subarray(0, whole.length / 2)],
    ]),
  );

  for (const from of [file, `${url}/whole`]) {
    const home = temporaryDirectory();
    expect(await data(home, 'install', '--from', from)).toMatchObject({
      code: 0,
      stdout: `${basename(intact)}\n`,
    });
    expect(await annotatedWith(currentBundleDirectory(home, 'GRCh38'))).toBe(await annotatedWith(intact));
  }
  const home = temporaryDirectory();
  const unpack = (from, assembly) =>
    unpackBundle(home, from, { assembly, signal: new AbortController().signal });
  await expect(unpack(`${url}/damaged`)).rejects.toThrow('fasta/bases.bin differs from its checksum');
  await expect(unpack(`${url}/cut`)).rejects.toThrow('not a whole packed bundle');
  await expect(unpack(file, 'GRCh37')).rejects.toThrow('a bundle for GRCh38');
  expect(await filesUnder(home)).toEqual([]);
});
