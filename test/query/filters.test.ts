import { parse } from 'csv-parse/sync';
import { beforeAll, describe, expect, test } from 'vitest';
import { exportContent } from '../../storage/variant-tables/exports/content.js';
import { droppedRowChecks } from '../../storage/variant-tables/dropped-rows.js';
import { readFacets } from '../../storage/variant-tables/facets.js';
import { SORT_FIELDS } from '../../storage/variant-tables/sorting.js';
import { readSummary } from '../../storage/variant-tables/summary.js';
import { toyBundle } from '../support/bundles.js';
import { BY_POSITION, makeTable, TOY_GENOME, vcfText } from './support.js';

const RECORDS = [
  'P 5 rna G A 10 LowQual . GT:AD:GQ 0/1:5,5:10 0/0:50,0:99',
  'chrP 16 dup A ACAG 20 PASS . GT:AD:GQ 0/0:50,0:99 1/1:0,30:90',
  'P 28 stop G A 30 PASS . GT:AD:GQ 0/1:20,20:99 0/1:9,1:20',
  'P 29 common C T 30 . . GT:AD:GQ 1/1:0,40:99 ./.',
  'P 30 mismatch G T . PASS . GT 0/1 0/1',
  'P 63 second A G 50 PASS . GT:AD:GQ 0/1:10,10:50 0/0:30,0:90',
];

let table;

beforeAll(async () => {
  const bundle = await toyBundle({
    ...TOY_GENOME,
    gnomad: {
      text: vcfText(['P 28 . G A . PASS AF=0.08;AC=80;AN=1000', 'P 29 . C T . PASS AF=0.3;AC=300;AN=1000']),
      covers: 'P\t10\t50\n',
    },
    clinvar: vcfText([
      'P 28 11 G A . . CLNSIG=Pathogenic/Likely_pathogenic;CLNREVSTAT=reviewed_by_expert_panel',
      'P 29 12 C T . . CLNSIG=Conflicting_classifications_of_pathogenicity;CLNREVSTAT=criteria_provided,_conflicting_classifications',
    ]),
  });
  table = await makeTable(RECORDS, { samples: ['A', 'B'], bundle });
});

test('a row tells found, absent and not covered apart, and says why it is unannotated', async () => {
  const [rna, dup, stop, , mismatch] = await table.rows();
  expect(stop).toMatchObject({
    gene: 'TOY1',
    consequence: ['stop_gained'],
    hgvsc: 'T1:c.18G>A',
    gnomad: { af: 0.08, ac: 80 },
    clinvar: { significance: 'Pathogenic/Likely_pathogenic', stars: 3, variation_id: 11 },
  });
  expect(dup).toMatchObject({ chrom: 'chrP', pos: 16, gnomad: null, gnomad_status: 'absent' });
  expect(rna).toMatchObject({ gnomad: null, gnomad_status: 'not_covered' });
  expect(mismatch).toMatchObject({
    consequence: null,
    gnomad_status: null,
    not_annotated: { code: 'ref_mismatch' },
  });
});

test.each([
  [{ genes: ['toy2'] }, 'rna dup stop common second'],
  [{ genes: ['TOY'] }, ''],
  [{ genes: ["TOY1'; --"] }, ''],
  [{ genes: ['TOY2'], consequence: ['missense_variant'] }, 'second'],
  [{ genes: ['TOY2'], impact: ['HIGH'] }, ''],
  [{ genes: [...Array(30).keys(), 'toy1'].map(String), impact: ['HIGH', 'MODERATE'] }, 'dup stop common'],
  [{ consequence: ['downstream_gene_variant'] }, 'dup stop common second'],
  [{ consequence: ['downstream_gene_variant'], impact: ['HIGH'] }, ''],
  [{ max_af: 0.01 }, 'rna dup stop mismatch second'],
  [{ max_af: 0.01, keep_clinvar_pathogenic: false }, 'rna dup mismatch second'],
  [{ max_af: 0.3 }, 'rna dup stop common mismatch second'],
  [{ clinvar: ['likely_pathogenic'] }, 'stop'],
  [{ min_clinvar_stars: 1 }, 'stop common'],
  [{ region: [{ chrom: 'chrP', start: 16, end: 28 }] }, 'dup stop'],
  [{ min_qual: 30, pass_only: true }, 'stop common second'],
  [{ annotated: false }, 'mismatch'],
  [{ id: ['dup'] }, 'dup'],
  [{ sample: 'B' }, 'dup stop mismatch'],
  [{ sample: 'B', zygosity: ['no_call'] }, 'common'],
  [{ sample: 'B', min_depth: 20 }, 'dup'],
  [{ min_depth: 30, min_gq: 90 }, 'dup stop common'],
  [{ max_allele_fraction: 0.2 }, 'stop'],
  [{ max_allele_fraction: 0.2, min_depth: 30 }, ''],
])('%j gives "%s"', async (filter, expected) => {
  expect((await table.ids(filter)).join(' ')).toBe(expected);
});

describe('sorting', () => {
  test('puts the unknown last either way, and an absent allele at frequency 0', async () => {
    expect(await table.ids({}, { sort: { field: 'af', descending: false } })).toEqual([
      'dup',
      'stop',
      'common',
      'rna',
      'mismatch',
      'second',
    ]);
    expect(await table.ids({}, { sort: { field: 'qual', descending: true } })).toEqual([
      'second',
      'stop',
      'common',
      'dup',
      'rna',
      'mismatch',
    ]);
  });

  test('by any field keeps every row', async () => {
    for (const field of SORT_FIELDS)
      expect(await table.ids({}, { sort: { field, descending: true } })).toHaveLength(RECORDS.length);
  });

  test.each(['position', 'gene', 'af'])('by %s gives every row once, page by page', async (field) => {
    for (const descending of [false, true]) {
      const sort = { field, descending };
      const paged = [];
      for (let after; after !== null;) {
        const { rows, total, next } = await table.page({}, { sort, limit: 2, after });
        expect(total).toBe(RECORDS.length);
        paged.push(...rows.map(({ id }) => id));
        after = next;
      }
      expect(paged).toEqual(await table.ids({}, { sort }));
    }
  });
});

test("a facet's count is what its filter finds", async () => {
  const { total, facets } = await table.read((statement) => readFacets(statement, {}));
  expect(total).toBe(RECORDS.length);
  for (const [facet, field] of Object.entries({
    gene: 'genes',
    consequence: 'consequence',
    impact: 'impact',
    clinvar: 'clinvar',
    zygosity: 'zygosity',
  })) {
    expect(facets[facet].length).toBeGreaterThan(1);
    for (const { value, count } of facets[facet])
      expect((await table.page({ [field]: [value] })).total).toBe(count);
  }
});

test("the summary describes one sample's carried calls", async () => {
  const summary = await table.read((statement) => readSummary(statement, {}));
  expect(summary).toMatchObject({
    total: 6,
    sample: 'A',
    median_depth: 20,
    transition_transversion_ratio: 4,
  });
  expect(summary.types).toEqual([
    { value: 'snv', count: 5 },
    { value: 'insertion', count: 1 },
  ]);
  expect(summary.allele_fraction.filter(({ count }) => count > 0)).toEqual([
    { from: 0.5, to: 0.55, count: 3 },
    { from: 0.95, to: 1, count: 1 },
  ]);
});

test('no exported cell starts a formula', async () => {
  const ids = ['=1+1', '+A1', '-A1', '@SUM(A1)', 'a;=b', '-5', 'rs1'];
  const risky = await makeTable(
    ids.map((id) => `P 1 ${id} A T . . . GT 0/1`),
    { samples: ['=cmd'] },
  );
  for (const [format, delimiter] of [
    ['csv', ','],
    ['tsv', '\t'],
  ]) {
    const text = await risky.read(async (statement) => {
      let joined = '';
      for await (const chunk of exportContent(statement, { format, filter: {}, sort: BY_POSITION }))
        joined += chunk;
      return joined;
    });
    const lines = parse(text, { delimiter, columns: true });
    expect(lines.map(({ id }) => id)).toEqual(["'=1+1", "'+A1", "'-A1", "'@SUM(A1)", 'a;=b', '-5', 'rs1']);
    expect(lines[0]["'=cmd.gt"]).toBe('0/1');
    expect(text).toContain('"a;=b"');
  }
});

const dropped = (of, filter) =>
  of.read(async (statement) => {
    const warnings = [];
    for (const check of droppedRowChecks(filter, [])) warnings.push(...(await check(statement)));
    return warnings.map(({ code, count }) => [code, count]);
  });

describe('a limit on a value that rows lack', () => {
  test('counts the missense variants without a score, and is silent where all have one', async () => {
    const gnomad = vcfText(['P 29 . C T . PASS AF=0.001;revel_max=0.9']);
    const scored = await makeTable(RECORDS, {
      samples: ['A', 'B'],
      bundle: await toyBundle({ ...TOY_GENOME, gnomad }),
    });
    expect(await scored.ids({ min_revel: 0.5 })).toEqual(['common']);
    expect(await dropped(scored, { min_revel: 0.5 })).toEqual([['filter_without_data', 1]]);
    expect(await dropped(scored, { min_revel: 0.5, id: ['stop', 'common'] })).toEqual([]);
  });

  test.each(['min_spliceai', 'min_revel', 'min_alphamissense', 'max_sift'])(
    'warns where no row has %s',
    async (name) => {
      expect(await dropped(table, { [name]: 0.2 })).toEqual([['filter_without_data', RECORDS.length]]);
    },
  );

  test('warns where the caller wrote no such field', async () => {
    const bare = await makeTable(['P 1 . A T . . . GT:DP 0/1:30'], { samples: ['A'] });
    expect(await dropped(bare, { min_depth: 99 })).toEqual([]);
    for (const name of ['min_gq', 'max_allele_fraction', 'min_qual'])
      expect(await dropped(bare, { [name]: 1 }), name).toHaveLength(1);
  });
});

test('max_af keeps a call with a rare reference allele, and warns of a sample that has only that', async () => {
  const bundle = await toyBundle({ ...TOY_GENOME, gnomad: vcfText(['P 29 . C T . PASS AF=0.995']) });
  const calls = await makeTable(['P 29 . C T . . . GT 0/1 1/1 0/0'], {
    samples: ['one', 'none', 'two'],
    bundle,
  });
  expect(await calls.rows({ max_af: 0.01, sample: 'one' })).toMatchObject([{ reference_is_rare: true }]);
  expect(await calls.rows({ max_af: 0.001, sample: 'one' })).toEqual([]);
  expect(await calls.rows({ max_af: 0.01, sample: 'none' })).toEqual([]);
  expect(await dropped(calls, { max_af: 0.01, sample: 'none' })).toEqual([]);
  expect(await dropped(calls, { max_af: 0.01, sample: 'two' })).toEqual([['rare_reference_allele', 1]]);
  expect(await calls.rows({ max_af: 0.01, sample: 'two', zygosity: ['reference'] })).toHaveLength(1);
});

test('a change that gnomAD lists in parts is not called absent', async () => {
  const gnomad = vcfText(['P 28 . G GTT . PASS AF=0.01;AC=10', 'P 29 . C A . PASS AF=0.01;AC=10']);
  const calls = await makeTable(['P 29 . C TTA . . .', 'P 29 . C TTG . . .'], {
    bundle: await toyBundle({ ...TOY_GENOME, gnomad }),
  });
  expect((await calls.rows()).map(({ gnomad_status }) => gnomad_status)).toEqual(['not_covered', 'absent']);
});
