import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FilterSchema } from '../../api/variants/filter-query.js';
import { toyBundle } from '../support/bundles.js';
import { makeTable, TOY_GENOME } from './support.js';

const regionsOf = (region) => FilterSchema.parse({ region }).region;

test.each([
  'chr7:1200300-1200900',
  ' chr7 : 1,200,300 - 1,200,900 ',
  'chr7:1 200 300–1 200 900',
  'chr7:1\u202f200\u202f300-1\u00a0200\u00a0900',
  'chr7:1.200.300-1.200.900',
  "chr7:1'200'300..1'200'900",
  'chr7 1200300 1200900',
  'chr7 1,200,300-1,200,900',
  'track name="a, b"\r\n# comment\r\nchr7\t1200299\t1200900\texon 1, long\t0\t+\t0\t0\t255,0,0\r\n\r\n',
])('%j is one region', (text) => {
  expect(regionsOf(text)).toEqual([{ chrom: 'chr7', start: 1_200_300, end: 1_200_900 }]);
});

test.each(['7:9-5', '7:x', '7:1.5-2.5', '7:12 34', '7:', '7:1-2-3'])('%j is refused', (text) => {
  expect(() => regionsOf(text)).toThrow(/expected chrom/);
});

test('a breakend is found at its mate, among few regions or many', async () => {
  const fasta = `${TOY_GENOME.fasta}>Q\n${'ACGT'.repeat(20)}\n`;
  const table = await makeTable(['P 20 join C C[Q:50[ . . SVTYPE=BND', 'P 29 snv C T . . .'], {
    bundle: await toyBundle({ ...TOY_GENOME, fasta }),
  });
  expect(await table.ids({ region: regionsOf('Q:45-55') })).toEqual(['join']);
  expect(await table.ids({ region: regionsOf('Q:51-55') })).toEqual([]);
  expect(await table.ids({ region: regionsOf(`Q:50${',P:1'.repeat(40)}`) })).toEqual(['join']);
});

test('any number of regions finds the alleles that overlap one', async () => {
  const starts = Array.from({ length: 60 }, (_, index) => 1 + 17 * index);
  const table = await makeTable(starts.map((pos) => `P ${pos} . ACG A . . .`));
  const span = fc.tuple(fc.integer({ min: 1, max: 1000 }), fc.nat(40));
  await fc.assert(
    fc.asyncProperty(fc.array(span, { minLength: 1, maxLength: 70, size: 'max' }), async (spans) => {
      const region = spans.map(([start, more]) => ({ chrom: 'P', start, end: start + more }));
      const expected = starts.filter((pos) =>
        region.some(({ start, end }) => pos <= end && pos + 2 >= start),
      );
      expect((await table.rows({ region })).map(({ pos }) => pos)).toEqual(expected);
    }),
    { seed: 1, numRuns: 12 },
  );
});
