import { expect, it } from 'vitest';
import { readBed } from '../../genomics/formats/bed/reader.js';

async function regions(text) {
  const found = [];
  const source = {
    name: 'panel.bed',
    async *stream() {
      yield Buffer.from(text);
    },
  };
  for await (const { chrom, start, end, name } of readBed(source)) found.push([chrom, start, end, name]);
  return found;
}

it.each([
  ['tabs', 'track name=x\nchr1\t1000\t2000\tA\nchr2\t0\t9\n'],
  ['spaces', 'chr1  1000 2000 A\n chr2 0 9'],
  ['a title and a header', 'Heart panel 2024\n\nChromosome\tStart\tEnd\nchr1\t1000\t2000\tA\nchr2\t0\t9\t\n'],
  ['semicolons and empty rows', '\uFEFFchr1;1000,0;2000,0;A\r\n;;;\r\nchr2;0;9;\r\n'],
  ['quoted cells', '"chr1","1,000","2,000","A"\n"chr2","0","9",""\n'],
  ['carriage returns alone', 'chr1\t1000\t2000\tA\rchr2\t0\t9\r'],
])('reads BED with %s', async (_, text) => {
  expect(await regions(text)).toEqual([
    ['chr1', 1001, 2000, 'A'],
    ['chr2', 1, 9, null],
  ]);
});

it.each([
  ['chr1\tx\t2000\nchr2\t0\t9\n', 1],
  ['chr1\t5\t9\nchr2\t1E+05\t200000\n', 2],
  ['chr1\t5\t9\nTotal\n', 2],
  ['BRCA1\nBRCA2\n', 1],
])('refuses %j at line %i', async (text, line) => {
  await expect(regions(text)).rejects.toMatchObject({ data: { line } });
});
