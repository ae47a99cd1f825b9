import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { StructuralAnnotator } from '../../genomics/structural/annotator.js';
import { structuralInfo } from '../../genomics/structural/info.js';
import { rankOf } from '../../genomics/structural/ranking/rank.js';
import { toyBundle } from '../support/bundles.js';
import { curationList, fasta, pointsOf, record, sitesVcf, table, transcript } from './toy.js';

const LENGTH = 60_000;

/** Its five exons have 100, 100, 300, 200 and 200 coding bases. */
const EXONS = [
  [1001, 1200],
  [2001, 2100],
  [3001, 3300],
  [4001, 4200],
  [5001, 5400],
];
const CDS = [1101, 5200];

const shifted = (symbol, chrom, by) =>
  transcript({
    symbol,
    chrom,
    exons: EXONS.map((exon) => exon.map((pos) => pos + by)),
    cds: CDS.map((pos) => pos + by),
  });
const mirror = (span) => span.map((pos) => LENGTH + 1 - pos).reverse();
const smallGene = (index) => {
  const start = 1001 + 1000 * index;
  return transcript({
    symbol: `G${index}`,
    chrom: 'M1',
    exons: [[start, start + 299]],
    cds: [start + 30, start + 269],
  });
};

const SOURCES = {
  fasta: fasta({ P: LENGTH, R: LENGTH, M1: LENGTH, E: LENGTH }),
  transcripts: [
    shifted('HI', 'P', 0),
    shifted('TS', 'P', 10_000),
    shifted('PLAIN', 'P', 20_000),
    shifted('RECESSIVE', 'P', 30_000),
    shifted('CONSTRAINED', 'P', 40_000),
    transcript({
      symbol: 'HI',
      id: 'HI-2',
      tag: 'basic',
      chrom: 'P',
      exons: [
        [1001, 1200],
        [1501, 1700],
      ],
      cds: [1101, 1601],
    }),
    transcript({
      symbol: 'HIR',
      chrom: 'R',
      strand: '-',
      exons: EXONS.map(mirror).reverse(),
      cds: mirror(CDS),
    }),
    ...Array.from({ length: 55 }, (_, index) => smallGene(index)),
  ].join(''),
  dosage: [
    curationList(
      'gene',
      ['HI', 'P:1001-5400', 3, 0],
      ['HIR', 'R:54601-59000', 3, 0],
      ['TS', 'P:11001-15400', 0, 3],
      ['RECESSIVE', 'P:31001-35400', 30, 0],
    ),
    curationList(
      'region',
      ['a syndrome', 'R:10001-20000', 3, 0],
      ['a benign locus', 'R:30001-32000', 40, 40],
    ),
  ],
  constraint: table(['gene', 'pLI', 'oe_lof_upper'], ['CONSTRAINED', 0.99, 0.2]),
  gnomad_sv: sitesVcf(
    'P 20000 <DEL> END=26000;AF=0.05',
    'P 30000 <DEL> END=36000;AF=0.02',
    'P 50000 <DEL> END=51000;AF=0.002',
    'P 52000 <DEL> END=53000;AF=0.2 HIGH_NCR',
    'P 3350 <DEL> END=3990;AF=0.3',
    'P 500 <INV> END=6000;AF=0.3',
    'P 2140 <INS> SVLEN=300;AF=0.3',
    'P 23500 <BND> CHR2=R;POS2=700;AF=0.1 UNRESOLVED',
  ),
  clinvar_sv: table(
    ['#Chromosome', 'Start', 'Stop', 'RCVaccession', 'Type', 'ClinicalSignificance', 'ReviewStatus'],
    ['P', 901, 5900, 'RCV1', 'copy number loss', 'Pathogenic', 'criteria provided, single submitter'],
    ['P', 901, 5900, 'RCV2', 'copy number gain', 'Benign', 'no assertion criteria provided'],
  ),
  regulatory: { name: 'enhancers.bed', text: table(['P', 55_000, 55_200, 'E1;=']) },
};

let annotator;
beforeAll(async () => {
  annotator = new StructuralAnnotator(await toyBundle(SOURCES));
});

const annotate = (text) => annotator.annotate(record(text), 0);
const event = (type, start, end, chrom = 'P') => annotate(`${chrom} ${start - 1} N <${type}> END=${end}`).sv;

describe.each([
  ['plus', (type, start, end) => event(type, start, end)],
  ['minus', (type, start, end) => event(type, ...mirror([start, end]), 'R')],
])('a haploinsufficient gene on the %s strand', (_, inGene) => {
  test.each([
    [
      'DEL',
      901,
      5900,
      { '2A': 1 },
      { consequence: 'transcript_ablation', overlap: 'whole', coding_fraction: 1 },
    ],
    ['DEL', 1050, 5300, { '2A': 1 }, { overlap: 'within', coding_fraction: 1 }],
    [
      'DEL',
      901,
      2500,
      { '2C-1': 0.9 },
      { overlap: 'five_prime', location: 'upstream to intron 2', last_exon: 2 },
    ],
    ['DEL', 901, 1050, {}, { consequence: '5_prime_UTR_variant' }],
    ['DEL', 5301, 5900, {}, { consequence: '3_prime_UTR_variant' }],
    ['DEL', 4501, 5900, { '2D-3': 0.3 }, { overlap: 'three_prime', first_exon: 5 }],
    ['DEL', 3501, 5900, { '2D-4': 0.9 }, { first_exon: 4, last_exon: 5, coding_fraction: 0.444 }],
    [
      'DEL',
      1901,
      2500,
      { '2E': 0.9 },
      { consequence: 'frameshift_variant', frame: 'frameshift', first_exon: 2 },
    ],
    ['DEL', 2901, 3320, { '2E': 0.45 }, { consequence: 'exon_loss_variant', frame: 'in_frame' }],
    ['DEL', 3101, 3160, { '2E': 0.3 }, { consequence: 'inframe_deletion', location: 'exon 3' }],
    ['DEL', 5051, 5111, { '2E': 0.45 }, { frame: 'frameshift', location: 'exon 5' }],
    ['DEL', 2102, 2300, { '2E': 0.9 }, { consequence: 'splice_site_variant', frame: null, first_exon: null }],
    ['DEL', 2103, 2300, {}, { consequence: 'intron_variant' }],
    ['DEL', 2101, 3000, {}, { consequence: 'intron_variant' }],
    ['DUP', 901, 5900, {}, { consequence: 'transcript_amplification' }],
    ['DUP', 901, 2500, {}, { consequence: 'coding_sequence_variant' }],
    ['DUP', 1901, 2500, { '2I': 0.45 }, { frame: 'frameshift' }],
    ['DUP:TANDEM', 1901, 2500, { '2I': 0.9 }, { frame: 'frameshift' }],
    ['DUP:TANDEM', 2901, 3500, {}, { frame: 'in_frame' }],
    ['INV', 2501, 7000, { V2: 0.9 }, { consequence: 'feature_truncation' }],
    ['INV', 2201, 2900, {}, { consequence: 'intron_variant' }],
    ['INV', 901, 9000, {}, { overlap: 'whole', impact: 'MODIFIER' }],
  ])('%s %i-%i', (type, start, end, points, hit) => {
    const sv = inGene(type, start, end);
    expect(pointsOf(sv)).toEqual(points);
    expect(sv.genes[0]).toMatchObject({ ...hit, haploinsufficiency: 3 });
  });
});

test.each([
  ['DUP', 10_501, 16_000, 'P', { '2A': 1 }, 5],
  ['DEL', 10_501, 16_000, 'P', {}, 3],
  ['DEL', 40_501, 46_000, 'P', { '2H': 0.15 }, 3],
  ['DEL', 9001, 21_000, 'R', { '2A': 1 }, 5],
  ['DEL', 12_001, 21_000, 'R', {}, 3],
  ['DEL', 30_101, 31_000, 'R', { '1B': -0.6, '2F': -1 }, 1],
  ['DUP', 30_101, 31_000, 'R', { '1B': -0.6, '2D': -1 }, 1],
  ['DUP', 29_001, 33_000, 'R', { '1B': -0.6, '2F': -0.9 }, 1],
  ['DEL', 57_001, 58_000, 'P', { '1B': -0.6 }, 3],
  ['DEL', 55_001, 56_000, 'P', {}, 3],
  ['DEL', 20_101, 25_900, 'P', { '4O': -1 }, 1],
  ['DUP', 20_101, 25_900, 'P', {}, 3],
  ['DEL', 50_001, 51_000, 'P', { '1B': -0.6, '4O': -0.3 }, 2],
])('%s %i-%i on %s', (type, start, end, chrom, points, rank) => {
  const sv = event(type, start, end, chrom);
  expect(pointsOf(sv)).toEqual(points);
  expect(sv).toMatchObject({ rank, rank_method: 'acmg_clingen' });
});

test.each([
  ['DEL', 24, 0],
  ['DEL', 25, 0.45],
  ['DEL', 34, 0.45],
  ['DEL', 35, 0.9],
  ['DUP', 34, 0],
  ['DUP', 35, 0.45],
  ['DUP', 49, 0.45],
  ['DUP', 50, 0.9],
])('a %s of %i genes scores %d', (type, genes, score) => {
  expect(event(type, 501, 500 + 1000 * genes, 'M1')).toMatchObject({
    protein_coding_gene_count: genes,
    score,
  });
});

test('the class boundaries', () => {
  expect([99, 98, 90, 89, -89, -90, -98, -99].map(rankOf)).toEqual([5, 4, 4, 3, 3, 2, 2, 1]);
});

describe('a common variant is no benign evidence', () => {
  test('where it spares the exon that the event removes', () => {
    const sv = event('DEL', 3351, 4100);
    expect(sv.gnomad_af).toBe(0.3);
    expect(pointsOf(sv)).toEqual({ '2E': 0.45 });
  });

  test('for a recessive gene', () => {
    const sv = event('DEL', 30_001, 36_000);
    expect(sv).toMatchObject({ gnomad_af: 0.02, rank: 3 });
    expect(sv.reasons.map(({ text }) => text).join()).toContain('Harms RECESSIVE');
  });

  test("where it failed gnomAD's filters", () => {
    expect(event('DEL', 52_001, 53_000)).toMatchObject({
      rank: 3,
      population: [{ af: 0.2, reliable: false }],
    });
  });

  test('for an inversion that it merely contains', () => {
    expect(event('INV', 501, 6000)).toMatchObject({ gnomad_af: 0.3, rank: 1 });
    expect(event('INV', 2501, 5900)).toMatchObject({ gnomad_af: null, gnomad_status: 'absent', rank: 4 });
  });

  test('for an insertion in the exon beside it', () => {
    expect(annotate('P 2150 N <INS> SVLEN=280').sv).toMatchObject({ gnomad_af: 0.3, rank: 1 });
    expect(annotate('P 2150 N <INS> SVLEN=60').sv.gnomad_af).toBeNull();
    expect(annotate('P 2080 N <INS> SVLEN=300').sv).toMatchObject({
      gnomad_af: 0.3,
      rank: 4,
      rank_method: 'varloom',
    });
  });
});

test('an insertion does not reach as far as it is long', () => {
  expect(annotate('P 900 N <INS> SVLEN=5000')).toMatchObject({
    geneSymbols: [],
    consequences: ['intergenic_variant'],
  });
});

test("a minor isoform's exon is reported, and earns no points", () => {
  const sv = event('DEL', 1551, 1580);
  expect(sv.genes).toMatchObject([
    { transcript: 'HI-2', main_transcript: false, consequence: 'inframe_deletion' },
  ]);
  expect(sv.score).toBe(0);
});

describe('breakends', () => {
  test('each end names both genes, the same event and the same fusion', () => {
    const [first, second] = ['P 22500 N N]R:57500]', 'R 57500 N N]P:22500]'].map((text) => annotate(text).sv);
    const ends = (sv) => Object.fromEntries(sv.genes.map(({ at, symbol }) => [at, symbol]));
    expect([ends(first), ends(second)]).toEqual([
      { variant: 'PLAIN', mate: 'HIR' },
      { variant: 'HIR', mate: 'PLAIN' },
    ]);
    for (const sv of [first, second]) {
      expect(sv).toMatchObject({ event: 'P:22500_R:57500', rank: 4, rank_method: 'varloom' });
      expect(sv.fusions).toMatchObject([
        { five_prime_gene: 'PLAIN', three_prime_gene: 'HIR', frame: 'in_frame' },
      ]);
    }
  });

  test('frame and direction decide on a fusion', () => {
    expect(annotate('P 21500 N N]R:57500]').sv.fusions[0].frame).toBe('frameshift');
    expect(annotate('P 22500 N N[R:57500[').sv.fusions).toEqual([]);
    expect(event('DEL', 12_501, 22_500).fusions).toMatchObject([
      { five_prime_gene: 'TS', three_prime_gene: 'PLAIN' },
    ]);
    expect(event('DUP', 12_501, 22_500).fusions).toMatchObject([
      { five_prime_gene: 'PLAIN', three_prime_gene: 'TS' },
    ]);
  });

  test.each([
    ['P 2300 N N[P:2800[', {}],
    ['P 1900 N N[P:2500[', { V2: 0.9 }],
    ['P 800 N N[P:7000[', { V4: 0.45 }],
    ['P 2500 N NACGT.', {}],
    ['P 2500 N N[decoy:5[', { V2: 0.9 }],
    ['P 42500 N N[R:5[', { V3: 0.15 }],
    ['R 720 N N[P:23400[', { V5: -1 }],
  ])('%s', (text, points) => expect(pointsOf(annotate(text).sv)).toEqual(points));
});

test('a CNV is ranked by its direction, and is uncertain without one', () => {
  const ranked = (samples) => annotate(`P 900 N <CNV> END=5900 ${samples}`).sv;
  expect(ranked('CN 1')).toMatchObject({ type: 'CNV', dosage_change: 'loss', copy_number: 1, rank: 5 });
  expect(ranked('CN 3')).toMatchObject({ dosage_change: 'gain', rank: 3 });
  expect(ranked('CN 3 1').rank).toBe(5);
  expect(ranked('CN .')).toMatchObject({
    rank: 3,
    reasons: [{ text: expect.stringContaining('as a loss it ranks 5') }],
  });
});

test('ClinVar matches are of the same type', () => {
  expect(event('DEL', 901, 4900).clinvar).toEqual([
    { id: 'RCV1', significance: 'Pathogenic', stars: 1, start: 901, end: 5900, overlap: 0.8 },
  ]);
  expect(event('DEL', 901, 3399)).toMatchObject({ clinvar: [], clinvar_count: 0 });
});

describe('unknown is not absent', () => {
  const UNKNOWN = {
    gene_count: null,
    gnomad_af: null,
    clinvar_count: null,
    regulatory_count: null,
    score: 0,
  };

  test('on a contig that no source has', () => {
    expect(event('DEL', 101, 900, 'E')).toMatchObject({ ...UNKNOWN, gnomad_status: 'not_covered' });
  });

  test('without any layer', async () => {
    const bare = new StructuralAnnotator(await toyBundle({ fasta: SOURCES.fasta }));
    const { sv, consequences } = bare.annotate(record('P 900 N <DEL> END=5900'), 0);
    expect(sv).toMatchObject({ ...UNKNOWN, gnomad_status: 'not_installed', dosage_region_count: null });
    expect(sv.reasons.map(({ points }) => points)).toEqual([null, null, null, null, null]);
    expect(consequences).toEqual([]);
  });
});

test('INFO has a value for each allele, and escapes what the sources say', () => {
  const line = record('P 54000 N A,<DEL>,<UNK> END=56000');
  const info = structuralInfo([null, annotator.annotate(line, 1), annotator.annotate(line, 2)]).split(';');
  expect(info).toContain('SV_RANK=.,3,.');
  expect(info).toContain('SV_REGULATORY=.,enhancer|E1%3B%3D|55001|55200,.');
  expect(info).toContain('SV_SKIPPED=.,.,unknown_sv_type');
  expect(structuralInfo([null])).toBe('');
});

describe('copy-neutral loss of heterozygosity', () => {
  test.each([
    ['<DEL>,<DUP> SVTYPE=CNV;END=5900;SVLEN=-5000,5000 GT:CN:MCN 1/2:2:0', 0],
    ['<DEL>,<DUP> SVTYPE=CNV;END=5900;SVLEN=-5000,5000 GT:CN 1/2:2', 1],
    ['<DEL>,<DUP> END=5900 GT:CN:MCN 1/2:3:0', 0],
    ['<CN0>,<CN2> SVTYPE=LOH;END=5900 GT:CN:MCC 1/2:2:2', 0],
    ['<LOH> END=5900', 0],
    ['<CNV> END=5900 GT:CN:MCN ./.:2:1 ./.:2:0', 0],
    ['<CNV> END=5900;TCN_EM=2;LCN_EM=0', 0],
  ])('%s lists its genes and earns no points', (text, altIndex) => {
    const { sv } = annotator.annotate(record(`P 900 N ${text}`), altIndex);
    expect(sv).toMatchObject({ type: 'LOH', dosage_change: null, rank: 3, score: 0, event: 'P:900_P:5900' });
    expect(sv.genes).toMatchObject([{ symbol: 'HI', consequence: 'loss_of_heterozygosity' }]);
  });

  test.each([
    '<DEL> END=5900 GT:CN:MCN 0/1:1:0',
    '<LOH> END=5900 GT:CN:MCN 0/1:1:0',
    '<DEL>,<DUP> END=5900 GT:CN:MCN 1/2:2:0 0/1:1:0',
  ])('but %s is a loss', (text) => {
    expect(annotate(`P 900 N ${text}`).sv).toMatchObject({ dosage_change: 'loss', rank: 5 });
  });
});

describe('a reading frame', () => {
  const hit = (text) => annotate(text).sv.genes[0];
  const bases = (length) => 'ACGT'.repeat(30).slice(0, length);

  test.each([
    ['P 3100 N <DEL> END=3161', 'frameshift'],
    ['P 3100 N <DEL> END=3161;CIPOS=0,3;HOMLEN=3', 'frameshift'],
    ['P 3100 N <DEL> END=3161;IMPRECISE', null],
    ['P 3100 N <DEL> END=3160;CIPOS=-20,20', null],
    ['P 3100 N <DUP> END=3160;IMPRECISE', null],
    ['P 3100 N <INS> SVLEN=60;IMPRECISE', null],
    ['P 1800 N <DEL> END=2500;IMPRECISE;CIPOS=-50,50;CIEND=-50,50', 'frameshift'],
    ['P 1800 N <DEL> END=2500;IMPRECISE;CIPOS=-50,50;CIEND=-50,600', null],
    ['P 1800 N <DEL> END=2500;IMPRECISE', null],
    [`P 3101 ${bases(60)} N SVTYPE=DEL;SVLEN=-60;END=3161`, 'in_frame'],
    [`P 3101 ${bases(61)} N SVTYPE=DEL;SVLEN=-61;END=3162`, 'frameshift'],
    [`P 3101 ${bases(61)} N SVTYPE=DEL;SVLEN=-60;END=3161`, 'in_frame'],
  ])('of %s is %s', (text, frame) => {
    expect(hit(text).frame).toBe(frame);
    if (frame === null) expect(hit(text).consequence).not.toMatch(/frame/);
    expect(annotate(text).caveats).toEqual([]);
  });

  test.each([
    'P 3100 N <DEL> END=3160;SVLEN=-61',
    `P 3101 ${bases(60)} N SVTYPE=DEL;SVLEN=-64;END=3161`,
    `P 3101 ${bases(61)} A SVTYPE=DEL;SVLEN=-64`,
    `P 3101 A ${bases(61)} SVTYPE=INS;SVLEN=64`,
  ])('is withheld with a warning where the fields of %s disagree', (text) => {
    expect(hit(text).frame).toBeNull();
    expect(annotate(text).caveats).toMatchObject([{ code: 'length_conflict' }]);
  });
});

test('a complex event lists its genes, and has the rank of its most harmful part', () => {
  const plain = annotate('P 900 N <CPX> SVTYPE=CPX;END=16000').sv;
  expect(plain).toMatchObject({ type: 'CPX', rank: 3, gnomad_status: 'not_covered' });
  expect(plain.genes.map(({ symbol }) => symbol).sort()).toEqual(['HI', 'TS']);
  const parts = 'CPX_TYPE=delINV;CPX_INTERVALS=DEL_P:900-6000,INV_P:6000-16000';
  const { sv } = annotate(`P 900 N <CPX> SVTYPE=CPX;END=16000;${parts}`);
  expect(sv).toMatchObject({ type: 'CPX', subtype: 'delINV', rank: 5 });
  expect(sv.genes[0]).toMatchObject({ symbol: 'HI', consequence: 'transcript_ablation' });
});

test('predicted haploinsufficiency says that only gnomAD was asked', () => {
  const { text } = event('DEL', 40_901, 45_900).reasons.find(({ section }) => section === '2H');
  expect(text).toContain('Only gnomAD');
});

test('every spelling of one deletion has the same genes and rank', () => {
  const property = fc.property(
    fc.integer({ min: 500, max: 5500 }),
    fc.integer({ min: 50, max: 3000 }),
    (pos, length) => {
      const end = pos + length;
      const bases = 'ACGT'.repeat(3000).slice(pos - 1, end);
      const [first, ...others] = [
        `${pos} N <DEL> END=${end}`,
        `${pos} N <DEL> SVLEN=${length}`,
        `${pos} N <CN0> END=${end};SVLEN=-${length}`,
        `${pos} N <CNV> END=${end};PRECISE GT:CN ./.:1`,
        `${pos} ${bases} ${bases[0]} SVTYPE=DEL;END=${end}`,
        `${pos + 1} ${bases.slice(1)} N SVTYPE=DEL;SVLEN=-${length};END=${end + 1}`,
        `${pos} N N[P:${end + 1}[ SVTYPE=DEL`,
        `${end + 1} N ]P:${pos}]N SVTYPE=DEL`,
      ].map((text) => {
        const { start, end, genes, score } = annotate(`P ${text}`).sv;
        return { start, end, genes, score };
      });
      for (const other of others) expect(other).toEqual(first);
    },
  );
  fc.assert(property, { seed: 1 });
});
