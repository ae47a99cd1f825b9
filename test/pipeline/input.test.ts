import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { END_OF_FILE } from '../../genomics/formats/bgzf/block.js';
import { bgzfBlocks } from '../../genomics/formats/bgzf/writer.js';
import { planVariantFile } from '../../genomics/pipeline/plan.js';
import { temporaryDirectory } from '../support/temporary.js';
import { bgzip, fileOf, problemOf, runSteps, vcfText } from './support.js';

const RECORDS = Array.from({ length: 40 }, (_, index) => `P ${index + 1} A C DP=${index} GT 0/1`);
const META = [
  '##contig=<ID=P>',
  '##INFO=<ID=DP,Number=1,Type=Integer,Description="Tiefe ü">',
  '##FORMAT=<ID=GT,Number=1,Type=String,Description="">',
];
const TEXT = vcfText(RECORDS, { meta: META, samples: ['Zoë'] });
const [FRONT, BACK] = [Buffer.from(TEXT).subarray(0, 700), Buffer.from(TEXT).subarray(700)];

const scratch = temporaryDirectory();
const refusal = (content) =>
  problemOf(planVariantFile(fileOf(content), scratch, { assembly: 'GRCh38', annotation: null }));
const withLine = (line, text) =>
  TEXT.split('\n')
    .with(line - 1, text)
    .join('\n');

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['plain text', TEXT],
  ['gzip', gzipSync(TEXT)],
  ['BGZF', bgzip(TEXT)],
  ['two gzip members', Buffer.concat([gzipSync(FRONT), gzipSync(BACK)])],
  ['BGZF with an empty block in the middle', Buffer.concat([bgzip(FRONT), bgzip(BACK)])],
  ['BGZF, then gzip', Buffer.concat([bgzip(FRONT), gzipSync(BACK)])],
  ['gzip padded with zeros', Buffer.concat([gzipSync(TEXT), Buffer.alloc(100)])],
  ['a byte-order mark', `\ufeff${TEXT}`],
  ['CRLF', bgzip(TEXT.replaceAll('\n', '\r\n'))],
  ['carriage returns alone', TEXT.replaceAll('\n', '\r')],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['big-endian UTF-16 without a mark', Buffer.from(TEXT, 'utf16le').swap16()],
  ['Windows-1252', Buffer.from(TEXT, 'latin1')],
])('%s gives the clean file back, with no warning', async (_, content) => {
  const { text, warnings, plan } = await runSteps(content, { shardBytes: 300 });
  expect(text).toBe(TEXT);
  expect(warnings).toEqual([]);
  expect(plan.samples).toEqual(['Zoë']);
});

test.each([
  ['blank lines', `\n${TEXT.replace('\nP\t9', '\n\nP\t9')}\n`, 'blank_lines'],
  ['no final newline', TEXT.trimEnd(), 'missing_final_newline'],
  ['no fileformat line', TEXT.replace(/.*\n/, ''), 'missing_file_format'],
])('a file with %s is read whole, with a warning', async (_, content, code) => {
  expect(await runSteps(content, { shardBytes: 300 })).toMatchObject({ text: TEXT, codes: [code] });
});

test('a header with no records gives an empty, indexed VCF', async () => {
  expect(await runSteps(vcfText([]))).toMatchObject({
    records: [],
    codes: ['no_records'],
    counts: { records: 0 },
  });
});

test.each([
  ['PK\x03\x04....[Content_Types].xml....xl/workbook.xml', /workbook.*CSV/],
  [bgzip('BAM\x01\0\0'), /BAM.*FASTQ/],
  [bgzip('BCF\x02\x02\0\0##fileformat=VCFv4.2\n'), /BCF.*bcftools view/],
  ['%PDF-1.7\n', /PDF/],
  [gzipSync('@read1\nACGT\n+\nIIII\n'), /FASTQ.*calling/],
  [gzipSync(gzipSync(TEXT)), /gzipped twice/],
  ['<!DOCTYPE html><html>', /web page/],
  ['\x01\x02\x03\0\0\0\x07', /binary/],
])('a file of another kind is told what it is: %#', async (content, detail) => {
  expect(await refusal(content)).toMatchObject({
    code: 'unsupported_format',
    detail: expect.stringMatching(detail),
  });
});

test.each([
  ['is empty', '', 1, /empty/],
  ['has no header', TEXT.slice(TEXT.indexOf('P\t1')), 1, /before any #CHROM/],
  ['has no #CHROM line', TEXT.replace(/#CHROM.*\n/, ''), 5, /before any #CHROM/],
  ['lacks a column', withLine(9, 'P\t4\t.\tA\tC\t.\t.\t.\tGT'), 9, /9 columns.*10/],
  ['has a column too many', withLine(9, 'P\t4\t.\tA\tC\t.\t.\t.\tGT\t0/1\t'), 9, /11 columns/],
  ['has no position', withLine(7, 'P\t2.9E+01\t.\tA\tC\t.\t.\t.\tGT\t0/1'), 7, /POS is "2.9E\+01"/],
  ['is two files joined', TEXT + TEXT, 46, /bcftools concat/],
  ['names a sample twice', vcfText([], { samples: ['a', 'a'] }), 2, /"a" twice/],
  ['has a hole of zeros', withLine(20, '\0\0\0'), 20, /zero byte/],
])('a file that %s fails with line and cause', async (_, content, line, detail) => {
  expect(await refusal(content)).toMatchObject({
    code: 'invalid_file',
    line,
    detail: expect.stringMatching(detail),
  });
});

describe('a truncated or damaged file', () => {
  test('fails where BGZF is cut between blocks, even at the end of a line', async () => {
    expect(await refusal(bgzfBlocks(Buffer.from(TEXT)))).toMatchObject({ code: 'truncated_file' });
  });

  test('fails where text is cut inside a line', async () => {
    expect(await refusal(TEXT.slice(0, -10))).toMatchObject({ code: 'truncated_file', line: 45 });
  });

  test('fails where zeros hide a later gzip member', async () => {
    const content = Buffer.concat([
      gzipSync(TEXT),
      Buffer.alloc(9),
      gzipSync('P\t50\t.\tA\tC\t.\t.\t.\tGT\t0/1\n'),
    ]);
    expect(await refusal(content)).toMatchObject({ code: 'invalid_file' });
  });

  test.each([
    ['gzip', gzipSync(TEXT)],
    ['BGZF', Buffer.concat([bgzfBlocks(FRONT), bgzfBlocks(BACK), END_OF_FILE])],
  ])('fails wherever %s is cut, and never gives other text when a byte changes', async (_, whole) => {
    const property = fc.asyncProperty(fc.integer({ min: 2, max: whole.length - 1 }), async (at) => {
      expect(await refusal(whole.subarray(0, at))).toMatchObject({ code: 'truncated_file' });
      const damaged = Buffer.from(whole);
      damaged[at] ^= 0x55;
      if ((await refusal(damaged)) === null) expect((await runSteps(damaged)).text).toBe(TEXT);
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });
});

test.each([
  ['VARLOOM_MAX_INFLATED_BYTES', 1_000_000, gzipSync(TEXT + 'x'.repeat(2_000_000))],
  ['VARLOOM_MAX_LINE_BYTES', 1000, TEXT + 'x'.repeat(1001)],
  ['VARLOOM_MAX_LINE_BYTES', 1000, vcfText([], { meta: Array(200).fill('##key=value') })],
  ['VARLOOM_MAX_LINE_BYTES', 1000, TEXT + '\n'.repeat(2000)],
  ['VARLOOM_MAX_SAMPLES', 2, vcfText([], { samples: ['a', 'b', 'c'] })],
  ['VARLOOM_MAX_CONTIGS', 1, vcfText(['P 1 A C', 'R 1 A C'])],
])('%s is a limit that the refusal names', async (name, limit, content) => {
  vi.stubEnv(name, String(limit));
  expect(await refusal(content)).toMatchObject({ code: 'too_large', detail: expect.stringContaining(name) });
});

test('a cancelled step stops, and the pool goes on serving', async () => {
  const controller = new AbortController();
  const options = { assembly: 'GRCh38', annotation: null, signal: controller.signal };
  const steps = Array.from({ length: 4 }, () => planVariantFile(fileOf(TEXT), temporaryDirectory(), options));
  controller.abort(new Error('stop'));
  expect((await Promise.allSettled(steps)).map(({ reason }) => reason?.message)).toEqual(
    Array(4).fill('stop'),
  );
  expect((await runSteps(TEXT)).text).toBe(TEXT);
});
