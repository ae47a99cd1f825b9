import { beforeAll, expect, test } from 'vitest';
import { CHANGE_KINDS, readChanges } from '../../storage/variant-tables/changes.js';
import { readFacets } from '../../storage/variant-tables/facets.js';
import { curationList, sitesVcf, table as tsv } from '../structural/toy.js';
import { toyBundle } from '../support/bundles.js';
import { makeTable, TOY_GENOME } from './support.js';

const RECORDS = [
  'P 20 . C <INS> . . SVLEN=300',
  'P 20 . C <INS> . . SVLEN=301',
  'P 44 common G <DEL> . . END=58',
  'P 44 longer G <DEL> . . END=70',
];

let table;

beforeAll(async () => {
  const bundle = await toyBundle({
    ...TOY_GENOME,
    dosage: curationList('gene', ['TOY2', 'P:60-68', 3, 0]),
    gnomad_sv: sitesVcf(
      'P 44 <DEL> END=58;SVTYPE=DEL;AF=0.2;AN=10000',
      'P 20 <INS> SVTYPE=INS;SVLEN=150;AF=0.2;AN=10000',
    ),
  });
  table = await makeTable(RECORDS, { bundle });
});

test('a pathogenic deletion is not hidden by the frequency of a common one that spares its gene', async () => {
  const deletions = { sv_type: ['DEL'], max_af: 0.01 };
  expect(await table.rows(deletions)).toMatchObject([{ id: 'longer', sv: { rank: 5, gnomad_af: 0.2 } }]);
  expect(await table.ids({ ...deletions, keep_clinvar_pathogenic: false })).toEqual([]);
});

test("max_af goes by half of DGV's share of carriers, unless the study was small", async () => {
  const dgv = tsv(
    ['variantaccession', 'chr', 'start', 'end', 'variantsubtype', 'samplesize', 'observedlosses'],
    ['large', 'P', 2, 9, 'loss', 1000, 100],
    ['small', 'P', 45, 58, 'loss', 10, 5],
  );
  const calls = await makeTable(['P 1 large G <DEL> . . END=9', 'P 44 small G <DEL> . . END=58'], {
    bundle: await toyBundle({ ...TOY_GENOME, dgv }),
  });
  expect(await calls.ids({ max_af: 0.04 })).toEqual(['small']);
  expect(await calls.ids({ max_af: 0.05 })).toEqual(['large', 'small']);
});

test('a structural variant that gnomAD lacks sorts as the rarest, not as unknown', async () => {
  const rows = await table.rows({}, { sort: { field: 'af', descending: false } });
  expect(rows.map(({ sv }) => sv.gnomad_status)).toEqual(['absent', 'found', 'found', 'found']);
});

test('two insertions at one place are each compared with themselves', async () => {
  const [shorter, longer] = await table.rows();
  expect([shorter.sv.gnomad_af, longer.sv.gnomad_af]).toEqual([0.2, null]);
  const request = { earlierPath: table.path, kinds: CHANGE_KINDS, leadingRowIds: [], limit: 10, offset: 0 };
  expect(await table.read((statement) => readChanges(statement, request))).toEqual({ total: 0, changes: [] });
});

test('the ClinVar facet counts the structural variants that its filter finds', async () => {
  const clinvar_sv = tsv(
    ['#Chromosome', 'Start', 'Stop', 'RCVaccession', 'Type', 'ClinicalSignificance', 'ReviewStatus'],
    ['P', 45, 70, 'RCV1', 'copy number loss', 'Pathogenic', 'criteria provided, single submitter'],
  );
  const calls = await makeTable([RECORDS[0], RECORDS[3]], {
    bundle: await toyBundle({ ...TOY_GENOME, clinvar_sv }),
  });
  const { facets } = await calls.read((statement) => readFacets(statement, {}));
  expect(facets.clinvar).toEqual([{ value: 'pathogenic_or_likely', count: 1 }]);
  expect(await calls.ids({ clinvar: ['pathogenic_or_likely'] })).toEqual(['longer']);
});
