import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { decodeStruct, encodeStruct } from '../../genomics/formats/parquet/thrift.js';
import { VcfRecord } from '../../genomics/formats/vcf/record.js';
import { AlleleCalls } from '../../genomics/rows/allele-calls.js';
import { formatOfAllele, infoOfAllele } from '../../genomics/rows/allele-fields.js';
import { trimAllele } from '../../genomics/rows/allele-key.js';
import { toyBundle } from '../support/bundles.js';
import { temporaryDirectory } from '../support/temporary.js';
import { headerOf, makeTable, openTable, TOY_GENOME } from './support.js';

async function callsOf(...records) {
  const table = await makeTable(records, { samples: ['S'] });
  return { calls: (await table.rows()).map(({ genotypes }) => genotypes.S), warnings: table.warnings };
}

describe('genotypes', () => {
  test('each allele gets its own reads, and never shows the other allele as the reference', async () => {
    const { calls } = await callsOf('P 29 . C T,A . . . GT:AD:DP:GQ 1/2:2,10,12:25:99');
    expect(calls).toEqual([
      {
        gt: '1/.',
        ad: [2, 10],
        dp: 25,
        gq: 99,
        allele_fraction: 0.416667,
        phase_set: null,
        ft: null,
        cn: null,
        zygosity: 'heterozygous',
      },
      {
        gt: './1',
        ad: [2, 12],
        dp: 25,
        gq: 99,
        allele_fraction: 0.5,
        phase_set: null,
        ft: null,
        cn: null,
        zygosity: 'heterozygous',
      },
    ]);
  });

  test('a wrong count of depths or an impossible genotype is unknown, with a warning', async () => {
    const { calls, warnings } = await callsOf(
      'P 29 . C T,A . . . GT:AD 1/2:2,10',
      'P 30 . C T . . . GT:AD 0/3:.',
    );
    expect(calls.map(({ ad }) => ad)).toEqual([null, null, null]);
    expect(calls[2]).toMatchObject({ gt: null, zygosity: 'no_call' });
    expect(warnings).toMatchObject([
      { code: 'wrong_allele_depth_count', count: 1 },
      { code: 'invalid_genotype', count: 1 },
      { code: 'no_sample_called', count: 1 },
    ]);
  });

  test('any ploidy is read', async () => {
    const expected = {
      '1': ['1', 'haploid'],
      '0': ['0', 'reference'],
      './1': ['./1', 'half_call'],
      './0': ['./0', 'no_call'],
      './.': ['./.', 'no_call'],
      '.': [null, 'no_call'],
      '1|1': ['1|1', 'homozygous'],
      '|0|1': ['0|1', 'heterozygous'],
      '0/1/2': ['0/1/.', 'heterozygous'],
      '2/2': ['./.', 'other_allele'],
    };
    const { calls } = await callsOf(...Object.keys(expected).map((gt) => `P 29 . C T,<*> . . . GT ${gt}`));
    expect(calls.map(({ gt, zygosity }) => [gt, zygosity])).toEqual(Object.values(expected));
  });

  test("callers' own read counts stand in for AD", async () => {
    const { calls } = await callsOf(
      'P 1 . C T . . . DP:AU:CU:GU:TU 40:0,0:30,31:0,0:10,12',
      'P 2 . C T . . . DP:AU:CU:GU:TU 40:0,0:40,41:0,0:0,1',
      'P 3 . CA C . . . DP:TAR:TIR 20:15,16:5,6',
      'P 4 . C T . . . GT:RO:AO 0/1:6:2',
      'P 5 . C T . . . GT:RD:AD:FREQ 0/1:9:3:25%',
      'P 6 . C <DEL> . . . PR:SR 20,5:10,5',
      'P 7 . C T . . . GT:AF 0/1:0.25',
    );
    expect(calls.map(({ ad }) => ad)).toEqual([[30, 10], [40, 0], [15, 5], [6, 2], [9, 3], [30, 10], null]);
    expect(calls.map((call) => call.allele_fraction)).toEqual([0.25, 0, 0.25, 0.25, 0.25, 0.25, 0.25]);
    expect(calls.slice(0, 2)).toMatchObject([
      { gt: null, zygosity: 'not_genotyped' },
      { gt: null, zygosity: 'no_call' },
    ]);
  });

  test('GRIDSS carries what its fragments show, and Delly counts split reads too', async () => {
    const { calls } = await callsOf(
      ...[
        'C[R:30[ . . . GT:BVF:REF:REFPAIR:VF .:0:5:4:1',
        'C[P:90[ . . . GT:BVF:REF:REFPAIR:VF .:0:5:4:5',
        'CTT. . . . GT:BVF:REF:REFPAIR:VF .:3:5:4:0',
        'C[R:30[ . . . GT:BVF:REF:REFPAIR:VF .:2:5:4:0',
        '<DEL> . . . GT:DR:DV:RR:RV 0/1:0:0:6:2',
      ].map((rest) => `P 20 . C ${rest}`),
    );
    expect(calls).toMatchObject([
      { gt: null, ad: [9, 1], allele_fraction: 0.1, zygosity: 'not_genotyped' },
      { ad: [5, 5], zygosity: 'not_genotyped' },
      { ad: [9, 3], zygosity: 'not_genotyped' },
      { ad: [9, 0], zygosity: 'no_call' },
      { ad: [6, 2], zygosity: 'heterozygous' },
    ]);
  });

  test('the copies of all alleles add up to those that were called', () => {
    const header = headerOf(['S']);
    const genotypes = fc.array(fc.constantFrom('.', ...'0 1 2 9 10 11'.split(' ')), {
      minLength: 2,
      maxLength: 6,
    });
    const property = fc.property(genotypes, (alleles) => {
      const record = VcfRecord.fromLine(
        `P\t1\t.\tA\t${Array(11).fill('T')}\t.\t.\t.\tGT\t${alleles.join('/')}`,
        header,
      );
      const calls = new AlleleCalls(1, 'GRCh38');
      for (let allele = 1; allele <= 11; allele++) {
        calls.read(record, allele - 1);
        const seen = alleles.map((called) => (called === '0' ? '0' : called === String(allele) ? '1' : '.'));
        expect(calls.genotypes.toString()).toBe(seen.join('/'));
      }
    });
    fc.assert(property, { seed: 1 });
  });

  test('a thousand samples keep their own values, and filter by any one carrier', async () => {
    const samples = Array.from({ length: 1100 }, (_, index) => `S${index}`);
    const record = (id, carrier) =>
      `P 29 ${id} C T . . . GT:DP ${samples.map((_, index) => (index === carrier ? `0/1:${index}` : index % 2 ? '0/0:2000' : '.')).join(' ')}`;
    const table = await makeTable([record('low', 7), record('high', 1099)], { samples });
    const [{ genotypes }] = await table.rows({ sample: 'S1099' });
    expect([genotypes.S0, genotypes.S1, genotypes.S1099]).toMatchObject([
      { gt: null, dp: null },
      { dp: 2000 },
      { gt: '0/1', dp: 1099 },
    ]);
    expect(await table.ids({ min_depth: 100 })).toEqual(['high']);
  });
});

describe("a record's own fields", () => {
  const header = headerOf(
    ['S'],
    [
      '##INFO=<ID=AF,Number=A,Type=Float,Description="">',
      '##FORMAT=<ID=AD,Number=.,Type=Integer,Description="">',
    ],
  );
  const recordOf = (call) =>
    VcfRecord.fromLine(`P\t29\t.\tC\tT,A\t.\t.\tAF=0.4,0.5;DB;X=1,2\tGT:AD:PL\t${call}`, header);

  test('are cut down to one allele', () => {
    const record = recordOf('1/2:2,10,12:600,300,280,320,0,290');
    expect(infoOfAllele(record, 1)).toEqual({ AF: '0.5', DB: true, X: '1,2' });
    expect(formatOfAllele(record, 0, 0)).toEqual({ GT: '1/2', AD: '2,10', PL: '600,300,280' });
    expect(formatOfAllele(record, 1, 0)).toEqual({ GT: '1/2', AD: '2,12', PL: '600,320,290' });
  });

  test('follow the ploidy, and are unknown at a wrong length', () => {
    expect(formatOfAllele(recordOf('2:2,10:90,50,0'), 1, 0)).toMatchObject({ AD: null, PL: '90,0' });
    expect(formatOfAllele(recordOf('0/1/2:.:0,1,2,3,4,5,6,7,8,9'), 1, 0).PL).toBe('0,4,7,9');
  });
});

describe('rows', () => {
  test('gVCF blocks give none, and what is unknown is null', async () => {
    const table = await makeTable(
      [
        'P 1 . G <NON_REF> . . END=28 GT 0/0',
        'P 29 . C <NON_REF>,T . . . GT 0/2',
        'P 30 . C . . . . GT 0/0',
        'P 31 . A <*> . . END=53 GT 0/0',
      ],
      { samples: ['S'] },
    );
    const [{ genotypes, not_annotated, row_id, chrom, pos, ref, alt, ...rest }, ...others] =
      await table.rows();
    expect(others).toEqual([]);
    expect([row_id, chrom, pos, ref, alt, genotypes.S.gt, not_annotated.code]).toEqual([
      0,
      'P',
      29,
      'C',
      'T',
      '0/1',
      'not_requested',
    ]);
    expect(new Set(Object.values(rest))).toEqual(new Set([null]));
  });

  test('a region finds an unannotated deletion that spans it', async () => {
    const table = await makeTable([
      'P 5 insertion G <INS> . . SVLEN=5000',
      'P 10 end C <DEL> . . END=43',
      'P 10 length C <DUP:TANDEM> . . SVLEN=33',
      'P 10 breakend C <TRA> . . CHR2=R;END=43',
    ]);
    expect(await table.ids({ region: [{ chrom: 'P', start: 43, end: 44 }] })).toEqual(['end', 'length']);
    expect(await table.ids({ region: [{ chrom: 'P', start: 44, end: 45 }] })).toEqual([]);
  });

  test('odd text, a huge allele and an odd folder name do no harm', async () => {
    const directory = join(temporaryDirectory(), "it's [a] *folder=1");
    mkdirSync(directory);
    const latin1 = Buffer.from('P\t1\tcaf\xe9\tA\tT\tnan\t"q\r10\\\t.', 'latin1');
    const table = await makeTable([latin1, `P 2 é A A${'C'.repeat(3e6)} 1e3 #x .`], { directory });
    const [first, second] = await table.rows();
    expect(first).toMatchObject({ id: 'caf\uFFFD', qual: null, filter: '"q 10\\', genotypes: {} });
    expect([second.id, second.qual, second.alt.length]).toEqual(['é', 1000, 3e6 + 1]);
  });

  test('QUAL is the whole cell as a number, or unknown', async () => {
    const quals = { '12.5': 12.5, '3e-2': 0.03, '0': 0, '12,5': null, inf: null, '.': null, '1e999': null };
    const table = await makeTable(Object.keys(quals).map((qual) => `P 1 . A T ${qual} . .`));
    expect((await table.rows()).map(({ qual }) => qual)).toEqual(Object.values(quals));
  });

  test('trimming keeps one base and the change', () => {
    const bases = fc.stringMatching(/^[AC]{1,6}$/);
    const property = fc.property(bases, bases, (ref, alt) => {
      const trimmed = trimAllele({ pos: 1, ref, alt });
      expect(Math.min(trimmed.ref.length, trimmed.alt.length)).toBeGreaterThan(0);
      expect(
        ref.slice(0, trimmed.pos - 1) + trimmed.alt + ref.slice(trimmed.pos - 1 + trimmed.ref.length),
      ).toBe(alt);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('the Parquet file', () => {
  const records = Array.from({ length: 40 }, (_, index) =>
    index >= 10 && index < 20
      ? `P ${index + 1} . A . . . . GT 0/0 0/0`
      : `P ${index + 1} v${index} A T,G ${index} . . GT:DP 0/1:${index} 1/2`,
  );

  test('is the same for any number of shards, empty ones too', async () => {
    const samples = ['A', 'B'];
    const [whole, joined] = [
      await makeTable(records, { samples }),
      await makeTable(records, { samples, shardSize: 10 }),
    ];
    expect(await joined.rows()).toHaveLength(60);
    expect(await joined.rows()).toEqual(await whole.rows());
    expect(await joined.ids({ region: [{ chrom: 'P', start: 35, end: 35 }] })).toEqual(['v34', 'v34']);
  });

  test('carries no repeated cell wrongly from one row group into the next', async () => {
    const bundle = await toyBundle(TOY_GENOME);
    // This many samples make the row groups small.
    const samples = Array.from({ length: 250 }, (_, index) => `S${index}`);
    const many = Array.from({ length: 2100 }, (_, index) => {
      const call = ` 0/1:${index % 3 ? index : '.'}`;
      return `P 23 ${index < 5 ? 'first' : 'later'} C T . ${index > 2000 ? 'q10' : '.'} . GT:DP${call.repeat(250)}`;
    });
    const cellsOf = async (shardSize) => {
      const table = await makeTable(many, { samples, bundle, shardSize });
      return table.read((statement) =>
        statement.all(`SELECT md5(string_agg(whole::VARCHAR ORDER BY row_id)) AS cells,
          count(*) FILTER (consequence = 'stop_gained') AS stops FROM ${statement.source} AS whole`),
      );
    };
    const [across, apart] = [await cellsOf(Infinity), await cellsOf(700)];
    expect(across).toEqual([{ cells: apart[0].cells, stops: 2100 }]);
  });

  test('may have no rows', async () => {
    expect(await (await makeTable([])).page()).toEqual({ rows: [], total: 0, next: null });
  });

  test('has a footer that is written back as it was read, and a format that is checked', async () => {
    const { path } = await makeTable(records, { samples: ['A', 'B'] });
    const bytes = readFileSync(path);
    const footer = bytes.subarray(-8 - bytes.readUInt32LE(bytes.length - 8), -8);
    expect(encodeStruct(decodeStruct(footer))).toEqual(footer);

    bytes.write('"format":9', bytes.lastIndexOf('"format":2'));
    writeFileSync(`${path}.newer`, bytes);
    await expect(openTable(`${path}.newer`).page()).rejects.toThrow(/format 9.*Upgrade/);
  });
});

test('a row that shows another isoform also says what the allele does on MANE Select', async () => {
  const selectWithIntron = [
    'P . mRNA 11 43 . + . ID=transcript:TM;Parent=gene:G1;biotype=protein_coding;tag=MANE_Select',
    ...['11 13', '38 43'].flatMap((span) => [
      `P . exon ${span} . + . Parent=transcript:TM`,
      `P . CDS ${span} . + 0 Parent=transcript:TM`,
    ]),
  ].map((line) => line.replaceAll(' ', '\t'));
  const transcripts = [TOY_GENOME.transcripts, ...selectWithIntron].join('\n');
  const bundle = await toyBundle({ ...TOY_GENOME, transcripts });
  const table = await makeTable(['P 23 . C T . . .', 'P 42 . A C . . .'], { bundle });
  expect(await table.rows()).toMatchObject([
    {
      transcript: 'T1',
      consequence: ['stop_gained'],
      on_mane_select: { transcript: 'TM', hgvsc: 'TM:c.3+10C>T', hgvsp: null },
    },
    { transcript: 'TM', consequence: ['stop_lost'], on_mane_select: null },
  ]);
});
