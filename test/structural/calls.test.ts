import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { StructuralAnnotator } from '../../genomics/structural/annotator.js';
import { isStructural, parseCall } from '../../genomics/formats/vcf/structural/parse.js';
import { structuralInfo } from '../../genomics/structural/info.js';
import { toyBundle } from '../support/bundles.js';
import { fasta, record } from './toy.js';

let bundle;
beforeAll(async () => {
  bundle = await toyBundle({ fasta: fasta({ P: 53, R: 53, chr1: 9000, chrX: 9000, chrY: 9000 }) });
});

const parse = (text, altIndex = 0) => parseCall(record(text), altIndex, bundle);
const LONG = 'GATTACA'.repeat(10);

describe('which alleles are structural', () => {
  test.each([
    ['P 1 G <NON_REF> END=28', false],
    ['P 31 A <*> END=53', false],
    ['P 30 C . END=40', false],
    ['P 30 C *', false],
    ['P 29 C T', false],
    [`1 5 C C${'A'.repeat(49)}`, false],
    [`1 5 C C${'A'.repeat(50)}`, true],
    ['1 5 CAAA C SVTYPE=DEL', true],
    ['1 5 C <DEL>', true],
    ['1 5 C C.', true],
    ['1 5 C ]1:90]C', true],
  ])('%s: %s', (text, expected) => expect(isStructural(record(text), 0)).toBe(expected));
});

describe('extent', () => {
  test.each(['SVLEN=-33', 'SVLEN=33', 'END=43', 'END=43;SVLEN=-32', 'END=10;SVLEN=33'])(
    '%s removes 11-43',
    (info) => {
      expect(parse(`P 10 C <DEL> ${info}`)).toMatchObject({ type: 'DEL', start: 11, end: 43, length: 33 });
    },
  );

  test.each([
    ['P 5 G <INS> SVLEN=5000', { type: 'INS', start: 5, end: 5, length: 5000 }],
    ['1 5 G <INS> END=6;INSLEN=58', { type: 'INS', end: 5, length: 58 }],
    ['1 5 G <INS:ME:ALU> SVTYPE=ALU', { type: 'INS', subtype: 'ME:ALU', length: null }],
    ['1 5 G <DUP:TANDEM> END=100', { type: 'DUP', subtype: 'TANDEM', start: 6, end: 100 }],
    ['1 5 G <DEL> SVTYPE=CNV;END=100', { type: 'DEL', dosageChange: 'loss' }],
    ['1 5 G <CN0> SVTYPE=DEL_ALU;END=100', { type: 'DEL' }],
    ['1 5 G <CN2> END=100', { type: 'DUP' }],
    ['1 5 G <CNV> SVTYPE=DEL;END=100', { type: 'DEL', dosageChange: 'loss' }],
    ['1 5 G <CNV> SVTYPE=gain;END=100', { type: 'DUP', dosageChange: 'gain' }],
    ['1 5 G <CN1> SVTYPE=DEL;END=100', { type: 'DEL', dosageChange: 'loss' }],
    ['1 5 G <CN1> SVTYPE=CNV;END=100 GT:CN 0/1:1', { type: 'CNV', dosageChange: 'loss' }],
    ['1 5 G <CN1> END=100', { type: 'CNV', dosageChange: 'unknown' }],
    ['1 5 G <INV> CHR2=chrX;END=100', { type: 'BND', end: 5, mate: { chrom: 'chrX', pos: 100 } }],
    ['1 5 G <DEL> CHR2=chr1;END=100', { type: 'DEL', end: 100 }],
    ['1 5 G <DEL> END=305;SVINSLEN=1;SVINSSEQ=A', { type: 'DEL', length: 300, insertedBases: 1 }],
    ['1 0 N <DEL> END=100', { start: 1, length: 100 }],
    [`1 5 C${LONG} C`, { type: 'DEL', start: 6, end: 75, length: 70, insertedBases: 0 }],
    [`1 5 C${LONG} CTT END=75;SVTYPE=DEL`, { type: 'DEL', end: 75, insertedBases: 2 }],
    [`1 5 CGG C${LONG}GG`, { type: 'INS', start: 6, length: 70 }],
    [`1 5 N ${LONG} SVTYPE=INS;SVLEN=70;END=5`, { type: 'INS', start: 5, length: 70 }],
    ['1 5 CAAG CCTT SVTYPE=INV;END=8', { type: 'INV', start: 6, end: 8 }],
  ])('%s', (text, expected) => expect(parse(text)).toMatchObject(expected));

  test('each of several alleles has its own length', () => {
    const text = '1 100 G <DEL>,<DUP> END=900;SVLEN=300,800';
    expect([parse(text, 0).end, parse(text, 1).end]).toEqual([400, 900]);
  });

  test('a confidence interval is clamped and the call is not', () => {
    expect(parse('P 5 G <DEL> END=50;CIPOS=-500,500')).toMatchObject({
      start: 6,
      end: 50,
      startRange: [1, 53],
    });
    expect(parse('1 99 G <DEL> END=500;CIPOS=(-5,10);CIEND=.,20')).toMatchObject({
      startRange: [95, 110],
      endRange: [500, 520],
    });
  });

  test.each([
    ['Z 5 G <DEL> END=50', 'unknown_contig'],
    ['1 5 G <UNK> SVTYPE=UNK;END=50', 'unknown_sv_type'],
    ['1 5 G <CNV:TR> SVLEN=30', 'unknown_sv_type'],
    ['1 5 G <DEL>', 'invalid_sv_extent'],
    ['1 50 G <DEL> END=20', 'invalid_sv_extent'],
    ['P 60 G <DEL> END=90', 'invalid_sv_extent'],
    ['1 5 G G[1:x[', 'invalid_breakend'],
    ['1 5 G <CNV> END=500 GT:CN ./.:2', 'no_copy_number_change'],
    ['1 5 G <CNV> END=500 GT:CN ./.:2.1', 'no_copy_number_change'],
    ['1 5 G <CN1>,<CN3> END=500', 'no_copy_number_change'],
  ])('%s is kept with the reason %s', (text, code) =>
    expect(parse(text)).toMatchObject({ status: 'skipped', code }),
  );
});

describe('breakends', () => {
  test.each([
    ['C[R:30[', 'left', 'right'],
    ['C]R:30]', 'left', 'left'],
    [']R:30]C', 'right', 'left'],
    ['[R:30[C', 'right', 'right'],
  ])('%s keeps its %s side and its mate the %s', (alt, side, mateSide) => {
    const expected = { type: 'BND', start: 20, end: 20, side, mate: { chrom: 'R', pos: 30, side: mateSide } };
    expect(parse(`P 20 C ${alt} END=30`)).toMatchObject(expected);
  });

  test("Delly's TRA, single breakends and mates in upper case", () => {
    expect(parse('X 900 N <TRA> CHR2=chr1;END=20;CT=3to5')).toMatchObject({
      end: 900,
      mate: { pos: 20, side: 'right' },
    });
    expect(parse('1 20 C .TTC')).toMatchObject({ subtype: 'single', side: 'right', mate: undefined });
    expect(parse('1 20 C C]CHRX:7]').mate.contig.name).toBe('chrX');
  });

  test('a junction is an interval only where the caller says so', () => {
    expect(parse('1 100 C C[1:201[ SVTYPE=BND')).toMatchObject({ type: 'BND', subtype: 'deletion_like' });
    for (const text of ['1 100 C C[1:201[ SVTYPE=DEL', '1 201 C ]1:100]C SVTYPE=DEL']) {
      expect(parse(text)).toMatchObject({ type: 'DEL', start: 101, end: 200 });
    }
  });
});

test.each([
  ['1', 'GT:CN 0/1:1', 'loss', 1],
  ['1', 'GT:CN 0/0:2 0/1:4', 'gain', 4],
  ['1', 'GT:CN 0/1:1 0/1:3', 'mixed', null],
  ['1', 'GT:CN ./.:1.6', 'loss', 1.6],
  ['1', 'GT 0/1', 'unknown', null],
  ['X', 'GT:CN ./.:2', 'unknown', 2],
  ['X', 'GT:CN 1:2', 'gain', 2],
  ['Y', 'GT:CN ./.:2', 'gain', 2],
])('a CNV on %s with %s is %s', (chrom, samples, dosageChange, copyNumber) => {
  expect(parse(`${chrom} 5 G <CNV> END=500 ${samples}`)).toMatchObject({ dosageChange, copyNumber });
});

describe('a doubtful call is ranked and flagged on its own record', () => {
  const annotate = (text) => new StructuralAnnotator(bundle).annotate(record(text), 0);
  const reference = 'ACGT'.repeat(20);

  test.each([
    [`1 2 ${reference} A`, 'ref_mismatch'],
    ['1 5 A <DEL> END=9500', 'beyond_contig'],
    ['1 5 A A[R:900[', 'beyond_contig'],
    ['1 5 A <DEL> END=105;SVLEN=-8000', 'length_conflict'],
    ['1 5 A <DEL> END=500 GT:CN 0/1:3', 'copy_number_conflict'],
    ['X 5 A <CNV> END=500 GT:CN ./.:1', 'sex_dependent'],
    ['Y 5 A <CNV> END=500 GT:CN ./.:0', 'sex_dependent'],
  ])('%s: %s', (text, code) => {
    const annotation = annotate(text);
    expect(structuralInfo([annotation])).toMatch(new RegExp(`^SV_RANK=.*;SV_WARNING=${code}(;|$)`));
    expect(annotation.sv.reasons[0]).toMatchObject({ section: 'call', points: null });
  });

  test.each([
    `1 1 ${reference} A`,
    `1 1 N${reference.slice(1).toLowerCase()} N`,
    '1 5 A <DEL> END=305;SVLEN=-280',
    '1 5 A <INS> END=6;SVLEN=8000',
    'X 5 A <CNV> END=500 GT:CN ./.:0',
  ])('but not %s', (text) => expect(annotate(text).caveats).toEqual([]));
});

test('any record gives a reason or a span that starts on its contig', () => {
  const number = fc.oneof(
    fc.integer({ min: -100, max: 10_000 }),
    fc.constantFrom('.', '', 'x', '1e99', '1,2'),
  );
  const entry = fc.tuple(fc.constantFrom('END', 'SVLEN', 'CIPOS', 'CN', 'CHR2', 'POS2'), number);
  const alt = fc.oneof(
    fc.stringMatching(/^<(DEL|DUP|INS|INV|CNV|TRA|CN\d|X:Y)>$/),
    fc.stringMatching(/^[AC.]{0,2}[[\]]1:\d{1,4}[[\]][AC.]{0,2}$/),
    fc.stringMatching(/^[ACN.<]{1,6}$/).filter((text) => text !== '.'),
  );
  const type = fc.constantFrom('DEL', 'DUP', 'INS', 'INV', 'BND');
  fc.assert(
    fc.property(
      fc.nat(9500),
      fc.stringMatching(/^[ACN]{1,6}$/),
      alt,
      type,
      fc.array(entry),
      (pos, ref, allele, svType, info) => {
        const call = parse(
          `1 ${pos} ${ref} ${allele} ${[['SVTYPE', svType], ...info].map((pair) => pair.join('=')).join(';')}`,
        );
        if (call.status === 'skipped') expect(call.reason).not.toBe('');
        else expect(call.start >= 1 && call.start <= 9001 && call.end >= call.start).toBe(true);
      },
    ),
    { seed: 1, numRuns: 3000 },
  );
});
