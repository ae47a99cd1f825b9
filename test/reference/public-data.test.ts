import { execFileSync } from 'node:child_process';
import { beforeAll, expect, test } from 'vitest';
import { findProgram } from '../../common/programs.js';
import { alphamissenseLayer } from '../../genomics/reference/layers/alphamissense/index.js';
import { chainLayer } from '../../genomics/reference/layers/chain/index.js';
import { clinvarLayer } from '../../genomics/reference/layers/clinvar/index.js';
import { dbsnpLayer } from '../../genomics/reference/layers/dbsnp/index.js';
import { gnomadLayer } from '../../genomics/reference/layers/gnomad/index.js';
import { normalizeAllele } from '../../genomics/reference/allele.js';
import { sharedBundle, toyBundle } from '../support/bundles.js';
import { describeWithData, sharedData } from '../support/shared-data.js';
import { temporaryDirectory } from '../support/temporary.js';
import { alleleOf } from './toy-data.js';

const reference = (path) => sharedData('reference', path);
const fastaOf = (assembly) => reference(`${assembly}/genome/${assembly}.partial.fa.gz`);
const bcftools = (args, input) =>
  execFileSync(findProgram('bcftools'), args, { input, maxBuffer: 2 ** 28, stdio: 'pipe' });
const numberOf = (text) => (text === '.' ? null : Number(text));
const closeTo = (text) =>
  text === '.' || Number(text) === 0 ? numberOf(text) : expect.closeTo(Number(text), 4 - Math.log10(text));

const differs = (ours, theirs, tolerance) =>
  ours !== theirs && !(ours !== null && Math.abs(ours - theirs) <= tolerance * theirs);

/** Each allele as bcftools splits it, with the values of some fields. */
function queried(path, fields, normalising = []) {
  const split = bcftools(['norm', '--multiallelics=-any', '--force', ...normalising, '-Ou', reference(path)]);
  const text = bcftools(
    ['query', '--format', `%CHROM %POS %REF %ALT\t${fields.map((field) => `%${field}`).join('\t')}\n`],
    split,
  );
  return text
    .toString()
    .trim()
    .split('\n')
    .map((line) => line.split('\t'));
}

describeWithData('the public GRCh38 test data', () => {
  let bundle;
  beforeAll(async () => (bundle = await sharedBundle('GRCh38')));
  const lookup = (layer, text) => bundle.layer(layer).lookup(alleleOf(bundle, text));

  test('knows two familiar BRCA1 alleles', () => {
    expect(bundle).toMatchObject({ partial: true, synthetic: false });
    expect(lookup(gnomadLayer, '17 43092919 G A')).toMatchObject({
      af: expect.closeTo(0.376, 3),
      release: '4.1.0 joint',
    });
    expect(lookup(clinvarLayer, 'NC_000017.11 43057062 T TG')).toMatchObject({
      classification: 'pathogenic',
      stars: 3,
      variationId: 17677,
    });
    expect(bundle.layer(chainLayer).lift({ chrom: 'chr17', pos: 41209079, ref: 'T', alt: 'TG' })).toEqual(
      alleleOf(bundle, '17 43057062 T TG'),
    );
  });

  test('has the bases that samtools reads', () => {
    const text = execFileSync(findProgram('samtools'), [
      'faidx',
      fastaOf('GRCh38'),
      'chr17:42990001-43200000',
    ]).toString();
    expect(
      bundle.genome.bases(bundle.genome.contig('17'), 42990001, 43200000) === text.replace(/^>.*|\n/g, ''),
    ).toBe(true);
  });

  test('holds every gnomAD record with the values that bcftools reads', () => {
    const fields = [
      'AC_joint',
      'AN_joint',
      'nhomalt_joint',
      'AC_joint_sas',
      'AF_joint',
      'fafmax_faf95_max_joint',
      'revel_max',
    ];
    const records = queried('GRCh38/gnomad/gnomad.joint.v4.1.BRCA1_BRCA2.vcf.gz', fields, [
      '--fasta-ref',
      fastaOf('GRCh38'),
    ]);
    expect(records.length).toBeGreaterThan(14_000);
    const differing = records.filter(([text, ...values]) => {
      const { ac, an, homozygotes, groups, af, faf95, revelMax } = lookup(gnomadLayer, text);
      const ours = [ac, an, homozygotes, groups?.find(({ name }) => name === 'sas').ac, af, faf95, revelMax];
      return ours.some((value, at) =>
        differs(value, numberOf(values[at]), Number.isInteger(value) ? 0 : 1e-5),
      );
    });
    expect(differing).toEqual([]);
  });

  test("finds dbSNP's indels, many of them not left-aligned, by rsID and by allele", () => {
    const indels = queried('GRCh38/dbsnp/dbsnp151.TP53_BRCA1.vcf.gz', ['ID']).filter(
      ([text]) => /[ACGT]{2}/.test(text) && !/N/.test(text),
    );
    expect(indels.length).toBeGreaterThan(3000);
    const dbsnp = bundle.layer(dbsnpLayer);
    const lost = indels.filter(([text, rsid]) => {
      const allele = normalizeAllele(bundle.genome, alleleOf(bundle, text));
      return (
        !dbsnp.lookup(allele).rsids?.includes(rsid) ||
        !dbsnp.byRsid(rsid).some(({ pos, alt }) => pos === allele.pos && alt === allele.alt)
      );
    });
    expect(lost).toEqual([]);
  });
});

describeWithData("the providers' own files", () => {
  const home = temporaryDirectory();

  async function install(layer, path, assembly) {
    const bundle = await toyBundle({
      assembly,
      fasta: { path: fastaOf(assembly) },
      [layer.name]: { path: reference(path) },
      home,
    });
    return (text) => bundle.layer(layer).lookup(normalizeAllele(bundle.genome, alleleOf(bundle, text)));
  }

  test.each([
    ['upstream-excerpts/gnomad.exomes.v4.0.sites.chr1.vcf.gz', 'GRCh38', 'grpmax', '4.0 exomes'],
    ['upstream-excerpts/gnomad.genomes.v4.0.sites.chr1.vcf.gz', 'GRCh38', 'grpmax', '4.0 genomes'],
    ['upstream-excerpts/gnomad.exomes.r2.1.1.sites.GRCh37.vcf.gz', 'GRCh37', 'popmax', '2.1.1 exomes'],
  ])('%s', async (path, assembly, highest, release) => {
    const lookup = await install(gnomadLayer, path, assembly);
    const records = queried(path, [
      'FILTER',
      'AF',
      'AC',
      'AN',
      'nhomalt',
      highest,
      `AF_${highest}`,
      `AN_${highest}`,
    ]);
    for (const [text, filter, af, ac, an, homozygotes, group, groupAf, groupAn] of records) {
      expect(lookup(text)).toMatchObject({
        filters: filter === 'PASS' ? [] : filter.split(';'),
        af: closeTo(af),
        ac: numberOf(ac),
        an: numberOf(an),
        homozygotes: numberOf(homozygotes),
        highestGroup: group === '.' ? null : { name: group, af: closeTo(groupAf), an: numberOf(groupAn) },
        release,
      });
    }
  });

  test('gnomAD 2.0, with several alleles to a record and filters for each', async () => {
    const path = 'GRCh38/gnomad/gnomad.exomes.r2.0.1.liftover.TP53_BRCA1.vcf.gz';
    const lookup = await install(gnomadLayer, path, 'GRCh38');
    const records = queried(path, ['AC', 'Hom', 'AC_NFE', 'AS_FilterStatus']).filter(([text]) =>
      /^\S+ \d+ [ACGT] [ACGT]$/.test(text),
    );
    expect(records.length).toBeGreaterThan(2000);
    for (const [text, ac, homozygotes, nfe, status] of records) {
      const record = lookup(text);
      expect([record.ac, record.homozygotes, record.groups.find(({ name }) => name === 'nfe').ac]).toEqual(
        [ac, homozygotes, nfe].map(Number),
      );
      if (status !== 'PASS') expect(record.filters).toEqual(expect.arrayContaining(status.split('|')));
    }
  });

  test("gnomAD's mitochondrial file counts homoplasmic carriers", async () => {
    const path = 'upstream-excerpts/gnomad.genomes.v3.1.sites.chrM.vcf.gz';
    const lookup = await install(gnomadLayer, path, 'GRCh38');
    for (const [text, af, ac, groupAn] of queried(path, ['AF_hom', 'AC_hom', 'pop_AN'])) {
      expect(lookup(text)).toMatchObject({ af: closeTo(af), ac: Number(ac), homozygotes: Number(ac) });
      expect(lookup(text).groups.find(({ name }) => name === 'nfe').an).toBe(Number(groupAn.split('|')[6]));
    }
  });

  test('ClinVar, dbSNP and AlphaMissense', async () => {
    const [clinvarPath, dbsnpPath] = ['clinvar_20230923.GRCh38.NF1', 'dbsnp151.GRCh37.BRCA1'].map(
      (name) => `upstream-excerpts/${name}.vcf.gz`,
    );
    const clinvar = await install(clinvarLayer, clinvarPath, 'GRCh38');
    for (const [text, id, significance] of queried(clinvarPath, ['ID', 'CLNSIG'])) {
      expect(clinvar(text)).toMatchObject({
        variationId: Number(id),
        significance: significance === '.' ? null : significance,
        genes: ['NF1'],
      });
    }
    const dbsnp = await install(dbsnpLayer, dbsnpPath, 'GRCh37');
    expect(['17 41267746 C A', '17 41267746 C T'].map((text) => dbsnp(text).rsids)).toEqual([
      ['rs80357446'],
      ['rs80357446'],
    ]);
    const alphamissense = await install(
      alphamissenseLayer,
      'upstream-excerpts/AlphaMissense_hg38.HFE_IL2RG.tsv.gz',
      'GRCh38',
    );
    expect(alphamissense('6 26092913 G A')).toMatchObject({
      proteinChange: 'C282Y',
      class: 'likely_pathogenic',
    });
  });

  test('a file or chain of the other assembly is refused', async () => {
    await expect(install(clinvarLayer, 'GRCh38/clinvar/clinvar.merged.vcf.gz', 'GRCh37')).rejects.toThrow(
      /Use the GRCh37 edition/,
    );
    await expect(install(chainLayer, 'liftover/GRCh38_to_GRCh37.chain.gz', 'GRCh38')).rejects.toThrow(
      /leads to GRCh37/,
    );
  });
});
