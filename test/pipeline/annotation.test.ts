import { beforeAll, describe, expect, test } from 'vitest';
import { CDS, fasta, gff, MINUS, PLUS, transcript } from '../consequence/toy.js';
import { toyBundle } from '../support/bundles.js';
import { annotationOf, linesOf, problemOf, runSteps, vcfText } from './support.js';

/** The toy gene with an intron inside its seventh codon, CCA: its bases are at 29, 130 and 131. */
const SPLICED = `GCGCGCGCGC${CDS.slice(0, 19)}GT${'ATC'.repeat(32)}AG${CDS.slice(19)}GCGCGCGCGC`;

let annotation;

beforeAll(async () => {
  const bundle = await toyBundle({
    assembly: 'GRCh37',
    fasta: fasta({ P: PLUS, R: MINUS, S: SPLICED, MT: PLUS }),
    transcripts: gff([
      transcript({ id: 'PLUS', exons: [[11, 43]], cds: [11, 43] }),
      transcript({ id: 'MINUS', contig: 'R', strand: '-', exons: [[11, 43]], cds: [11, 43] }),
      transcript({
        id: 'SPLICED',
        contig: 'S',
        exons: [
          [11, 29],
          [130, 143],
        ],
        cds: [11, 143],
      }),
    ]),
  });
  annotation = annotationOf(bundle, { structuralVariants: true });
});

const annotate = (records, header, options) =>
  runSteps(vcfText(records, header), { assembly: 'GRCh37', annotation, ...options });

test('every record is kept, and counted by what became of it', async () => {
  const records = [
    'P 0 G A',
    'P 1 G <NON_REF> END=28',
    'P 28 G A,XYZ',
    'P 29 C <NON_REF>,T',
    'P 29 G T',
    'P 30 C .',
    'P 30 C *',
    'P 30 C C',
    'P 31  T',
    'P 31 A Z',
    'P 31 A <*> END=53',
    'P 32 G <FOO>',
    'P 999 A C',
    'Q 5 A C',
  ];
  const { counts, codes, infos, results } = await annotate(records, {}, { rows: true });
  expect(counts).toEqual({
    records: 14,
    annotated: 2,
    passed_through: 5,
    rejected: 7,
    passed_through_reasons: { reference_block: 3, spanning_deletion: 1, unknown_contig: 1 },
    rejected_reasons: {
      outside_contig: 2,
      ref_mismatch: 1,
      same_as_reference: 1,
      invalid_ref: 1,
      invalid_allele: 1,
      unknown_sv_type: 1,
    },
  });
  expect(codes).toEqual(expect.arrayContaining(['ref_mismatch', 'unknown_contig', 'partly_annotated']));
  expect(infos.flatMap((info, index) => (info.includes('CSQ=') ? records[index] : []))).toEqual(
    records.slice(2, 4),
  );
  expect(results[0].rows).toBe(12);
});

test('each flag annotates only its own kind', async () => {
  const records = ['P 10 C <DEL> END=43', 'P 29 C T'];
  const kinds = async (flags) => {
    const { infos } = await annotate(records, {}, { annotation: flags && { ...annotation, ...flags } });
    return infos.map((info) => /CSQ|SV_RANK/.exec(info)?.[0]);
  };
  expect(await kinds({})).toEqual(['SV_RANK', 'CSQ']);
  expect(await kinds({ structuralVariants: false })).toEqual([undefined, 'CSQ']);
  expect(await kinds({ smallVariants: false })).toEqual(['SV_RANK', undefined]);
  expect(await kinds(null)).toEqual([undefined, undefined]);
});

describe('an input that already has CSQ', () => {
  const meta = ['##INFO=<ID=CSQ,Number=.,Type=String,Description="From VEP. Format: Allele|Gene">'];
  const records = ['P 10 C <DEL> END=43', 'P 29 C T A=1;CSQ=T|old;XCSQ=2', 'Q 1 A C CSQ=C|old'];

  test("keeps another tool's under a new name, also where there is none of ours", async () => {
    const { infos, header, path } = await annotate(records, { meta });
    expect(infos.slice(1)).toEqual([
      expect.stringMatching(/^A=1;CSQ_ORIGINAL=T\|old;XCSQ=2;CSQ=T\|missense/),
      'CSQ_ORIGINAL=C|old',
    ]);
    expect(header).toContain(meta[0].replace('CSQ', 'CSQ_ORIGINAL'));
    expect(linesOf('bcftools', '+split-vep', '-f', '%POS %SYMBOL %Amino_acids\n', path)).toEqual([
      '29 PLUS P/S',
    ]);
  });

  test('replaces our own, so that annotating twice changes no record', async () => {
    const first = await annotate(records, { meta });
    const second = await runSteps(first, { assembly: 'GRCh37', annotation });
    expect(second.records).toEqual(first.records);
    expect(second.header.toSorted()).toEqual(first.header.toSorted());
  });
});

test('names that the header lacks get definitions, so that bcftools can convert the output', async () => {
  const text = vcfText(['P 29 C T A=1;B;END=29 GT:XY 0/1:a'], { samples: ['s'] }).replace(
    '\t.\tA=1',
    '\tlow\tA=1',
  );
  const { path, codes } = await runSteps(text);
  expect(codes).toEqual(['undeclared_keys', 'undeclared_contigs']);
  linesOf('bcftools', 'view', '-Ob', '-o', `${path}.bcf`, path);
  expect(linesOf('bcftools', 'view', '-H', `${path}.bcf`)).toEqual([text.split('\n').at(-2)]);
});

describe('the reference', () => {
  const wrong = [12, 13, 14, 15, 16, 17].map((pos) => `P ${pos} C T`);

  test('is named where contig lengths are those of the other assembly, with or without annotation', async () => {
    const text = vcfText([], { meta: ['##contig=<ID=1,length=249250621>'] });
    expect(await problemOf(runSteps(text))).toMatchObject({
      code: 'assembly_mismatch',
      line: 2,
      extensions: { likely_assembly: 'GRCh37' },
    });
    expect((await runSteps(text.replace('621', '000'))).codes).toContain('unknown_contig_length');
  });

  test('is named where many REF bases differ, but a lone one is only flagged', async () => {
    expect(await problemOf(annotate(wrong))).toMatchObject({
      code: 'assembly_mismatch',
      detail: expect.stringContaining('likely on GRCh38'),
    });
    expect((await annotate(wrong.slice(0, 1))).counts.rejected_reasons).toEqual({ ref_mismatch: 1 });
  });

  test('is doubted where only the reference line speaks, and names the other assembly', async () => {
    const meta = ['##reference=file:///data/hg38.fa'];
    expect((await annotate(['P 29 C T'], { meta })).codes).toContain('assembly_unconfirmed');
    const right = [14, 15, 16, 18, 21].map((pos) => `P ${pos} A T`);
    expect((await annotate(right, { meta })).codes).not.toContain('assembly_unconfirmed');
  });

  test("must have one of the file's contigs", async () => {
    expect(await problemOf(annotate(['chr17 5 A C']))).toMatchObject({ code: 'reference_not_installed' });
  });

  test("is not read for hg19's chrM", async () => {
    const withLength = (length) =>
      annotate(['chrM 29 C T'], { meta: [`##contig=<ID=chrM,length=${length}>`] });
    expect(await withLength(16571)).toMatchObject({ infos: ['.'], codes: ['hg19_mitochondrion'] });
    expect((await withLength(16569)).counts.annotated).toBe(1);
    expect((await annotate(['chrM 29 C T'])).codes).toContain('ambiguous_mitochondrion');
  });
});

describe('shards', () => {
  const header = { samples: ['cis', 'trans', 'a|b&c'] };
  const records = [
    'P 12 T C . GT 0/1 0/0 0/0',
    'P 20 C C]R:30] SVTYPE=BND;MATEID=b GT 0/1 0/0 0/0',
    'P 29 C T . GT:PS 0|1:29 0|1:29 0/1',
    'P 30 C A . GT:PS 0|1:29 1|0:29 0/1',
    'P 38 T C . GT 0/1 0/0 0/0',
    'R 30 T T]P:20] SVTYPE=BND;MATEID=a GT 0/1 0/0 0/0',
    'S 29 C T . GT 1|0 1|0 0/0',
    'S 62 A G . GT 1|0 1|0 0/0',
    'S 130 C A . GT 1|0 0|1 0/0',
    'S 138 T C . GT 1|0 0|1 0/0',
  ];

  test('flag neighbours in a codon, also across an intron', async () => {
    const { infos } = await annotate(records, header);
    const stop = (phase, sample) => `|${phase}|stop_gained|p.Pro7Ter|P/*|${sample}`;
    expect(infos.flatMap((info) => /JOINT_EFFECT=([^;]*)/.exec(info)?.[1] ?? [])).toEqual([
      `T${stop('cis', 'cis')},T${stop('unknown', 'a%7Cb%26c')}`,
      `A${stop('cis', 'cis')},A${stop('unknown', 'a%7Cb%26c')}`,
      `T${stop('cis', 'cis')}`,
      `A${stop('cis', 'cis')}`,
    ]);
  });

  test('change nothing, however small they are and in whatever order the records come', async () => {
    const whole = await annotate(records, header);
    const cut = await annotate(records, header, { shardBytes: 1 });
    expect(cut.plan.shards.map((shard) => shard.records)).toEqual([1, 1, 2, 1, 1, 3, 1]);
    expect(cut).toMatchObject({ text: whole.text, counts: whole.counts, warnings: whole.warnings });
    const reversed = await annotate(records.toReversed(), header, { shardBytes: 1 });
    expect(reversed.text).toBe(whole.text);
    expect(reversed.codes).toContain('unsorted_input');
  });
});

test("a table's rows are annotated, sorted and counted like records", async () => {
  const table = 'chrom,pos,ref,alt,note\nP,2.9E+01,C,T,x\nP,29,C,T,y\nP,28,G,A,z\n';
  const { plan, counts, infos, codes } = await runSteps(table, { assembly: 'GRCh37', annotation });
  expect(plan).toMatchObject({ format: 'table', columnsUsed: { chrom: 'chrom', pos: 'pos' } });
  expect(counts).toMatchObject({ records: 3, annotated: 2, rejected_reasons: { invalid_row: 1 } });
  expect(infos.map((info) => /TABLE_ROW=[^;]*(\w)/.exec(info)[1])).toEqual(['z', 'y', 'x']);
  expect(codes).toEqual(['unresolved_rows']);
});
