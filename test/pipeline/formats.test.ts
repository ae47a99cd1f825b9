import { join } from 'node:path';
import { inflateRawSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Random } from '../../common/random.js';
import { BLOCK_TEXT_BYTES } from '../../genomics/formats/bgzf/block.js';
import { Deflater } from '../../genomics/formats/bgzf/deflater.js';
import { ByteWriter } from '../../genomics/formats/byte-writer.js';
import { VcfHeader } from '../../genomics/formats/vcf/header.js';
import { VcfRecord } from '../../genomics/formats/vcf/record.js';
import { NO_LIMITS, VcfScanner } from '../../genomics/formats/vcf/scanner.js';
import { RecordSorter } from '../../genomics/pipeline/plan/record-sorter.js';
import { temporaryDirectory } from '../support/temporary.js';
import { vcfText } from './support.js';

const SEEDED = { seed: 1, numRuns: 200 };

describe('ByteWriter', () => {
  test('writes numbers as String does', () => {
    const frequency = fc
      .double({ min: 1e-8, max: 1, noNaN: true })
      .map((value) => Number(value.toPrecision(6)));
    const property = fc.property(
      fc.oneof(frequency, fc.double()),
      fc.maxSafeInteger(),
      fc.nat(),
      (decimal, large, small) => {
        const out = new ByteWriter(1);
        out.decimal(decimal);
        out.integer(large);
        out.integer(small);
        expect(out.toString()).toBe(`${decimal}${large}${small}`);
      },
    );
    fc.assert(property, { ...SEEDED, numRuns: 2000 });
  });
});

describe('Deflater', () => {
  test('zlib inflates whatever it writes, also when the text is nothing like what it learnt from', () => {
    const piece = fc.tuple(
      fc.uint8Array({ minLength: 1, maxLength: 300, size: 'max' }),
      fc.integer({ min: 1, max: 200 }),
    );
    const block = fc
      .array(piece, { maxLength: 12 })
      .map((pieces) =>
        Buffer.concat(pieces.map(([bytes, times]) => Buffer.alloc(bytes.length * times, bytes))),
      )
      .map((text) => text.subarray(0, BLOCK_TEXT_BYTES));
    const property = fc.property(fc.array(block, { maxLength: 4 }), (blocks) => {
      const { deflate } = new Deflater();
      return blocks.every((text) => inflateRawSync(deflate(text)).equals(text));
    });
    fc.assert(property, SEEDED);
  });

  test('finds matches of every length and up to the furthest distance, and none beyond', () => {
    const random = new Random(2);
    const { deflate } = new Deflater();
    for (let length = 3; length <= 262; length++) {
      const text = Buffer.alloc(BLOCK_TEXT_BYTES, '.');
      const phrase = Buffer.from(Array.from({ length }, () => random.between(65, 255)));
      phrase.copy(text, 1);
      phrase.copy(text, 1 + (length % 2 ? 32766 + (length % 5) : length * 100));
      const deflated = deflate(text);
      expect(deflated.length).toBeLessThan(3000);
      expect(inflateRawSync(deflated).equals(text)).toBe(true);
    }
  });

  test('incompressible text still fits in a block', () => {
    const random = new Random(3);
    const text = Buffer.from(Array.from({ length: BLOCK_TEXT_BYTES }, () => random.between(0, 255)));
    expect(new Deflater().deflate(text).length).toBeLessThanOrEqual(2 ** 16 - 26);
  });
});

describe('VcfRecord', () => {
  const header = VcfHeader.parse(
    vcfText([], {
      meta: ['##INFO=<ID=AF,Number=A,Type=Float,Description="a, \\"b\\" >">'],
      samples: ['a', 'b'],
    }),
  );
  const record = VcfRecord.fromLine(
    '1\t5\t.\tA\tC,<DEL>\t2e1\tq1;q2\tXAF=1;AFX=2;AF=0.5,.;DB;N=.\tGT:AD:DP\t0/1:1,2:.\t./.\r\n',
    header,
  );

  test('reads the fixed columns', () => {
    const { chrom, pos, id, ref, alts, qual, filter } = record;
    expect([chrom, pos, id, ref, alts, qual, filter]).toEqual([
      '1',
      5,
      null,
      'A',
      ['C', '<DEL>'],
      20,
      'q1;q2',
    ]);
    expect(header.info.get('AF')).toEqual({ id: 'AF', number: 'A', type: 'Float', description: 'a, "b" >' });
  });

  test('matches whole INFO keys, and tells a flag from a missing value', () => {
    expect(['AF', 'DB', 'N', 'A'].map((key) => record.info(key))).toEqual(['0.5,.', '', null, null]);
  });

  test('gives null for a sample field that is missing or dropped', () => {
    const fields = (sample) => ['GT', 'AD', 'DP', 'GQ'].map((key) => record.sampleField(sample, key));
    expect([fields(0), fields(1)]).toEqual([
      ['0/1', '1,2', null, null],
      ['./.', null, null, null],
    ]);
  });
});

describe('VcfScanner', () => {
  const text = Buffer.from(
    vcfText(['1 5 A C X=é GT 0/1', '1 7 AT A . GT 1/1', '2 1 G . . GT 0/0'], { samples: ['s'] }),
  );
  const scan = (chunks) => {
    const seen = [];
    const scanner = new VcfScanner(
      { record: (record, line, offset) => seen.push([String(record), line, offset]) },
      NO_LIMITS,
    );
    for (const chunk of chunks) scanner.push(chunk);
    scanner.finish();
    return seen;
  };

  test('sees the same records wherever its chunks end', () => {
    const whole = scan([text]);
    expect(whole.map(([line, , offset]) => text.indexOf(line) === offset)).toEqual([true, true, true]);
    const property = fc.property(fc.array(fc.nat(text.length)), (cuts) => {
      const ends = [...cuts.sort((a, b) => a - b), text.length];
      expect(scan(ends.map((end, index) => text.subarray(ends[index - 1] ?? 0, end)))).toEqual(whole);
    });
    fc.assert(property, SEEDED);
  });
});

test('RecordSorter merges many runs in order, and keeps ties as they came', () => {
  const header = VcfHeader.parse(vcfText([]));
  const ranks = new Map([
    ['b', 0],
    ['a', 1],
  ]);
  const scratch = join(temporaryDirectory(), 'runs');
  const place = fc.tuple(fc.constantFrom('a', 'b'), fc.oneof(fc.nat(5), fc.nat(2 ** 31 - 1)));
  const property = fc.property(
    fc.array(place, { maxLength: 80, size: 'max' }),
    fc.integer({ min: 1, max: 400 }),
    (places, runBytes) => {
      const records = places.map(([chrom, pos], id) =>
        VcfRecord.fromLine(`${chrom}\t${pos}\t${id}\tA\tC\t.\t.\t.`, header),
      );
      const sorter = new RecordSorter(scratch, ranks, runBytes);

      for (const record of records) sorter.add(record);
      const merged = Buffer.concat([...sorter.merge()])
        .toString()
        .split('\n')
        .slice(0, -1);
      sorter.close();
      expect(merged).toEqual(
        records.sort((a, b) => ranks.get(a.chrom) - ranks.get(b.chrom) || a.pos - b.pos).map(String),
      );
    },
  );
  fc.assert(property, SEEDED);
});
