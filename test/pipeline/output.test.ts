import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Random } from '../../common/random.js';
import { splitBySample } from '../../genomics/pipeline/split-by-sample.js';
import { temporaryDirectory } from '../support/temporary.js';
import { bgzip, fileOf, linesOf, readVcf, runSteps, vcfText } from './support.js';

describe('the index', () => {
  test.each([
    ['.tbi', 2 ** 28],
    ['.csi', 2 ** 31 - 2 ** 25],
  ])('as %s lets tabix find exactly the records of any region', async (extension, span) => {
    const random = new Random(1);
    const places = Array.from({ length: 20_000 }, () => {
      const pos = random.between(1, random.pick([200_000, span]));
      const end = pos + (random.next() < 0.03 ? Math.floor(2 ** (24 * random.next())) : 0);
      return { chrom: random.pick('ab'), pos, end };
    }).sort((a, b) => a.chrom.localeCompare(b.chrom) || a.pos - b.pos);
    const records = places.map(
      ({ chrom, pos, end }) => `${chrom} ${pos} A ${end > pos ? `<DEL> END=${end}` : 'C'}`,
    );
    const output = await runSteps(bgzip(vcfText(records)), { shardBytes: 150_000 });
    expect(output.indexFile).toBe(`variants.vcf.gz${extension}`);
    expect(output.plan.shards.length).toBeGreaterThan(2);

    const regions = Array.from({ length: 150 }, () => {
      const near = random.pick(places);
      const start = Math.max(1, random.pick([near.pos, near.end]) - random.between(-1, 1));
      return { chrom: near.chrom, start, end: start + Math.floor(2 ** (20 * random.next())) };
    });
    const expected = regions.flatMap(({ chrom, start, end }) =>
      output.records.filter(
        (_, at) => places[at].chrom === chrom && places[at].pos <= end && places[at].end >= start,
      ),
    );
    expect(
      linesOf('tabix', output.path, ...regions.map(({ chrom, start, end }) => `${chrom}:${start}-${end}`)),
    ).toEqual(expected);
    expect(linesOf('bcftools', 'index', '--nrecords', output.path)).toEqual(['20000']);
    expect(linesOf('bcftools', 'view', '-H', output.path)).toEqual(output.records);
  });
});

describe('splitBySample', () => {
  async function split(text) {
    const directory = temporaryDirectory();
    const result = await splitBySample(fileOf(bgzip(text)), directory, { assembly: 'GRCh38' });
    const samples = result.samples.map((sample) => ({ ...sample, path: join(directory, sample.vcfFile) }));
    return { ...result, samples, directory };
  }
  const positionsIn = ({ path }) => linesOf('tabix', path, 'P').map((line) => Number(line.split('\t')[1]));

  test('gives a loss without genotypes to the samples whose copy number shows it', async () => {
    const records = ['P 5 A <CNV> END=50 GT:CN ./.:1 ./.:2', 'P 6 A <DUP> END=50 CN 2 3'];
    const { samples, warnings } = await split(vcfText(records, { samples: ['a', 'b'] }));
    expect([samples.map(positionsIn), warnings]).toEqual([[[5], [6]], []]);
  });

  test('gives each sample the variants that it carries, under a name that is not its own', async () => {
    const names = ['../../escape', 'b c', 'none'];
    const records = [
      'P 1 A C . GT:DP 0/1:9 0/0:1 ./.:1',
      'P 2 A C,G . GT ./2 0|0|1 .',
      'P 3 A <NON_REF> END=9 GT 0/1 0/0 0/0',
      'P 10 A C,<NON_REF> . GT 0/2 1 0',
      'P 11 A C JOINT_EFFECT=C|cis|stop_gained|||b%20c GT 1/1 1|0 0/0',
    ];
    const { samples, directory, warnings } = await split(vcfText(records, { samples: names }));
    expect(samples.map(positionsIn)).toEqual([[1, 2, 11], [2, 10, 11], []]);
    expect(samples.map(({ path }) => linesOf('bcftools', 'query', '-l', path)[0])).toEqual(names);
    expect(samples.slice(0, 2).map(({ path }) => readVcf(path).infos.at(-1))).toEqual([
      '.',
      'JOINT_EFFECT=C|cis|stop_gained|||b%20c',
    ]);
    expect(readVcf(samples[0].path).records[0]).toBe('P\t1\t.\tA\tC\t.\t.\t.\tGT:DP\t0/1:9');
    expect(readdirSync(directory).sort()).toEqual(
      samples.flatMap(({ vcfFile, indexFile }) => [vcfFile, indexFile]),
    );
    expect(warnings).toEqual([]);
  });

  test('gives a record without genotypes to every sample, and says so', async () => {
    const { samples, warnings } = await split(
      vcfText(['P 1 A C . DP 5 7', 'P 2 A A[P:9[ . GT:REF:REFPAIR:VF .:9:9:0 .:9:9:5'], {
        samples: ['NORMAL', 'TUMOR'],
      }),
    );
    expect(samples.map(positionsIn)).toEqual([
      [1, 2],
      [1, 2],
    ]);
    expect(warnings).toMatchObject([{ code: 'no_genotypes', count: 2 }]);
    expect(await split(vcfText(['P 1 A C']))).toMatchObject({
      samples: [],
      warnings: [{ code: 'no_samples' }],
    });
  });

  test('indexes a sample that fills many blocks', async () => {
    const records = Array.from(
      { length: 9000 },
      (_, at) => `P ${1 + 100 * at} A C . GT ${at % 3 ? '0/1' : '0/0'}`,
    );
    const { samples } = await split(vcfText(records, { samples: ['s'] }));
    expect(linesOf('tabix', samples[0].path, 'P:800000-800400').map((line) => line.split('\t')[1])).toEqual([
      '800001',
      '800201',
      '800301',
    ]);
  });

  test('serves more samples than one pass holds', async () => {
    const names = Array.from({ length: 1100 }, (_, index) => `s${index}`);
    const record = (pos) =>
      `P ${pos} A C . GT ${names.map((_, index) => (index % pos ? '0|0' : '0|1')).join(' ')}`;
    const { samples } = await split(vcfText([2, 3].map(record), { samples: names }));
    expect(samples.map(({ sample, records }) => [sample, records])).toEqual(
      names.map((name, index) => [name, !(index % 2) + !(index % 3)]),
    );
    expect(positionsIn(samples[1098])).toEqual([2, 3]);
  });
});
