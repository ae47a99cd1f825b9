import { beforeAll, describe, expect, it } from 'vitest';
import { reclassify } from '../../genomics/classification/classify.js';
import { combine } from '../../genomics/classification/combine.js';
import { classificationRequestSchema } from '../../genomics/classification/request.js';
import { toyBundle } from '../support/bundles.js';
import { classify, clinvar, codon, GENOME, gnomad, HPO, rules, table, validity } from './toy.js';

const STOP = codon(28, 'TAG');
const MISSENSE = codon(36, 'CGG');
const toy = (layers) => toyBundle({ ...GENOME, ...layers });

describe('phenotype', () => {
  let bundle;
  beforeAll(async () => {
    const records = [
      [codon(8, 'TCC'), 'Pathogenic', 2, 'CLNDN=Ear_disease;CLNDISDB=OMIM:1'],
      [codon(9, 'TCC'), 'Pathogenic', 2, 'CLNDN=Toe_disease;CLNDISDB=OMIM:2'],
    ];
    bundle = await toy({ hpo: HPO.hpo, clinvar: clinvar(...records) });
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
      hpo: HPO.hpo,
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
      hpo: HPO.hpo,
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

describe('one disease and one inheritance', () => {
  const BORDERLINE = codon(43, 'TGC');
  const RECORDED = codon(50, 'TGC');
  const panel = rules({ inheritance: 'AD', ba1_threshold: 0.0002, bs1_threshold: 0.00002 });
  const curations = [
    ['ear disease', 1, 'AD', 'Definitive'],
    ['knee disease', 3, 'AD', 'Disputed'],
  ];
  const codes = ({ warnings }) => warnings.map(({ code }) => code);
  let bundle;
  beforeAll(async () => {
    bundle = await toy({
      ...HPO,
      gene_rules: panel,
      gene_validity: validity(...curations),
      gnomad: gnomad([BORDERLINE, 0.0006], [MISSENSE, 0.004]),
      clinvar: clinvar([RECORDED, 'Benign', 3, 'CLNDN=Ear_disease']),
    });
  });

  it("assumes ClinGen's disease, and lists the others", () => {
    const result = classify(bundle, MISSENSE);
    expect(result.condition).toMatchObject({
      id: 'MONDO:1',
      name: 'Ear disease',
      inheritance: 'autosomal dominant',
      validity: 'definitive',
    });
    expect(
      result.conditions.map(({ id, inheritance, validity }) => `${id} ${inheritance} ${validity}`),
    ).toEqual([
      'MONDO:1 autosomal dominant definitive',
      'MONDO:3 autosomal dominant disputed',
      'OMIM:2 autosomal recessive null',
    ]);
  });

  it("holds a panel's limits and verdict only for its own disease", () => {
    const of = (variant, request) => classify(bundle, variant, request);
    expect(of(BORDERLINE, { condition: 'omim:1' }).classification).toBe('Benign');
    for (const request of [
      { condition: 'OMIM:2' },
      { phenotype_terms: ['toe syndrome'] },
      { inheritance: 'autosomal recessive' },
    ]) {
      const result = of(BORDERLINE, request);
      expect([result.of('BA1'), result.of('PM2'), result.condition.inheritance]).toEqual([
        'not_met',
        'supporting',
        'autosomal recessive',
      ]);
      expect(codes(result)).toContain('panel_of_other_disease');
    }
    expect(of(RECORDED, {}).classification).toBe('Benign');
    expect(of(RECORDED, { condition: 'OMIM:2' })).toMatchObject({
      class_basis: 'criteria',
      vus_level: 'low',
      clinvar_conflict: true,
    });
  });

  it("does not call a possible allele of the gene's recessive disease benign unasked", () => {
    expect(classify(bundle, BORDERLINE).criterion('BA1')).toMatchObject({
      state: 'not_assessed',
      reason: expect.stringContaining('Toe disease'),
    });
    expect(classify(bundle, MISSENSE).classification).toBe('Benign');
  });

  it('warns of a doubted link, also where it is the only one curated', async () => {
    expect(codes(classify(bundle, MISSENSE))).toEqual([]);
    expect(codes(classify(bundle, MISSENSE, { condition: 'MONDO:3' }))).toContain('gene_disease_validity');
    const doubted = await toy({ ...HPO, gene_validity: validity(['knee disease', 3, 'AD', 'Limited']) });
    expect(classify(doubted, MISSENSE).warnings[0].message).toContain('knee disease as limited');
  });

  it("refuses a disease that is not the gene's, and names those that are", () => {
    expect(() => classify(bundle, MISSENSE, { condition: 'OMIM:10' })).toThrow(
      /do not link TOY to OMIM:10.*MONDO:1 ear disease/,
    );
  });

  it("judges a reviewed result again for another disease, and keeps the reviewer's changes", () => {
    const change = { code: 'PS4', state: 'met', reason: 'A study.', evidence_ids: ['gene_rules', 'gnomad'] };
    const { criterion, of, ...first } = classify(bundle, BORDERLINE, { condition: 'OMIM:1' });
    const request = classificationRequestSchema.parse({
      variant_data: BORDERLINE,
      classification_type: 'acmg',
      condition: 'OMIM:2',
    });
    expect(reclassify(bundle, request, combine(first, { changes: [change] }))).toMatchObject({
      condition: { name: 'Toe disease' },
      criteria_applied: ['PS4', 'PM2'],
      vus_level: 'high',
    });
  });
});
