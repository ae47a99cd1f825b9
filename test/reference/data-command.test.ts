import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { AlleleAnnotator } from '../../genomics/annotation/annotator.js';
import { openBundle } from '../../genomics/reference/bundle.js';
import { installDemoBundle } from '../../genomics/reference/demo/index.js';
import { demoGenome } from '../../genomics/reference/demo/genome.js';
import { demoVariants } from '../../genomics/reference/demo/variants.js';
import { installManifest } from '../../genomics/reference/install.js';
import { requireDiskSpace } from '../../genomics/reference/install/disk-space.js';
import { addTrack, removeTrack } from '../../genomics/reference/install/tracks.js';
import { gnomadLayer } from '../../genomics/reference/layers/gnomad/index.js';
import {
  bundleCacheDirectory,
  bundleDirectory,
  currentBundleDirectory,
  currentBundleId,
  listBundles,
} from '../../genomics/reference/library.js';
import { openTracks } from '../../genomics/reference/tracks.js';
import { gff, transcript } from '../consequence/toy.js';
import { toyHome, toyManifest } from '../support/bundles.js';
import { varloom } from '../support/cli.js';
import { temporaryDirectory } from '../support/temporary.js';
import { alleleOf, sitesVcf, TOY_FASTA } from './toy-data.js';

const frequencies = (af) => sitesVcf([`P 29 . C T PASS AF=${af}`]);
const current = (home) => openBundle(currentBundleDirectory(home, 'GRCh38'));
const data = (home, ...args) => varloom(['data', ...args], { env: { VARLOOM_HOME: home, DATABASE_URL: '' } });

function fileOf(text) {
  const path = join(temporaryDirectory(), 'input');
  writeFileSync(path, text);
  return path;
}

test('bundles sit side by side, and are chosen and removed by id', async () => {
  const home = await toyHome({ fasta: TOY_FASTA, gnomad: frequencies(0.1) });
  const first = current(home);
  const installed = await data(
    home,
    'install',
    '--assembly',
    'GRCh38',
    '--from',
    toyManifest({ fasta: TOY_FASTA, gnomad: frequencies(0.2), cadd: '' }),
  );
  expect(installed).toMatchObject({ code: 0, stderr: expect.stringContaining('"cadd" is no layer') });
  const second = installed.stdout.trim();
  expect(
    [first, current(home)].map((bundle) => bundle.layer(gnomadLayer).lookup(alleleOf(bundle, 'P 29 C T')).af),
  ).toEqual([0.1, 0.2]);
  expect((await data(home, 'list')).stdout).toMatch(
    new RegExp(`${first.id} +GRCh38 +no .*\n${second} +GRCh38 +yes`),
  );

  expect((await data(home, 'remove', second)).stderr).toContain('is the current bundle');
  await data(home, 'use', first.id);
  mkdirSync(bundleCacheDirectory(home, second), { recursive: true });
  expect((await data(home, 'remove', second)).code).toBe(0);
  expect(listBundles(home)).toMatchObject([{ id: first.id, current: true }]);
  expect(existsSync(bundleCacheDirectory(home, second))).toBe(false);
  expect(
    readdirSync(join(home, 'reference-cache/layers'))
      .map((key) => key.replace(/-\w+$/, ''))
      .sort(),
  ).toEqual(['fasta', 'gnomad', 'gnomad-part']);
  expect(() => bundleDirectory(home, '../bundles')).toThrow('No bundle is called');
});

test('the same sources give the same bundle, wherever they lie', async () => {
  const homes = [await toyHome({ fasta: TOY_FASTA }), await toyHome({ fasta: TOY_FASTA })];
  await toyHome({ fasta: TOY_FASTA, home: homes[0] });
  expect(listBundles(homes[0]).map(({ id }) => id)).toEqual([currentBundleId(homes[1], 'GRCh38')]);
});

test('a failed layer leaves the others usable, but does not displace a bundle that has it', async () => {
  const broken = toyManifest({
    fasta: TOY_FASTA,
    gnomad: { path: 'missing.vcf' },
    dbsnp: sitesVcf(['P 29 rs1 C T . .']),
  });
  const fresh = await installManifest(temporaryDirectory(), broken);
  expect(fresh).toMatchObject({
    current: true,
    failures: [{ layer: 'gnomad', detail: expect.stringContaining('no file at') }],
  });
  expect(Object.keys(fresh.bundle.layers)).toEqual(['fasta', 'dbsnp']);
  expect(
    (await installManifest(await toyHome({ fasta: TOY_FASTA, gnomad: frequencies(0.1) }), broken)).current,
  ).toBe(false);
});

test.each([
  ['{', /cannot be read as JSON/],
  ['{"assembly":"hg19","sources":{"fasta":"a"}}', /assembly: /],
  ['{"assembly":"GRCh38","sources":{}}', /"fasta" is required/],
  ['{"assembly":"GRCh38","sources":{"fasta":{"path":"a","cover":"b"}}}', /sources.fasta: /],
  ['{"assembly":"GRCh38","sources":{"fasta":"none.fa"}}', /no file at .*none.fa/],
])('the manifest %s is refused', async (text, message) => {
  const home = temporaryDirectory();
  await expect(installManifest(home, fileOf(text))).rejects.toThrow(message);
  expect(listBundles(home)).toEqual([]);
});

test('an install that cannot fit, or is stopped, publishes nothing', async () => {
  const home = temporaryDirectory();
  await expect(requireDiskSpace(home, 1e15)).rejects.toMatchObject({ code: 'disk_full' });
  const controller = new AbortController();
  const options = { signal: controller.signal, onLayer: (name) => name === 'gnomad' && controller.abort() };
  await expect(
    installManifest(home, toyManifest({ fasta: TOY_FASTA, gnomad: frequencies(0.1) }), options),
  ).rejects.toThrow(/abort/);
  expect(readdirSync(join(home, 'bundles'))).toEqual([]);
});

test('a bundle or layer of a newer format is refused', async () => {
  const directory = currentBundleDirectory(
    await toyHome({ fasta: TOY_FASTA, gnomad: frequencies(0.1) }),
    'GRCh38',
  );
  const file = join(directory, 'bundle.json');
  const stored = JSON.parse(readFileSync(file, 'utf8'));
  rmSync(`${file}.crc`);
  stored.layers.gnomad.version++;
  writeFileSync(file, JSON.stringify(stored));
  expect(() => openBundle(directory).layer(gnomadLayer)).toThrow('Upgrade Varloom');
  writeFileSync(file, JSON.stringify({ ...stored, format: stored.format + 1 }));
  expect(() => openBundle(directory)).toThrow('Upgrade Varloom');
});

test("a lab's tracks match by allele or by overlap, and reach the annotated VCF", async () => {
  const home = await toyHome({ fasta: TOY_FASTA });
  const add = (name, text, fields = []) =>
    addTrack(
      home,
      { assembly: 'GRCh38', name, location: fileOf(text), fields },
      new AbortController().signal,
    );
  const cohort = sitesVcf(
    ['P 29 case7 C T,A . SEEN=3,1;NOTE=a,b', 'P 25 . G GCAG . SEEN=2'],
    ['##INFO=<ID=SEEN,Number=A,Type=Integer,Description="">'],
  );
  await add('regions', 'P\t16\t29\thard\nP\t28\t30\n');
  expect((await data(home, 'add-track', 'lab', fileOf(cohort), '--fields', 'SEEN,NOTE')).code).toBe(0);

  const bundle = current(home);
  const tracks = openTracks(bundle);
  expect(tracks.columns).toEqual(['regions', 'lab', 'lab_SEEN', 'lab_NOTE']);
  expect(
    ['P 29 C A', 'P 16 A ACAG', 'P 16 ACAG A', 'P 16 A T'].map((text) =>
      tracks.values(alleleOf(bundle, text)),
    ),
  ).toEqual([['hard,1', 'case7', '1', 'a,b'], [null, '1', '2', null], ['hard', null, null, null], null]);
  const { stdout } = await varloom(['annotate', fileOf(sitesVcf(['P 29 . C T . .']))], {
    env: { VARLOOM_HOME: home },
  });
  expect(stdout).toMatch(/\|regions\|lab\|lab_SEEN\|lab_NOTE[^]*\|case7\|3\|/);

  await expect(add('lab', cohort, ['SEN'])).rejects.toThrow('has no INFO field SEN');
  await expect(add('../x', cohort)).rejects.toThrow('lower-case letters');
  await removeTrack(home, 'GRCh38', 'lab');
  expect(openTracks(current(home)).columns).toEqual(['regions']);
});

test("a new bundle keeps the lab's tracks on the same genome, and says which it lacks on another", async () => {
  const home = temporaryDirectory();
  const fasta = { path: fileOf(TOY_FASTA) };
  await toyHome({ home, fasta });
  await data(home, 'add-track', 'hard', fileOf('P\t20\t30\tgap\n'));

  const gnomad = sitesVcf(['P 29 . C T . AF=0.1']);
  await data(home, 'install', '--from', toyManifest({ fasta, gnomad }));
  const updated = current(home);
  expect(updated.layer(gnomadLayer)).not.toBeNull();
  expect(openTracks(updated).values(alleleOf(updated, 'P 29 C A'))).toEqual(['gap']);

  const { stderr } = await data(home, 'install', '--from', toyManifest({ fasta: `>Z\nACGT\n${TOY_FASTA}` }));
  expect(stderr).toMatch(/lacks your tracks.*: hard\./);
  expect(openTracks(current(home))).toBeNull();
});

test('intervals of the other assembly are refused by their header, or doubted for their name', async () => {
  const header = '##fileformat=VCFv4.2\n##contig=<ID=1,length=249250621>\n';
  const manifest = toyManifest({
    fasta: TOY_FASTA,
    gnomad_sv: `${header}#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\nP\t5\t.\tN\t<DEL>\t.\t.\tEND=40;AF=0.1\n`,
    regulatory: { name: 'enhancers.hg19.bed', text: 'P\t1\t9\n' },
  });
  const { code, stderr } = await data(temporaryDirectory(), 'install', '--from', manifest);
  expect(code).toBe(1);
  expect(stderr).toMatch(/gnomad_sv failed: .* the length that it has in GRCh37/);
  expect(stderr).toContain('the name of enhancers.hg19.bed says GRCh37');
});

test('the demo has the findings that it is meant to show, and gives way to real data', async () => {
  const home = temporaryDirectory();
  expect(await installDemoBundle(home)).toMatchObject({
    current: true,
    failures: [],
    unknownLayers: [],
    bundle: { synthetic: true },
  });
  const annotator = new AlleleAnnotator(current(home), {});
  const findings = demoVariants(demoGenome())
    .filter(({ gene }) => gene)
    .map(
      ({ gene, chrom, pos, ref, alt }) =>
        `${gene} ${annotator.annotate(chrom, pos, ref, alt).shown.terms[0]}`,
    );
  expect(findings).toEqual(
    expect.arrayContaining([
      'DEMO1 stop_gained',
      'DEMO2 frameshift_variant',
      'DEMO2 missense_variant',
      'DEMO3 splice_donor_variant',
      'DEMO4 inframe_deletion',
    ]),
  );

  await toyHome({ fasta: TOY_FASTA, home });
  expect((await installDemoBundle(home)).current).toBe(false);
  expect(current(home).synthetic).toBe(false);
});

test('the install names transcripts that it leaves out, and annotation the calls that it doubts', async () => {
  const transcripts = gff(
    transcript({ id: 'T', exons: [[1, 53]], cds: [11, 43] }),
    'P exon 1 20 + . Parent=U',
    'P CDS 11 43 + 0 Parent=U',
  );
  const home = temporaryDirectory();
  const installed = await data(home, 'install', '--from', toyManifest({ fasta: TOY_FASTA, transcripts }));
  expect(installed.stderr).toMatch(/left out 1 transcripts of .* whose CDS is not within their exons/);

  const calls = fileOf(sitesVcf(['P 5 . N <DEL> . END=900']));
  const { stdout, stderr } = await varloom(['annotate', '--sv', calls], { env: { VARLOOM_HOME: home } });
  expect(stdout).toContain('SV_WARNING=beyond_contig');
  expect(stderr).toContain('[doubtful_structural_calls]');
});
