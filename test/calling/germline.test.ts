import { execFileSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { alignLocally, callLocally } from '../../bench/calling/call-locally.js';
import { randomBases } from '../../bench/calling/simulate.js';
import { sampleNamed } from '../../bench/calling/truth-sets.js';
import { Random } from '../../common/random.js';
import { findSex, sexWarnings } from '../../genomics/calling/qc/sex.js';
import { bwa } from '../../genomics/calling/recipes/aligners.js';
import { reverseComplement } from '../../genomics/consequence/genetic-code.js';
import { Regions } from '../../genomics/reference/regions.js';
import { toyBundle } from '../support/bundles.js';
import { temporaryDirectory } from '../support/temporary.js';
import { alignSimulated, GERMLINE, localJob, readCallFile, withSubstitutions } from './support.js';

const random = new Random(7);
const padding = (length) => 'N'.repeat(length);
const samtools = (...args) => execFileSync('samtools', args, { encoding: 'utf8', maxBuffer: 2 ** 26 });
const genotypes = (calls, sample) =>
  calls.map(({ chrom, pos, samples }) => `${chrom}:${pos} ${samples[sample].GT}`);

describe('a genome that is mostly padding', () => {
  const [first, second] = [randomBases(random, 3000), randomBases(random, 3000)];
  let job;
  beforeAll(async () => {
    const fasta = `>empty\n${padding(500)}\n>panel\n${padding(1_000_000)}${first}${padding(500_000)}${second}${padding(400_000)}\n`;
    job = localJob(await toyBundle({ fasta }));
  });

  test('is indexed without it, and gives alignments and calls in true coordinates', async () => {
    const sample = await alignSimulated(
      job,
      sampleNamed('s'),
      [withSubstitutions(first, 1000), withSubstitutions(second, 2000)],
      30,
    );
    expect(statSync(`${await job.reference.index(bwa)}.pac`).size).toBeLessThan(2000);
    expect(samtools('view', '-H', sample.bam).match(/^@SQ.*/gm)).toEqual([
      '@SQ\tSN:empty\tLN:500',
      '@SQ\tSN:panel\tLN:1906000',
    ]);

    const { vcf } = await callLocally(job, [sample]);
    expect(readFileSync(vcf, 'utf8')).toContain('##contig=<ID=panel,length=1906000>');
    expect(genotypes(readCallFile(vcf), 's')).toEqual(['panel:1001000 1/1', 'panel:1505000 1/1']);
  });

  test('keeps mates and split reads that span two stretches in true coordinates', async () => {
    const mates = [
      first.slice(100, 200) + second.slice(2000, 2050),
      reverseComplement(second.slice(500, 650)),
    ];
    const paths = mates.map((bases, mate) => {
      const path = join(temporaryDirectory(), 'plain-despite-its-name.gz');
      writeFileSync(path, `@pair/${mate + 1}\n${bases}\n+\n${'F'.repeat(150)}\n`);
      return path;
    });
    const { bam } = await alignLocally(job, sampleNamed('s'), paths);
    const [read] = samtools('view', '-f', '64', '-F', '2048', bam).split('\n');
    expect(read.split('\t').slice(2, 9)).toEqual([
      'panel',
      '1000101',
      '60',
      expect.any(String),
      '=',
      '1503501',
      '503550',
    ]);
    expect(read).toMatch(/SA:Z:panel,150(5001|500\d|499\d),\+/);
  });

  test('gives a VCF with only a header where no read maps', async () => {
    const sample = await alignSimulated(job, sampleNamed('s'), [randomBases(random, 1000)], 3);
    const { vcf } = await callLocally(job, [sample]);
    expect(sample.alignment.mapped).toBe(0);
    expect(readFileSync(vcf, 'utf8')).toMatch(/FORMAT\ts\n$/);
  });
});

describe('calls', () => {
  const genome = randomBases(random, 62_000);
  const edges = [19_999, 20_000, 20_001, 20_003, 40_001, 59_990];
  let job, sample, whole;
  beforeAll(async () => {
    job = localJob(await toyBundle({ fasta: `>one\n${genome}\n` }));
    const withDeletion = genome.slice(0, 39_995) + genome.slice(40_005);
    sample = await alignSimulated(
      job,
      sampleNamed('s'),
      [withSubstitutions(genome, ...edges), withDeletion],
      10,
    );
    whole = await callLocally(job, [sample], Infinity);
  });

  test('are the same however the genome is scattered', async () => {
    const scattered = await callLocally(job, [sample], 1);
    expect([whole.shardCount, scattered.shardCount]).toEqual([1, 4]);
    expect(readCallFile(scattered.vcf)).toEqual(readCallFile(whole.vcf));
    expect(readCallFile(whole.vcf).length).toBeGreaterThanOrEqual(edges.length);
  });

  test('of neighbours on one haplotype are single, phased changes', () => {
    const neighbours = readCallFile(whole.vcf).filter(({ pos }) => pos < 30_000);
    expect(neighbours.map(({ pos, ref, samples }) => [pos, ref, samples.s.GT, samples.s.PS])).toEqual(
      edges.slice(0, 4).map((pos) => [pos, genome[pos - 1], '0|1', '19999']),
    );
  });

  test('keep to the targets', async () => {
    const targets = Regions.from([
      { contig: job.reference.bundle.genome.contigs[0], start: 20_001, end: 20_002 },
    ]);
    const { vcf } = await callLocally({ ...job, targets }, [sample]);
    expect(readCallFile(vcf).map(({ pos }) => pos)).toEqual([20_001]);
  });
});

test.each([
  ['pacbio', '.'],
  ['ont', 'LOW_CONFIDENCE'],
])('%s reads give substitutions and indels', async (sequencer, indelInfo) => {
  const genome = `${randomBases(random, 1499)}ACGTC${randomBases(random, 1500)}`;
  const changed = withSubstitutions(genome.slice(0, 1500) + genome.slice(1503), 1000);
  const bundle = await toyBundle({ fasta: `>one\n${padding(50_000)}${genome}\n` });
  const job = localJob(bundle, { ...GERMLINE, sequencer, layout: 'single' });
  const path = join(temporaryDirectory(), 'long.fastq');
  const reads = Array.from({ length: 24 }, (_, at) => (at % 2 ? genome : changed).slice(20 * at));
  const records = reads.map(
    (bases, at) =>
      `@r${at}\n${at % 4 < 2 ? bases : reverseComplement(bases)}\n+\n${'?'.repeat(bases.length)}\n`,
  );
  writeFileSync(path, records.join(''));
  const { vcf } = await callLocally(job, [await alignLocally(job, sampleNamed('s'), [path])]);
  expect(readCallFile(vcf)).toMatchObject([
    { pos: 51_000, filter: 'PASS', info: '.', samples: { s: { GT: '0/1' } } },
    { pos: 51_500, ref: 'ACGT', alt: 'A', filter: 'PASS', info: indelInfo, samples: { s: { GT: '0/1' } } },
  ]);
});

describe('sex chromosomes', () => {
  const [autosome, shared, x, y] = [11_000, 2000, 11_000, 11_000].map((length) =>
    randomBases(random, length),
  );
  const sexChromosome = (own) => `${padding(100_000)}${shared}${padding(2_898_000)}${own}`;
  const [changedShared, changedX, changedY] = [shared, x, y].map((bases) => withSubstitutions(bases, 1000));
  let job, son, daughter;
  beforeAll(async () => {
    job = localJob(
      await toyBundle({
        fasta: `>chr1\n${autosome}\n>chrX\n${sexChromosome(x)}\n>chrY\n${sexChromosome(y)}\n`,
      }),
    );
    son = await alignSimulated(
      job,
      sampleNamed('son'),
      [autosome, autosome, shared, changedShared, changedX, changedY],
      8,
    );
    daughter = await alignSimulated(
      job,
      sampleNamed('daughter'),
      [autosome, autosome, shared, shared, x, changedX],
      8,
    );
  });

  test('give the sex by their depth, and a warning where it is not the declared one', () => {
    expect([son.sex.inferred, daughter.sex.inferred]).toEqual(['male', 'female']);
    const declared = sampleNamed('son', { sex: 'female' });
    const sex = findSex(declared, son.coverage);
    expect(sex.used).toBe('female');
    expect(sexWarnings(declared, sex, son.coverage, true)).toMatchObject([{ code: 'sex_mismatch' }]);
  });

  test.each(['illumina', 'ont'])(
    'set the ploidy of %s calls outside the pseudoautosomal regions',
    async (sequencer) => {
      const { vcf } = await callLocally({ ...job, assay: { ...GERMLINE, sequencer } }, [son, daughter]);
      const calls = readCallFile(vcf);
      expect(genotypes(calls, 'son')).toEqual(['chrX:101000 0/1', 'chrX:3001000 1', 'chrY:3001000 1']);
      expect(genotypes(calls, 'daughter')).toEqual(['chrX:101000 0/0', 'chrX:3001000 0/1', 'chrY:3001000 .']);
    },
  );

  test("give no call on a female's Y, whatever strays there", async () => {
    const asFemale = { ...son, sex: { used: 'female' } };
    const { vcf } = await callLocally(job, [asFemale]);
    expect(genotypes(readCallFile(vcf), 'son')).toEqual(['chrX:101000 0/1', 'chrX:3001000 1/1']);
  });
});
