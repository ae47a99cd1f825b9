import { beforeAll, describe, expect, test } from 'vitest';
import { couldBeInTrans } from '../../genomics/inheritance/compound.js';
import { familyOf } from '../../genomics/inheritance/patterns.js';
import { parsePed } from '../../genomics/inheritance/ped-file.js';
import { buildPedigree, pedigreeOfRelationships } from '../../genomics/inheritance/pedigree.js';
import { phaseOf } from '../../genomics/inheritance/phase.js';
import { zygosityOfLetter } from '../../genomics/rows/zygosity.js';
import { toyBundle } from '../support/bundles.js';
import { makeTable, TOY_GENOME } from './support.js';

const samples = ['child', 'mother', 'father'];
const trio = (sex) =>
  pedigreeOfRelationships(
    samples.map((name) => ({
      name,
      relationship: name === 'child' ? 'proband' : name,
      sex: name === 'child' ? sex : null,
    })),
  );
const by = (mode, sex = 'female', keepMissing = false) => ({
  inheritance: { mode, family: familyOf(trio(sex), 'child', keepMissing) },
});

describe('modes of one allele', () => {
  let table;

  beforeAll(async () => {
    const calls = [
      '1 100 new 0/1:30 0/0:30 0/0:30',
      '1 101 shallow 0/1:30 0/0:2 0/0:30',
      '1 102 uncalled 0/1:30 ./. 0/0:30',
      '1 102 no_reads 0/1:30 0/0:0 0/0:30',
      '1 103 inherited 0/1 0/1 0/0',
      '1 104 recessive 1/1 0/1 0/1',
      '1 105 healthy_parent 1/1 1/1 0/1',
      '1 106 recessive_uncalled 1/1 ./. 0/1',
      'chrX 20000 par 1/1 0/1 0/1',
      'chrX 5000000 x_haploid 1 0/1 0',
      'chrX 5000001 x_diploid 1/1 0/1 0/0',
      'chrX 5000002 x_father 1 0/1 1',
      'chrX 5000003 x_new 1 0/0 .',
      'chrY 5000000 y_new 1 . 0',
      'chrM 100 m_new 1 0 .',
    ];
    table = await makeTable(
      calls.map((call) => call.replace(/^\S+ \S+ \S+/, '$& A T . . . GT:DP')),
      { samples },
    );
  });

  test.each([
    ['de novo in a girl', by('de_novo'), 'new shallow m_new'],
    ["de novo in a boy, whose X is his mother's", by('de_novo', 'male'), 'new shallow x_new y_new m_new'],
    ['de novo with parents deep enough', { ...by('de_novo'), min_depth: 10 }, 'new'],
    [
      'de novo, keeping missing calls',
      by('de_novo', 'female', true),
      'new shallow uncalled no_reads x_new m_new',
    ],
    ['recessive, also in a pseudoautosomal region', by('homozygous_recessive', 'male'), 'recessive par'],
    [
      'recessive, keeping missing calls',
      by('homozygous_recessive', 'male', true),
      'recessive recessive_uncalled par',
    ],
    ['X-linked in a boy', by('x_linked', 'male'), 'x_haploid x_diploid'],
    ['X-linked in a girl of a healthy father', by('x_linked'), ''],
    ['dominant', by('dominant', 'male'), 'new shallow uncalled no_reads x_new'],
  ])('%s', async (_name, filter, expected) => {
    expect((await table.ids(filter)).join(' ')).toBe(expected);
  });

  test('de novo needs both parents', async () => {
    const pedigree = buildPedigree(parsePed('F child 0 mother 2 2', samples).members, samples);
    const filter = { inheritance: { mode: 'de_novo', family: familyOf(pedigree, 'child', false) } };
    await expect(table.ids(filter)).rejects.toThrow(/both parents/);
  });
});

describe('compound heterozygotes', () => {
  let bundle;

  beforeAll(async () => {
    bundle = await toyBundle(TOY_GENOME);
  });

  // Each allele is the mother's letter and then the father's.
  test.each([
    ['er', 're', true],
    ['er', 'er', false],
    ['er', 'rr', true],
    ['ee', 'er', false],
    ['e.', '.e', true],
    ['r.', 'r.', false],
    ['ex', 'xe', true],
  ])('%s with %s: %s', (first, second, expected) => {
    const calls = [first, second].map((letters) => [...letters].map(zygosityOfLetter));
    expect(couldBeInTrans(familyOf(trio('female'), 'child', true), ...calls)).toBe(expected);
  });

  test.each([
    ['0|1:28', '0|1:28', 0],
    ['0|1:28', '.|1:28', 0],
    ['0|1:28', '1|0:28', 2],
    ['0|1:28', '0|1:29', 2],
    ['0|1:.', '0|1:.', 2],
    ['0/1:28', '0/1:28', 2],
  ])('%s with %s, and no parents, leaves %i', async (first, second, expected) => {
    const records = [`P 28 . G A . . . GT:PS ${first}`, `P 29 . C T . . . GT:PS ${second}`];
    const table = await makeTable(records, { samples: ['child'], bundle });
    const family = familyOf(
      buildPedigree(parsePed('F child 0 0 2 2', samples).members, samples),
      'child',
      true,
    );
    const found = await table.rows({ inheritance: { mode: 'compound_heterozygous', family } });
    expect(found).toHaveLength(expected);
  });

  test.each([
    ['0|1', true],
    ['1|0', false],
  ])('a candidate at 0|1 beside one at %s of its phase set is in cis: %s', (second, expected) => {
    const [first, other] = ['0|1', second].map((gt) => ({
      sv: null,
      genotypes: { child: { gt, phase_set: 28, zygosity: 'heterozygous' } },
    }));
    expect(phaseOf('GRCh38', by('dominant').inheritance.family, first, other).phase === 'cis').toBe(expected);
  });

  test('a de novo allele that is phased with the inherited one is no partner for it', async () => {
    const records = [
      'P 28 maternal G A . . . GT:PS 0/1 0/0 1|0:28',
      'P 29 de_novo C T . . . GT:PS 0/0 0/0 1|0:28',
      'P 30 paternal C A 10 . . GT:PS 0/0 0/1 0/1',
    ];
    const table = await makeTable(records, { samples: ['mother', 'father', 'child'], bundle });
    expect(await table.ids(by('compound_heterozygous'))).toEqual(['maternal', 'de_novo', 'paternal']);
    expect(await table.ids({ ...by('compound_heterozygous'), id: ['maternal', 'de_novo'] })).toEqual([]);
  });

  test('both alleles must be in the gene and pass the other filters', async () => {
    const records = [
      'P 28 maternal G A 90 . . GT 0/1 0/1 0/0',
      'P 29 paternal C T 10 . . GT 0/1 0/0 0/1',
      'P 30 also_maternal C A 90 . . GT 0/1 0/1 0/0',
      'P 63 next_gene A G 90 . . GT 0/1 0/0 0/1',
    ];
    const table = await makeTable(records, { samples, bundle });
    expect(await table.ids(by('compound_heterozygous'))).toEqual(['maternal', 'paternal', 'also_maternal']);
    expect(await table.ids({ ...by('compound_heterozygous'), min_qual: 50 })).toEqual([]);
    expect(await table.ids({ ...by('compound_heterozygous'), impact: ['HIGH'] })).toEqual([]);
  });
});

describe('pedigrees', () => {
  const read = (text) => buildPedigree(parsePed(text, samples).members, samples);

  test('PED text gives the same family as relationships do', () => {
    const text =
      '# a comment\r\nF\tchild\tfather\tmother\t1\t2\r\nF mother grandfather 0 2 1\nF father 0 0 0 1\nG other 0 0 1 2\n';
    expect(read(text)).toEqual(trio('male'));
    expect(parsePed(text, samples).unsequenced).toEqual(['grandfather']);
  });

  test.each([
    ['F child father', /line 1 needs six columns/],
    ['F stranger 0 0 1 2', /none of its people/],
    ['F child father mother 1 1', /nobody is affected/],
    ['F child mother father 1 2\nF mother 0 0 2 1', /"mother" is a father but is not male/],
    ['F child father 0 1 2\nF father child 0 1 1', /own ancestor/],
    ['F child 0 0 1 2\nF child 0 0 1 2', /listed twice/],
  ])('%j is refused', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });
});
