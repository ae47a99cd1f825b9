import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { afterEach, beforeAll, expect, test, vi } from 'vitest';
import { openBundle } from '../../genomics/reference/bundle.js';
import { clinvarLayer } from '../../genomics/reference/layers/clinvar/index.js';
import { dbsnpLayer } from '../../genomics/reference/layers/dbsnp/index.js';
import { gnomadLayer } from '../../genomics/reference/layers/gnomad/index.js';
import { revelLayer } from '../../genomics/reference/layers/revel/index.js';
import { currentBundleDirectory } from '../../genomics/reference/library.js';
import { planProfile, providersReachable } from '../../genomics/reference/providers/index.js';
import { varloom } from '../support/cli.js';
import { describeWithData } from '../support/shared-data.js';
import { temporaryDirectory } from '../support/temporary.js';
import { serveFiles } from './loopback-server.js';
import { layersMissingFrom, providerFiles } from './provider-files.js';
import { alleleOf } from './toy-data.js';

const COMMON_MISSENSE = '17 43092919 G A';
const FRAMESHIFT = '17 43057062 T TG';
const UNSEEN_CODING = '17 43092919 G GTTACGA';
const DEEP_INTRONIC = '17 43080000 N A';

afterEach(() => vi.unstubAllEnvs());

async function serveMirror(files, intercept) {
  return { ...(await serveFiles(files, intercept)), files };
}

async function install(mirror, args, home = temporaryDirectory()) {
  const assembly = args.includes('GRCh37') ? 'GRCh37' : 'GRCh38';
  const without = layersMissingFrom(mirror.files, assembly).flatMap((layer) => ['--without', layer]);
  const env = { VARLOOM_HOME: home, VARLOOM_REFERENCE_MIRROR: mirror.url };
  const result = await varloom(['data', 'install', ...args, ...without], { env });
  const directory = currentBundleDirectory(home, assembly);
  const bundle = directory && openBundle(directory);
  return {
    ...result,
    home,
    bundle,
    lookup: (layer, text) => bundle.layer(layer).lookup(alleleOf(bundle, text)),
  };
}

/** The layers that are the same in every profile, which the starter's test covers. */
const WITHOUT_TABLES = ['--without', 'hpo,civic,chain,dosage,clinvar_sv'];

describeWithData('installing from a mirror of the providers', () => {
  let files;
  beforeAll(() => (files = providerFiles('GRCh38')));
  const pathOf = (pattern) => [...files.keys()].find((path) => pattern.test(path));

  test('starter reads its genes by range, and a failed source is made up for by running again', async () => {
    const incomplete = new Map([...files].filter(([path]) => !path.endsWith('hp.obo')));
    const mirror = await serveMirror(incomplete);
    const first = await install(mirror, ['--assembly', 'GRCh38']);
    expect(first.stderr).toMatch(/hpo failed: .*hp\.obo was not found[^]*run the same command again/);
    expect(first.code).toBe(1);
    expect(first.bundle.describe()).toMatchObject({ profile: 'starter', partial: true });
    expect(first.bundle.describe().not_installed).toEqual(
      expect.arrayContaining(['hpo', 'revel', 'spliceai', 'sift']),
    );

    const { genome } = first.bundle;
    expect(genome.contig('17').length).toBe(83257441);
    expect(genome.bases(genome.contig('17'), 43092919, 43092919)).toBe('G');
    expect(genome.hasSequence(genome.contig('17'), 43900000, 43900000)).toBe(false);
    expect(first.lookup(gnomadLayer, COMMON_MISSENSE)).toMatchObject({
      af: expect.closeTo(0.376, 3),
      siftMax: expect.any(Number),
      revelMax: null,
      spliceaiMax: null,
    });
    expect(first.lookup(gnomadLayer, UNSEEN_CODING)).toBe('absent');
    expect(first.lookup(gnomadLayer, DEEP_INTRONIC)).toBe('not_covered');
    // The mirror's gnomAD has nothing in TP53, so its exons do not count as searched.
    expect(first.lookup(gnomadLayer, '17 7676154 G C')).toBe('not_covered');
    expect(first.lookup(clinvarLayer, FRAMESHIFT).classification).toBe('pathogenic');
    expect(first.lookup(clinvarLayer, '17 43900000 N A')).toBe('not_covered');
    const genomeRanges = mirror.requests.filter(
      ({ path, end }) => path === pathOf(/toplevel.fa.gz$/) && end !== null,
    );
    expect(genomeRanges.length).toBeGreaterThan(0);
    expect(genomeRanges.reduce((sum, { start, end }) => sum + end - start, 0)).toBeLessThan(500_000);

    incomplete.set(pathOf(/hp\.obo$/), files.get(pathOf(/hp\.obo$/)));
    mirror.requests.length = 0;
    const second = await install(mirror, [], first.home);
    expect(second.code).toBe(0);
    expect(second.bundle.describe().layers.hpo.sources[0].records).toBeGreaterThan(10_000);
    expect(mirror.requests.filter(({ end }) => end !== null)).toEqual([]);
    expect(readdirSync(join(first.home, 'reference-cache/downloads'))).toEqual([]);

    const hpo = pathOf(/hp\.obo$/);
    incomplete.set(
      hpo,
      Buffer.from(
        gunzipSync(files.get(hpo))
          .toString()
          .replace(/releases\/\d{4}-\d\d-\d\d/, 'releases/2099-01-01'),
      ),
    );
    const env = { VARLOOM_HOME: first.home, VARLOOM_REFERENCE_MIRROR: mirror.url };
    expect(await varloom(['data', 'update'], { env })).toMatchObject({ code: 0 });
    const updated = openBundle(currentBundleDirectory(first.home, 'GRCh38'));
    expect(updated.release('hpo')).toContain('2099-01-01');
    const recordsOf = (bundle) => bundle.describe().layers.clinvar.sources[0].records;
    expect(recordsOf(updated)).toBe(recordsOf(second.bundle));
  });

  test('a panel takes non-commercial scores only by name', async () => {
    const { bundle, lookup, code } = await install(await serveMirror(files), [
      '--genes',
      'brca1',
      '--with',
      'revel,gnomad_scores',
      ...WITHOUT_TABLES,
    ]);
    expect(code).toBe(0);
    expect(bundle.genome.sequenceRegions(bundle.genome.contig('13'))).toEqual([]);
    expect(lookup(revelLayer, COMMON_MISSENSE).score).toBe(lookup(gnomadLayer, COMMON_MISSENSE).revelMax);
  });

  test('an unknown gene or layer is refused by name', async () => {
    vi.stubEnv('VARLOOM_REFERENCE_MIRROR', (await serveFiles(files)).url);
    const plan = (request) => planProfile(temporaryDirectory(), { assembly: 'GRCh38', ...request });
    await expect(plan({ profile: { genes: ['BRCA1', 'BRCA9'] } })).rejects.toThrow('no gene called BRCA9');
    await expect(plan({ profile: 'starter', with: ['cadd'] })).rejects.toThrow('cadd is not offered');
    await expect(plan({ profile: 'genome', with: ['gnomad_scores'] })).rejects.toThrow(
      '--with revel,spliceai',
    );
  });

  test('exome and genome have the whole sequence, and stream gnomAD past the disk', async () => {
    const home = temporaryDirectory();
    const downloads = [];
    const mirror = await serveMirror(files, (request) => {
      if (request.url.endsWith('chrM.vcf.bgz'))
        downloads.push(readdirSync(join(home, 'reference-cache/downloads')));
    });
    for (const [profile, intronic] of Object.entries({ exome: 'not_covered', genome: 'absent' })) {
      const { bundle, lookup, stderr } = await install(
        mirror,
        ['--profile', profile, ...WITHOUT_TABLES],
        home,
      );
      expect(stderr).not.toContain('failed');
      expect(Object.keys(bundle.describe().layers)).toEqual(
        expect.arrayContaining(['sift', 'alphamissense', 'gnomad_sv', 'dgv']),
      );
      expect(bundle.genome.hasSequence(bundle.genome.contig('17'), 43900000, 43900000)).toBe(true);
      expect(lookup(gnomadLayer, COMMON_MISSENSE).af).toBeCloseTo(0.376, 3);
      expect(lookup(gnomadLayer, DEEP_INTRONIC)).toBe(intronic);
      expect(lookup(gnomadLayer, 'MT 12544 A G').ac).toBe(19);
      expect(lookup(dbsnpLayer, COMMON_MISSENSE).rsids).toEqual(['rs799917']);
    }
    // The first request finds the file, and the second reads it.
    expect(downloads[1]).toEqual([]);
  });

  test('starter on GRCh37, whose genome has no index, keeps only its genes', async () => {
    const mirror = await serveMirror(providerFiles('GRCh37'));
    const { bundle, lookup, code } = await install(mirror, ['--assembly', 'GRCh37', ...WITHOUT_TABLES]);
    expect(code).toBe(0);
    expect(lookup(gnomadLayer, '17 41244936 G A').af).toBeCloseTo(0.376, 3);
    expect(bundle.genome.bases(bundle.genome.contig('17'), 41244936, 41244936)).toBe('G');
    expect(bundle.genome.sequenceRegions(bundle.genome.contig('1'))).toEqual([]);
  });

  test('the quick check tells a mirror with the files from one without', async () => {
    vi.stubEnv('VARLOOM_REFERENCE_MIRROR', (await serveFiles(files)).url);
    expect(await providersReachable('GRCh38')).toBe(true);
    expect(await providersReachable('GRCh37')).toBe(false);
  });
});
