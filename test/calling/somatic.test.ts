import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { callLocally } from '../../bench/calling/call-locally.js';
import { otherBase, randomBases } from '../../bench/calling/simulate.js';
import { sampleNamed } from '../../bench/calling/truth-sets.js';
import { Random } from '../../common/random.js';
import { summarizeCalls } from '../../genomics/calling/qc/call-summary.js';
import { errorRate, evidenceAgainstError } from '../../genomics/calling/somatic/error-model.js';
import { judgeNormal, judgeTumour } from '../../genomics/calling/somatic/judge.js';
import { judgeOrigin } from '../../genomics/calling/somatic/origin.js';
import { fisherTest } from '../../common/statistics.js';
import { toyBundle } from '../support/bundles.js';
import { alignSimulated, GERMLINE, localJob, readCallFile, withSubstitutions } from './support.js';

const RATE = 2e-4;
const NO_BIAS = { position: 0, mappingQuality: 0, softClipping: 0 };
const seen = (reads, depth, forwardReads = reads >> 1) => ({
  reads,
  depth,
  forwardReads,
  forwardDepth: depth >> 1,
});

describe('the error model', () => {
  test("has the tail of the beta-binomial's own terms", () => {
    const agrees = fc.property(
      fc.integer({ min: 1, max: 60 }),
      fc.nat(8),
      fc.integer({ min: 2, max: 50 }),
      (depth, wanted, b) => {
        const reads = Math.min(wanted, depth);
        let term = b / (depth + b);
        let tail = 0;
        for (let count = 0; count <= depth; count++) {
          if (count >= reads) tail += term;
          term *= (depth - count) / (depth - count - 1 + b);
        }
        expect(evidenceAgainstError(reads, depth, 1 / (b + 1))).toBeCloseTo(-10 * Math.log10(tail), 6);
      },
    );
    fc.assert(agrees, { seed: 1 });
  });

  test('trusts poor bases and long repeats less', async () => {
    const { genome } = await toyBundle({ fasta: `>a\nGC${'A'.repeat(10)}G${'CT'.repeat(6)}GATC\n` });
    const rateOf = (pos, ref, alt, quality = 40) =>
      errorRate(genome, { contig: genome.contigs[0], pos, ref, alt }, quality, 'illumina');
    expect([rateOf(1, 'G', 'T'), rateOf(1, 'G', 'T', 10)]).toEqual([RATE, 0.1 / 3]);
    expect([rateOf(1, 'GC', 'G'), rateOf(2, 'C', 'CAA'), rateOf(13, 'GCT', 'G')]).toEqual([
      1e-4, 64e-4, 4e-4,
    ]);
  });

  test("gives Fisher's own answer to the tea tasting", () => {
    expect(fisherTest([3, 1], [1, 3])).toBeCloseTo(34 / 70, 10);
    expect(fisherTest([4, 0], [0, 4])).toBeCloseTo(2 / 70, 10);
  });
});

test.each([
  ['a clear allele', seen(10, 50), {}, []],
  ['four reads of fifty', seen(4, 50), {}, []],
  ['four reads of two thousand', seen(4, 2000), {}, ['weak_evidence', 'low_fraction']],
  ['two reads', seen(2, 4), {}, ['weak_evidence']],
  ['one strand', seen(15, 60, 15), {}, ['strand_bias']],
  ['one strand where all reads are', { reads: 15, depth: 60, forwardReads: 15, forwardDepth: 60 }, {}, []],
  ['the ends of reads', seen(10, 50), { position: -4.5 }, ['read_position']],
  ['a slight bias at great depth', seen(1000, 5000), { position: -6 }, []],
  ['reads that map badly', seen(10, 50), { mappingQuality: -4.5 }, ['mapping_quality']],
])('in a tumour, %s', (_name, tumour, biases, filters) => {
  expect(judgeTumour(tumour, { ...NO_BIAS, ...biases }, RATE).filters).toEqual(filters);
});

test.each([
  ['a clean normal', seen(0, 30), seen(20, 50), []],
  ['a little tumour in the normal', seen(4, 100), seen(40, 100), []],
  ['a stray read in a deep normal', seen(1, 500), seen(25, 500), []],
  ['a heterozygous normal', seen(14, 30), seen(50, 50), ['germline']],
  ['noise in both', seen(8, 200), seen(10, 200), ['allele_in_normal']],
  ['a normal of five reads', seen(0, 5), seen(20, 50), ['low_normal_depth']],
  ['no normal reads', seen(0, 0), seen(20, 50), ['low_normal_depth']],
])('%s', (_name, normal, tumour, filters) => {
  expect(judgeNormal(normal, tumour, RATE).filters).toEqual(filters);
});

test.each([
  [seen(10, 100), 0.2, 'likely_germline'],
  [seen(50, 100), 0.002, 'likely_germline'],
  [seen(10, 100), 0.002, 'likely_somatic'],
  [seen(50, 100), 0.0004, 'possibly_germline'],
  [seen(10, 100), 'absent', 'likely_somatic'],
  [seen(10, 100), 'not_covered', 'unknown'],
])('with no normal, %j at a population frequency of %s is %s', (tumour, frequency, origin) => {
  expect(judgeOrigin(tumour, frequency)).toBe(origin);
});

describe('simulated tumours', () => {
  const genome = randomBases(new Random(3), 6000);
  const homozygous = Array.from({ length: 12 }, (_, index) => 3500 + 150 * index);
  const person = withSubstitutions(genome, ...homozygous);
  const inherited = withSubstitutions(person, 1000);
  let job, tumour, normal;
  beforeAll(async () => {
    const gnomad = [
      '##fileformat=VCFv4.2',
      '##INFO=<ID=AF,Number=A,Type=Float,Description="">',
      '#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO',
      `one\t1000\t.\t${genome[999]}\t${otherBase(genome[999])}\t.\tPASS\tAC=300;AN=1000;AF=0.3\n`,
    ].join('\n');
    const bundle = await toyBundle({
      fasta: `>one\n${genome}\n`,
      gnomad: { text: gnomad, covers: 'one\t0\t3000\n' },
    });
    job = localJob(bundle, { ...GERMLINE, pipeline: 'somatic_paired' });
    const clones = [inherited, inherited, inherited, person, person, withSubstitutions(person, 2000)];
    tumour = await alignSimulated(job, sampleNamed('t', { role: 'tumor' }), clones, 15);
    normal = await alignSimulated(job, sampleNamed('n', { role: 'normal' }), [inherited, person]);
  });

  async function callPair(samples) {
    const { vcf } = await callLocally(job, samples);
    const summary = await summarizeCalls(vcf, {
      assay: job.assay,
      bundle: job.reference.bundle,
      samples: samples.map(({ sample }) => sample),
    });
    return { calls: readCallFile(vcf), verdict: summary.relatedness[0].verdict };
  }

  test('are called by their roles, whatever their order', async () => {
    const { calls, verdict } = await callPair([normal, tumour]);
    const passing = calls.filter(({ filter }) => filter === 'PASS');
    expect(passing).toMatchObject([{ pos: 2000, samples: { t: { GT: '0/1' }, n: { GT: '0/0', AF: '0' } } }]);
    expect(Number(passing[0].samples.t.AF)).toBeCloseTo(1 / 6, 0.7);
    expect(calls.filter(({ filter }) => filter === 'germline').map(({ pos }) => pos)).toEqual([
      1000,
      ...homozygous,
    ]);
    expect(verdict).toBe('consistent');
  });

  test("are told from someone else's", async () => {
    const stranger = await alignSimulated(job, sampleNamed('stranger', { role: 'tumor' }), [genome], 30);
    expect((await callPair([stranger, normal])).verdict).toBe('inconsistent');
  });

  test('with no normal are judged by population frequency, where there is any', async () => {
    const { vcf } = await callLocally({ ...job, assay: { ...GERMLINE, pipeline: 'somatic_tumor_only' } }, [
      tumour,
    ]);
    expect(readCallFile(vcf).slice(0, 3)).toMatchObject([
      { pos: 1000, filter: 'likely_germline', info: 'ORIGIN=likely_germline;POPULATION_AF=0.3' },
      { pos: 2000, filter: 'PASS', info: 'ORIGIN=likely_somatic;POPULATION_AF=0' },
      { pos: 3500, filter: 'PASS', info: 'ORIGIN=unknown' },
    ]);
    expect(
      (
        await summarizeCalls(vcf, {
          assay: { ...GERMLINE, pipeline: 'somatic_tumor_only' },
          bundle: job.reference.bundle,
          samples: [tumour.sample],
        })
      ).unknownOrigin,
    ).toBe(homozygous.length);
  });
});
