import { beforeAll, describe, expect, test } from 'vitest';
import { familyOf } from '../../genomics/inheritance/patterns.js';
import { phaseOf } from '../../genomics/inheritance/phase.js';
import { buildPedigree } from '../../genomics/inheritance/pedigree.js';
import { readPage } from '../../storage/variant-tables/page.js';
import { readInheritance } from '../../storage/variant-tables/row-inheritance.js';
import { BY_POSITION, makeTable, TOY_GENOME } from '../query/support.js';
import { toyBundle } from '../support/bundles.js';

const samples = ['kid', 'mum', 'dad'];
const pedigree = buildPedigree(
  [
    { sample: 'kid', mother: 'mum', father: 'dad', sex: 'male', affected: true },
    ...['mum', 'dad'].map((sample) => ({ sample, mother: null, father: null, sex: null, affected: false })),
  ],
  samples,
);
const family = familyOf(pedigree, 'kid', true);
const by = (mode) => ({ inheritance: { mode, family: familyOf(pedigree, 'kid', mode !== 'de_novo') } });

const described = (table, filter) =>
  table.read(async (statement) => {
    const { rows } = await readPage(statement, { filter, sort: BY_POSITION, limit: 100 });
    const inheritance = await readInheritance(statement, family, rows);
    return rows.map(({ id }, at) => `${id} ${inheritance[at].origin} ${inheritance[at].zygosity}`);
  });

describe("a parent's reads", () => {
  let table;

  beforeAll(async () => {
    const calls = [
      '1 10 clean 0/1:20,20:40:99 0/0:40,0:40:99 0/0:39,1:40:99',
      '1 20 miscalled 0/1:20,20:40:99 0/0:40,0:40:99 0/0:22,18:40:30',
      '1 30 mosaic 0/1:20,20:40:99 0/0:56,4:60:50 0/0:40,0:40:99',
      '1 40 shallow 0/1:20,20:40:99 0/0:4,0:4:12 0/0:40,0:40:99',
      '1 50 uninformed 0/1:20,20:40:99 0/0:0,0:22:0 0/0:40,0:40:99',
      '1 60 recessive_unread 1/1:0,40:40:99 0/1:20,20:40:99 0/0:0,0:0:0',
      '1 70 recessive_miscalled 1/1:0,40:40:99 0/1:20,20:40:99 0/0:22,18:40:30',
      'X 9000000 x_unread 1/1:0,40:40:99 0/0:0,0:0:0 0/0:40,0:40:99',
    ];
    const records = calls.map((call) => call.replace(/^\S+ \S+ \S+/, '$& A T . . . GT:AD:DP:GQ'));
    table = await makeTable(records, { samples });
  });

  test('decide whether an allele is de novo, and mark a possible mosaic', async () => {
    expect(await described(table, by('de_novo'))).toEqual([
      'clean de_novo heterozygous',
      'mosaic possible_parental_mosaic heterozygous',
      'shallow unknown heterozygous',
    ]);
  });

  test('never lose a recessive allele through a call that they do not support', async () => {
    expect(await table.ids(by('homozygous_recessive'))).toEqual(['recessive_unread', 'recessive_miscalled']);
    expect(await described(table, by('x_linked'))).toEqual(['x_unread unknown hemizygous']);
  });
});

describe('a small variant within a deletion', () => {
  let bundle;

  beforeAll(async () => {
    bundle = await toyBundle(TOY_GENOME);
  });

  const tableWith = (deletion) =>
    makeTable([`P 20 deletion C <DEL> . . ${deletion}`, 'P 28 stop G A . . . GT 1/1 0/1 0/0'], {
      samples,
      bundle,
    });

  test('is hemizygous, and pairs with it', async () => {
    const table = await tableWith('END=40 GT 0/1 0/0 0/1');
    expect(await described(table, by('compound_heterozygous'))).toEqual([
      'deletion paternal heterozygous',
      'stop maternal hemizygous',
    ]);
    const [deletion, stop] = await table.rows();
    expect(phaseOf('GRCh38', family, stop, deletion).phase).toBe('trans');
  });

  test.each([
    ['ends before it', 'END=27 GT 0/1 0/0 0/1'],
    ["is only the father's", 'END=40 GT 0/0 0/0 0/1'],
  ])('is no pair where the deletion %s', async (_, deletion) => {
    expect(await (await tableWith(deletion)).ids(by('compound_heterozygous'))).toEqual([]);
  });
});

describe('the phase of two alleles', () => {
  test.each([
    ['one from each parent', '0/1 0/1 0/0', '0/1 0/0 0/1', 'trans'],
    ['one tested parent who has one', '0/1 0/1 ./.', '0/1 0/0 ./.', 'trans'],
    ['both from the mother', '0/1 0/1 0/0', '0/1 0/1 0/0', 'cis'],
    ['both in the mother, with no father', '0/1 0/1 ./.', '0/1 0/1 ./.', 'unknown'],
    ['one de novo', '0/1 0/1 0/0', '0/1 0/0 0/0', 'unknown'],
    ['one haplotype of a phase set', '0|1:5 ./. ./.', '0|1:5 ./. ./.', 'cis'],
    ['both haplotypes of a phase set', '0|1:5 ./. ./.', '1|0:5 ./. ./.', 'trans'],
    ['two phase sets', '0|1:5 ./. ./.', '0|1:9 ./. ./.', 'unknown'],
  ])('%s', async (_, first, second, expected) => {
    const records = [first, second].map((calls, at) => `1 ${10 + at} . A T . . . GT:PS ${calls}`);
    const rows = await (await makeTable(records, { samples })).rows();
    expect(phaseOf('GRCh38', family, rows[0], rows[1]).phase).toBe(expected);
    expect(phaseOf('GRCh38', family, rows[1], rows[0]).phase).toBe(expected);
  });

  test('is not taken from a parent who failed a check', async () => {
    const records = ['1 10 . A T . . . GT 0/1 ./. 0/0', '1 11 . A T . . . GT 0/1 ./. 0/1'];
    const [first, second] = await (await makeTable(records, { samples })).rows();
    expect(phaseOf('GRCh38', { ...family, doubts: { father: 'No.' } }, first, second).phase).toBe('unknown');
  });
});
