import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { COLUMNS } from '../../genomics/rows/row.js';
import { joinTableParts } from '../../storage/variant-tables/write.js';
import { sitesVcf, table as tsv } from '../structural/toy.js';
import { toyBundle } from '../support/bundles.js';
import { temporaryDirectory } from '../support/temporary.js';
import { makeTable, openTable, TOY_GENOME } from './support.js';

const RECORDS = [
  'P 1 common G <DEL> . . END=9 GT 0/1 0/0',
  'P 20 join C C[chrQ:50[ . . SVTYPE=BND GT 0/1 0/1',
  'P 28 stop G A . . . GT 0/1 1/1',
  'P 30 mismatch G T . . . GT 0/1 0/1',
  'P 63 missense A G . . . GT 0/0 0/1',
];
const FIRST_FORMAT_LACKS = COLUMNS.filter(({ formerly }) => formerly).map(({ column }) => column);

let current;
let earlier;

beforeAll(async () => {
  const bundle = await toyBundle({
    ...TOY_GENOME,
    fasta: `${TOY_GENOME.fasta}>Q\n${'ACGT'.repeat(20)}\n`,
    gnomad_sv: sitesVcf('P 44 <DEL> END=58;SVTYPE=DEL;AF=0.2;AN=10000'),
    dgv: tsv(
      ['variantaccession', 'chr', 'start', 'end', 'variantsubtype', 'samplesize', 'observedlosses'],
      ['large', 'P', 2, 9, 'loss', 1000, 100],
    ),
  });
  current = await makeTable(RECORDS, { samples: ['A', 'B'], bundle });
  const path = join(temporaryDirectory(), 'first-format.parquet');
  await current.read((statement) =>
    statement.all(`COPY (SELECT * EXCLUDE (row_id, phase_set, revel, ${FIRST_FORMAT_LACKS}) FROM ${statement.source})
      TO '${path}' (KV_METADATA {varloom: '${JSON.stringify({ ...statement.table, format: 1 })}'})`),
  );
  earlier = openTable(path);
});

const cells = (table) =>
  table.read((statement) =>
    statement.all(
      `SELECT ${COLUMNS.map(({ column }) => column).filter((column) => column !== 'effect_genes')}, [gene FOR gene IN coalesce(effect_genes, []) IF gene <> ''] FROM ${statement.source}`,
    ),
  );

test('a table without the later columns gets the cells that a new one stores', async () => {
  expect(await cells(earlier)).toEqual(await cells(current));
  expect(await earlier.ids({ genes: ['toy2'], impact: ['MODERATE'] })).toEqual(['missense']);
  expect(await earlier.ids({ region: [{ chrom: 'Q', start: 50, end: 50 }] })).toEqual(['join']);
  expect(await earlier.ids({ max_af: 0.01 })).not.toContain('common');
});

test('parts from before and after an upgrade join into one table', async () => {
  const directory = temporaryDirectory();
  const [first, joined] = ['0.parquet', 'joined.parquet'].map((name) => join(directory, name));
  copyFileSync(earlier.path, first);
  await joinTableParts([first, current.path], joined);
  expect(await cells(openTable(joined))).toEqual([...(await cells(current)), ...(await cells(current))]);
});
