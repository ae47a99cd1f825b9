import { beforeAll, describe, expect, it } from 'vitest';
import { impliedWords, isKindOf, tumourWords } from '../../genomics/classification/amp/tumour-names.js';
import { combine } from '../../genomics/classification/combine.js';
import { toyBundle } from '../support/bundles.js';
import { classify, clinvar, codon, edit, GENOME, gnomad, table } from './toy.js';

const DOIDS = { 'Lung Non-small Cell Carcinoma': 2, Melanoma: 5 };
const NSCLC = 'Lung Non-small Cell Carcinoma';

/** From `[variant name, disease, level, more cells]`. */
function civic(...items) {
  const names = [...new Set(items.map(([name]) => name))];
  const dated = (rows) => table(...rows.map((row) => ({ ...row, last_review_date: '2030' })));
  const evidence = items.map(([name, disease, level, more], at) => ({
    molecular_profile_id: names.indexOf(name),
    evidence_id: at + 1,
    disease,
    doid: DOIDS[disease],
    therapies: 'Toyinib',
    evidence_type: 'Predictive',
    evidence_direction: 'Supports',
    evidence_level: level,
    significance: 'Sensitivity/Response',
    citation: `Study ${at}`,
    citation_id: 100 + at,
    source_type: 'PubMed',
    rating: 4,
    ...more,
  }));
  return [
    dated(evidence),
    dated(names.map((name, id) => ({ name: `TOY ${name}`, molecular_profile_id: id, variant_ids: id }))),
    dated(
      names.map((variant, id) => ({
        variant_id: id,
        gene: 'TOY',
        variant,
        variant_types: 'inframe_deletion',
      })),
    ),
  ];
}

const W36R = codon(36, 'CGG');
const W43R = codon(43, 'CGG');
const LAYERS = {
  ...GENOME,
  civic: civic(
    ['W36R', NSCLC, 'A'],
    ['W36R', 'Melanoma', 'B', { evidence_type: 'Prognostic', significance: 'Poor Outcome', therapies: '' }],
    ['W36', 'Melanoma', 'C'],
    ['Exon 4 Deletion', NSCLC, 'A'],
    ['Q70_W71del', 'Melanoma', 'A'],
    ['W43R', 'Melanoma', 'B', { significance: 'Resistance' }],
    ['W43R', 'Melanoma', 'B', { significance: 'Resistance' }],
    ['Mutation', 'Breast Cancer', 'A'],
    ['W50R', 'Melanoma', 'A', { evidence_direction: 'Does Not Support' }],
    ['W57R', 'Melanoma', 'B'],
    ['Amplification', 'Melanoma', 'A'],
    ['W78R', 'Solid Tumor', 'A'],
  ),
  hotspots: table(
    ...[43, 85].map((position) => ({
      Hugo_Symbol: 'TOY',
      Amino_Acid_Position: position,
      Reference_Amino_Acid: 'W:20',
      Variant_Amino_Acid: 'R:12',
    })),
  ),
  gnomad: gnomad([codon(57, 'CGG'), 0.2]),
  clinvar: clinvar([
    codon(92, 'CGG'),
    'Uncertain_significance',
    1,
    'SCI=Tier_I_-_Strong;SCIREVSTAT=criteria_provided,_single_submitter;SCIDN=Melanoma',
  ]),
};

let bundle;
beforeAll(async () => (bundle = await toyBundle(LAYERS)));
const amp = (variant, tumour?, on = bundle) =>
  classify(on, variant, { classification_type: 'amp', phenotype_terms: tumour ? [tumour] : [] });

describe('tiers', () => {
  it.each([
    ['an approval in the tumour type', W36R, 'lung adenocarcinoma', 'Tier I', 'A'],
    ['an approval elsewhere', W36R, 'glioma', 'Tier II', 'C'],
    ['no tumour type', W36R, null, 'Tier II', 'C'],
    ['another change of the codon', codon(36, 'TGC'), 'melanoma', 'Tier II', 'D'],
    ['a deletion in the named exon', edit(250, 6, ''), 'NSCLC', 'Tier I', 'A'],
    ['a deletion in another exon', edit(82, 6, ''), 'NSCLC', 'Tier III', null],
    ['a named deletion', edit(208, 6, ''), 'melanoma', 'Tier I', 'A'],
    ['two well-powered studies', W43R, 'melanoma', 'Tier I', 'B'],
    ['a hotspot, where "mutations" have a therapy', codon(85, 'CGG'), 'breast carcinoma', 'Tier I', 'A'],
    ['a change of unknown effect there', codon(120, 'CGG'), 'breast carcinoma', 'Tier III', null],
    ['a null variant of an oncogene there', codon(28, 'TAG'), 'breast carcinoma', 'Tier III', null],
    ['a study that found against it', codon(50, 'CGG'), 'melanoma', 'Tier III', null],
    ['a polymorphism with an association study', codon(57, 'CGG'), 'melanoma', 'Tier IV', 'C'],
    ['a tumour-agnostic approval', codon(78, 'CGG'), 'melanoma', 'Tier I', 'A'],
    ['the same in a leukaemia', codon(78, 'CGG'), 'AML', 'Tier II', 'C'],
    ["ClinVar's Tier I", codon(92, 'CGG'), 'melanoma', 'Tier I', 'B'],
  ])('%s', (_, variant, tumour, classification, level) => {
    expect(amp(variant, tumour)).toMatchObject({ classification, level });
  });

  it('lists findings with their levels and citations, and says that only names were compared', () => {
    const result = amp(W36R, 'NSCLC');
    expect(result.findings[0]).toMatchObject({
      kind: 'therapy',
      therapies: ['Toyinib'],
      level: 'A',
      variant_match: 'exact',
      citation: 'Study 0 (PMID 100)',
    });
    expect(result.findings.find(({ kind }) => kind === 'prognosis')).toMatchObject({
      in_tumour_type: false,
      level: null,
    });
    expect(result.condition.name).toBe(NSCLC);
    expect(result.warnings.map(({ code }) => code)).toEqual(['tumour_names_only']);
  });

  it('does not offer a drug by the gene to a variant that resists it', () => {
    expect(amp(W43R, 'breast cancer').findings.map(({ kind }) => kind)).toEqual(['resistance', 'resistance']);
  });

  it("offers none of the gene's drugs to a category that resists one of them", async () => {
    const bundle = await toyBundle({
      ...GENOME,
      civic: civic(
        ['Mutation', NSCLC, 'A'],
        ['Mutation', NSCLC, 'A', { therapies: 'Sisterinib' }],
        ['Exon 4 Deletion', NSCLC, 'A', { therapies: 'Toymab' }],
        ['Exon 4 Deletion', NSCLC, 'B', { significance: 'Resistance' }],
        ['W36R', NSCLC, 'A', { therapies: 'Toymab' }],
      ),
    });
    const claims = (variant) =>
      amp(variant, 'NSCLC', bundle).findings.map(({ kind, therapies }) => `${kind} ${therapies}`);
    expect(claims(edit(208, 6, ''))).toEqual(['therapy Toymab', 'resistance Toyinib']);
    expect(claims(W36R)).toEqual(['therapy Toymab', 'therapy Toyinib', 'therapy Sisterinib']);
  });

  it.each([
    ['NSCLC, no history of melanoma', 'Tier I'],
    ['lung adenocarcinoma, not otherwise specified (mother had breast cancer)', 'Tier I'],
    ['NSCLC; brain metastases', 'Tier I'],
    ['prostate cancer, no evidence of NSCLC', 'Tier II'],
    ['family history of breast cancer, NSCLC', 'Tier II'],
    ['prostate cancer; NSCLC in his father', 'Tier II'],
    ['NSCLC ruled out', 'Tier II'],
    ['colon adenocarcinoma, lung metastases', 'Tier II'],
  ])('reads only the present tumour in "%s": %s', (description, tier) => {
    expect(amp(W36R, description).classification).toBe(tier);
  });

  it('warns where a narrower tumour type would give Tier I', () => {
    const { classification, warnings } = amp(W36R, 'lung cancer');
    expect([classification, warnings.at(-1).code]).toEqual(['Tier II', 'tumour_type_too_broad']);
  });

  it('assesses no level without CIViC', async () => {
    const result = amp(W36R, 'melanoma', await toyBundle(GENOME));
    expect(new Set(result.criteria.map(({ state }) => state))).toEqual(new Set(['not_assessed']));
  });

  it('follows a tumour type from a model, and a reviewer over both, from the stored JSON', () => {
    const stored = JSON.parse(JSON.stringify(amp(W36R, 'a shadow on the chest film')));
    const proposals = [{ code: 'TUMOUR_TYPE', reason: 'The biopsy says so.', evidence_ids: ['civic:EID1'] }];
    const proposed = combine(stored, { proposals });
    expect([stored.classification, proposed.classification]).toEqual(['Tier II', 'Tier I']);
    expect(proposed.condition.name).toBe(NSCLC);
    expect(
      combine(proposed, { changes: [{ code: 'LEVEL_A', state: 'not_met', reason: 'Withdrawn.' }] })
        .classification,
    ).toBe('Tier II');
    expect(combine(proposed, { proposals: [] })).toEqual(stored);
    expect(combine(amp(W36R, 'melanoma'), { proposals }).classification).toBe('Tier II');
  });
});

describe('tumour types', () => {
  it('follows the Disease Ontology where it is installed', async () => {
    const term = (id, name, more = '') => `[Term]\nid: DOID:${id}\nname: ${name}\n${more}\n`;
    const obo = [
      'format-version: 1.2\n\n',
      term(1, 'lung cancer'),
      term(2, 'lung non-small cell carcinoma', 'is_a: DOID:1 ! lung cancer\n'),
      term(3, 'bronchiolo-alveolar adenocarcinoma', 'is_a: DOID:2\nsynonym: "BAC" EXACT OMO:0003012 []\n'),
      term(4, 'fetal lung adenocarcinoma', 'is_a: DOID:1\n'),
      term(5, 'melanoma'),
      '[Typedef]\nid: part_of\nname: part of\n',
    ].join('');
    const withOntology = await toyBundle({ ...LAYERS, disease_ontology: obo });
    for (const name of ['BAC', 'DOID:3'])
      expect(amp(W36R, name, withOntology)).toMatchObject({ classification: 'Tier I', warnings: [] });
    expect(amp(W36R, 'BAC').classification).toBe('Tier II');
    expect(amp(W36R, 'fetal lung adenocarcinoma', withOntology).classification).toBe('Tier II');
    expect(amp(W36R, 'NSCLC', withOntology)).toMatchObject({
      classification: 'Tier I',
      warnings: [{ code: 'tumour_names_only' }],
    });
  });

  it.each([
    ['Non-small-cell lung cancer', NSCLC, true],
    ['adenocarcinoma of the lung', NSCLC, true],
    ['small cell lung cancer', NSCLC, false],
    ['NSCLC', 'Lung Small Cell Carcinoma', false],
    ['metastatic colon adenocarcinoma', 'Colorectal Cancer', true],
    ['gastric carcinoma', 'Stomach Cancer', true],
    ['chronic myelogenous leukaemia', 'Chronic Myeloid Leukemia', true],
    ['AML', 'Chronic Myeloid Leukemia', false],
    ['gastrointestinal stromal tumours', 'Gastrointestinal Stromal Tumor', true],
    ['cutaneous melanoma', 'Melanoma', true],
    ['uveal melanoma', 'Skin Melanoma', false],
    ['non-melanoma skin cancer', 'Melanoma', false],
    ['melanoma metastatic to the lung', 'Lung Cancer', false],
    ['ER positive HER2 negative breast cancer', 'Her2-receptor Positive Breast Cancer', false],
    ['TNBC', 'Her2-receptor Negative Breast Cancer', true],
    ['rectal neuroendocrine tumour', 'Colorectal Cancer', false],
    ['melanoma', 'Cancer', false],
  ])('by name, "%s" is a kind of %s: %s', (tumour, disease, expected) => {
    expect(isKindOf(impliedWords(tumour), tumourWords(disease))).toBe(expected);
  });
});
