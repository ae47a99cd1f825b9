import { beforeAll, describe, expect, it } from 'vitest';
import { toyBundle } from '../support/bundles.js';
import { classify, clinvar, codon, GENOME, rules, table } from './toy.js';

const STOP = codon(28, 'TAG');
const MISSENSE = codon(36, 'CGG');
const toy = (layers) => toyBundle({ ...GENOME, ...layers });

describe('phenotype', () => {
  const term = (id, name, parent, more = '') =>
    `[Term]\nid: HP:${id}\nname: ${name}\n${parent ? `is_a: HP:${parent} ! x\n` : ''}${more}\n`;
  const obo = [
    'format-version: 1.2\ndata-version: hp/releases/2030-01-02\n\n',
    term('0000001', 'All'),
    term('0000005', 'Mode of inheritance', '0000001'),
    term('0000006', 'Autosomal dominant inheritance', '0000005'),
    term('0000007', 'Autosomal recessive inheritance', '0000005'),
    term(
      '9000001',
      'Blue oedema of the ear',
      '0000001',
      'alt_id: HP:9000009\nsynonym: "Azure ear" EXACT []\n',
    ),
    term('9000002', 'Green toe', '0000001'),
    term('9000003', 'Common cough', '0000001'),
    term('9000004', 'Red knee', '0000001'),
  ].join('');
  const row = (gene, id, disease, frequency = '-') => ({
    gene_symbol: gene,
    hpo_id: `HP:${id}`,
    frequency,
    disease_id: `OMIM:${disease}`,
  });
  const annotations = table(
    ...['9000001', '9000003', '0000006'].map((id) => row('TOY', id, 1)),
    ...['9000002', '0000007'].map((id) => row('TOY', id, 2)),
    row('TOY', '9000004', 2, '0/12'),
    ...Array.from({ length: 80 }, (_, at) => row(`G${at}`, at < 40 ? '9000003' : '9000004', 10 + at)),
  );
  let bundle;
  beforeAll(async () => {
    const records = [
      [codon(8, 'TCC'), 'Pathogenic', 2, 'CLNDN=Ear_disease;CLNDISDB=OMIM:1'],
      [codon(9, 'TCC'), 'Pathogenic', 2, 'CLNDN=Toe_disease;CLNDISDB=OMIM:2'],
    ];
    bundle = await toy({ hpo: [annotations, obo], clinvar: clinvar(...records) });
  });

  it.each([
    ['HP:9000009', 'supporting'],
    ['ear, blue edema', 'supporting'],
    ['azure ears; common cough', 'supporting'],
    ['Common cough', 'not_assessed'],
    ['Red knee', 'not_met'],
    ['no azure ear', 'not_assessed'],
    ['no ear trouble (HP:9000001)', 'not_assessed'],
  ])('PP4 for "%s" is %s', (text, expected) => {
    expect(classify(bundle, MISSENSE, { phenotype_terms: [text] }).of('PP4')).toBe(expected);
  });

  it('assumes the disease that fits, with its own inheritance', () => {
    const assumed = (text) => classify(bundle, MISSENSE, { phenotype_terms: [text] }).condition;
    expect(assumed('Green toe')).toMatchObject({ name: 'Toe disease', inheritance: 'autosomal recessive' });
    expect(assumed('ear disease')).toMatchObject({ name: 'Ear disease', inheritance: 'autosomal dominant' });
  });

  it("does not give a gene's rare disease the inheritance of its usual one", async () => {
    const usual = [2, 3, 4, 5, 6, 7].map((at) => [codon(at, 'TCC'), 'Pathogenic', 2, 'CLNDN=Usual_disease']);
    const typed = await toy({
      hpo: [annotations, obo],
      clinvar: clinvar(...usual, [codon(9, 'TCC'), 'Pathogenic', 2, 'CLNDN=Rare_disease']),
      gene_rules: rules({ inheritance: 'AD' }),
    });
    const mode = (text) => classify(typed, MISSENSE, { phenotype_terms: [text] }).condition.inheritance;
    expect(mode('Usual disease')).toBe('autosomal dominant');
    expect(mode('Rare disease')).toBeNull();
  });

  it("reads a disease's general name by its subtypes", async () => {
    const records = [
      [codon(8, 'TCC'), 'Pathogenic', 2, 'CLNDN=Ear_disease_2;CLNDISDB=OMIM:1'],
      [codon(9, 'TCC'), 'Pathogenic', 2, 'CLNDN=Toe_disease_group_D|Toe_disease;CLNDISDB=OMIM:2|MONDO:3'],
    ];
    const typed = await toy({
      hpo: [annotations, obo],
      clinvar: clinvar(...records),
      gene_rules: rules({ inheritance: 'AD' }),
    });
    const assumed = (text) => classify(typed, MISSENSE, { phenotype_terms: [text] }).condition;
    expect(assumed('Ear disease').name).toBe('Ear disease 2');
    expect(assumed('Toe disease')).toMatchObject({ name: 'Toe disease', inheritance: 'autosomal recessive' });
  });
});

it('warns where a null variant is asked about for a disease that ClinGen does not tie to loss', async () => {
  const bundle = await toy({
    dosage: table({
      '#Gene Symbol': 'TOY',
      'Genomic Location': 'P:21-1000',
      'Haploinsufficiency Score': 3,
      'Triplosensitivity Score': 0,
      'Haploinsufficiency Disease ID': 'MONDO:0000001',
    }),
    clinvar: clinvar(
      [codon(8, 'TAG'), 'Pathogenic', 2, 'CLNDN=Loss_disease;CLNDISDB=MONDO:MONDO:0000001'],
      [codon(9, 'TCC'), 'Pathogenic', 2, 'CLNDN=Gain_disease;CLNDISDB=MONDO:MONDO:0000002'],
    ),
  });
  const warnings = (text) =>
    classify(bundle, STOP, { phenotype_terms: [text] }).warnings.map(({ code }) => code);
  expect([warnings('Gain disease'), warnings('Loss disease')]).toEqual([
    ['mechanism_of_other_disease'],
    ['probable_pathogenic_null'],
  ]);
});
