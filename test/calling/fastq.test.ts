import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { checkReads } from '../../genomics/calling/reads/check.js';
import { checkFastq } from '../../genomics/formats/fastq/check.js';
import { temporaryDirectory } from '../support/temporary.js';

const directory = temporaryDirectory();
let fileCount = 0;

const reads = (names, bases = 'ACGT', quality = 'I') =>
  names.map((name) => `@${name}\n${bases}\n+\n${quality.repeat(bases.length)}\n`).join('');
const numbered = (count, suffix = '') =>
  Array.from({ length: count }, (_, index) => `read${index + 1}${suffix}`);

function filesOf(...contents) {
  return contents.map((content, mate) => {
    const path = join(directory, `${fileCount++}.fastq`);
    writeFileSync(path, content);
    return { path, name: `R${mate + 1}` };
  });
}

const check = (...contents) => checkFastq(filesOf(...contents));

describe('one file', () => {
  test('is counted, plain or as gzipped lanes joined', async () => {
    const lanes = [reads(['a', 'b'], 'ACGTN', '5'), reads(['c'], 'ACG', '?')];
    const expected = { reads: 3, bases: 13, q20Bases: 13, q30Bases: 3, qualityOffset: 33 };
    expect(await check(lanes.join(''))).toEqual(expected);
    expect(await check(Buffer.concat(lanes.map((lane) => gzipSync(lane))))).toEqual(expected);
  });

  test('may have Windows line ends, no last newline, and qualities that begin with @', async () => {
    expect(await check(reads(['a', 'b'], 'ACGT', '@').replaceAll('\n', '\r\n').trimEnd())).toMatchObject({
      reads: 2,
      bases: 8,
    });
  });

  test.each([
    ['h', 64],
    ['I', 33],
    ['~', 33],
  ])('with qualities of %s has offset %i', async (quality, offset) => {
    expect((await check(reads(['a'], 'ACGT', quality))).qualityOffset).toBe(offset);
  });

  test.each([
    ['>b\nACGT\n', 'does not begin with "@"'],
    ['@\nACGT\n+\nIIII\n', 'no name'],
    [reads(['n'.repeat(255)]), 'over 254'],
    ['@b\nAC1T\n+\nIIII\n', 'character 3 of its sequence'],
    ['@b\nACGT\nACGT\n+\n', 'third line'],
    ['@b\nACGT\n+\nIII\n', '4 bases but 3 qualities'],
    ['@b\nACGT\n+\nII I\n', 'no quality'],
    ['@b\nACGT\n', 'cut short'],
  ])('fails at the record %j', async (record, cause) => {
    const { data } = await check(reads(['a']) + record).catch((error) => error);
    expect(data).toMatchObject({ code: 'invalid_reads', line: 5, extensions: { record: 2 } });
    expect(data.detail).toContain('R1, record 2');
    expect(data.detail).toContain(cause);
  });

  test('fails when empty', async () => {
    await expect(check('')).rejects.toThrow('holds no reads');
  });

  test('never passes when its gzip stream is cut', async () => {
    const whole = gzipSync(reads(numbered(200)));
    const cutAnywhere = fc.asyncProperty(fc.integer({ min: 1, max: whole.length - 1 }), (length) =>
      expect(check(whole.subarray(0, length)))
        .rejects.toThrow(/record \d+/)
        .then(() => true),
    );
    await fc.assert(cutAnywhere, { seed: 1, numRuns: 40 });
  });

  test('of long reads is refused for a short-read sequencer', async () => {
    const files = filesOf(reads(['a'], 'ACGT'.repeat(500)));
    const checkAs = (sequencer) => checkReads({}, { assay: { sequencer }, lanes: [files] });
    await expect(checkAs('illumina')).rejects.toThrow('sequencer_type');
    expect((await checkAs('ont')).bases).toBe(2000);
  });
});

describe('a pair', () => {
  test.each([
    [['a/1'], ['a/2']],
    [['a 1:N:0:1'], ['a 2:N:0:1']],
  ])('%j with %j passes', async (first, second) => {
    expect((await check(reads(first), reads(second))).reads).toBe(2);
  });

  test.each([
    [['a', 'c'], 'record 2: the mates are out of step'],
    [['a', 'b', 'cc'], 'record 3: the mates are out of step'],
    [['a', 'b'], 'record 3: "c" has no mate'],
    [['a', 'b', 'c', 'd'], 'record 4: "d" has no mate'],
    [['a', 'b', 'c'], 'record 1: from here on both files hold the very same reads'],
  ])('a b c with %j fails', async (second, cause) => {
    await expect(check(reads(['a', 'b', 'c']), reads(second))).rejects.toThrow(cause);
  });

  test('fails however deep the fault is', async () => {
    const second = numbered(40_000, '/2').with(39_990, 'stray/2');
    await expect(check(gzipSync(reads(numbered(40_000, '/1'))), reads(second, 'ACGTACG'))).rejects.toThrow(
      'record 39991:',
    );
  });

  test('fails where one lane was joined to both files', async () => {
    const lane = reads(numbered(1500, '/1'));
    await expect(check(reads(['a/1']) + lane, reads(['a/2']) + lane)).rejects.toThrow(
      'record 2: from here on',
    );
  });
});
