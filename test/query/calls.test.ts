import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { AlleleCalls, COPY_NUMBER_SCALE, FRACTION_SCALE } from '../../genomics/rows/allele-calls.js';
import { zygosityOfLetter } from '../../genomics/rows/zygosity.js';
import { record } from '../structural/toy.js';

function callsOf(text, altIndex = 0) {
  const line = record(text);
  const calls = new AlleleCalls(line.header.samples.length, 'GRCh38');
  calls.read(line, altIndex);
  return line.header.samples.map((_, sample) => ({
    zygosity: zygosityOfLetter(String.fromCharCode(calls.zygosity[sample])),
    ad: [calls.referenceReads[sample], calls.alternateReads[sample]],
    fraction: calls.fraction[sample] / FRACTION_SCALE,
    cn: calls.copyNumber[sample] / COPY_NUMBER_SCALE,
  }));
}

const zygosities = (text, altIndex) =>
  callsOf(text, altIndex)
    .map(({ zygosity }) => zygosity)
    .join(' ');

test.each([
  ['1 5 N <CNV> END=500 GT:CN ./.:1 ./.:2 ./.:0 ./.:.', 'heterozygous reference homozygous no_call'],
  ['1 5 N <DUP> END=500 GT:CN ./.:3 ./.:4 ./.:1 0/0:3', 'heterozygous not_genotyped other_allele reference'],
  ['1 5 N <DEL> END=500 CN 1.05 1.9', 'heterozygous reference'],
  ['1 5 N <DEL>,<DUP> END=500 GT:CN 1:1 1:0 0:2 2:3', 'heterozygous homozygous reference other_allele'],
  ['1 5 N <CNV> END=500 GT:CN:MCN ./.:2:0 ./.:2:1', 'not_genotyped reference'],
  ['X 5000000 N <DEL> END=5000500 GT:CN ./.:0 ./.:1 ./.:2 1:0', 'homozygous not_genotyped reference haploid'],
  ['X 5000000 N <DUP> END=5000500 GT:CN ./.:1 ./.:2 ./.:3', 'reference not_genotyped heterozygous'],
  ['X 600000 N <DEL> END=600500 GT:CN ./.:1', 'heterozygous'],
  ['1 5 N <INV> END=500 GT:CN ./.:1', 'no_call'],
])('by copy number, %s has %s', (text, expected) => expect(zygosities(text)).toBe(expected));

test.each([
  ['0/0:0,0:0:0', 'no_call'],
  ['0/0:0,0:18:0', 'no_call'],
  ['0/0:.:0:.', 'no_call'],
  ['1/1:0,0:0:3', 'no_call'],
  ['0/0:0,0:18:45', 'reference'],
  ['0/0:18,0:18:0', 'reference'],
  ['0/1:.:.:.', 'heterozygous'],
])('the call %s is %s', (call, expected) => {
  expect(zygosities(`1 5 A C . GT:AD:DP:GQ ${call}`)).toBe(expected);
});

test.each([
  ['GT:DP:VD:AD:AF 0/1:500:20:60,20:0.04', [60, 20], 0.04],
  ['GT:DP:VD:AD 0/1:500:20:460,20', [460, 20], 0.04],
  ['GT:AD:DP:VAF 0/1:30,20:80:0.25', [30, 20], 0.25],
  ['GT:AD:DP 0/1:30,20:500', [30, 20], 0.04],
  ['GT:AD:DP 0/1:30,20:60', [30, 20], 0.4],
  ['GT:AD:DP:AF 0/1:30,20:50:0.41', [30, 20], 0.4],
  ['GT:DP:RD:AD:FREQ 0/1:80:30:20:25%', [30, 20], 0.25],
  ['GT:LAA:LAD 0/1:1:30,20', [30, 20], 0.4],
  ['GT:ADF:ADR 0/1:10,15:20,5', [30, 20], 0.4],
  ['GT:DP4 0/1:10,20,15,5', [30, 20], 0.4],
  ['GT:NR:NV 0/1:50:20', [30, 20], 0.4],
])('%s has the reads %j and the fraction %d', (call, ad, fraction) => {
  expect(callsOf(`1 5 A C . ${call}`)).toMatchObject([{ ad, fraction }]);
});

describe('a call stays the same', () => {
  const allele = fc.constantFrom(0, 1, 2, 3, '.');
  const sample = fc.record({
    gt: fc.array(allele, { minLength: 1, maxLength: 3 }),
    ad: fc.array(fc.constantFrom(0, 0, 3, 20), { minLength: 4, maxLength: 4 }),
    dp: fc.constantFrom(0, 25, 200, '.'),
    gq: fc.constantFrom(0, 50, '.'),
    cn: fc.constantFrom(0, 1, 1.5, 2, 3, 4, '.'),
  });
  const samples = fc.array(sample, { minLength: 1, maxLength: 4 });
  const site = fc.tuple(
    fc.constantFrom('1', 'X', 'Y'),
    fc.constantFrom(['C', 'G', 'AT'], ['<DEL>', '<DUP>', '<CNV>']),
  );
  const line = ([chrom, alts], calls, keys = ['ad', 'dp', 'gq', 'cn'], separator = '/') => {
    const columns = calls.map((call) => [call.gt.join(separator), ...keys.map((key) => call[key])].join(':'));
    return `${chrom} 5000000 A ${alts} END=5000900 GT:${keys.join(':').toUpperCase()} ${columns.join(' ')}`;
  };
  const check = (compare) =>
    fc.assert(fc.property(site, samples, fc.nat(2), compare), { seed: 1, numRuns: 500 });

  test('in any order of the samples', () =>
    check((place, calls, alt) => {
      expect(callsOf(line(place, calls.toReversed()), alt).reverse()).toEqual(
        callsOf(line(place, calls), alt),
      );
    }));

  test('in any order of the alternate alleles', () =>
    check(([chrom, alts], calls, alt) => {
      const swapped = calls.map(({ gt, ad, ...rest }) => ({
        ...rest,
        gt: gt.map((index) => (index > 0 ? 4 - index : index)),
        ad: [ad[0], ...ad.slice(1).reverse()],
      }));
      expect(callsOf(line([chrom, alts.toReversed()], swapped), 2 - alt)).toEqual(
        callsOf(line([chrom, alts], calls), alt),
      );
    }));

  test('in any order of the keys, phased or not, and with either name of the chromosome', () =>
    check(([chrom, alts], calls, alt) => {
      const other = line([`chr${chrom}`, alts], calls, ['cn', 'gq', 'dp', 'ad'], '|');
      expect(callsOf(other, alt)).toEqual(callsOf(line([chrom, alts], calls), alt));
    }));
});
