import { beforeAll, describe, expect, it } from 'vitest';
import { originOf } from '../../genomics/inheritance/origin.js';
import { familyOf } from '../../genomics/inheritance/patterns.js';
import { toyBundle } from '../support/bundles.js';
import { classify, clinvar, codon, GENOME, gnomad, HPO, validity } from './toy.js';

const MISSENSE = codon(36, 'CGG');
const COMMON = codon(43, 'TGC');
const EXPERT_VUS = codon(50, 'TGC');
const [DOMINANT, RECESSIVE] = [{ condition: 'OMIM:1' }, { condition: 'OMIM:2' }];

const ZYGOSITIES = { '0/0': ['reference', 0], '0/1': ['heterozygous', 15], '1/1': ['homozygous', 30] };
function call(gt) {
  if (!gt) return null;
  const [zygosity, reads] = ZYGOSITIES[gt];
  return {
    gt,
    dp: 30,
    ad: [30 - reads, reads],
    gq: 99,
    allele_fraction: reads / 30,
    phase_set: null,
    zygosity,
  };
}

/** People are a genotype, with `!` after it for the affected. */
function family({ proband = '0/1!', terms = ['Azure ear'], doubt = null, facts, ...relatives }) {
  const people = Object.entries({ proband, ...relatives }).map(([label, text]) => {
    const isChild = /^(proband|sibling)/.test(label);
    const parents = { mother: isChild ? 'mother' : null, father: isChild ? 'father' : null };
    return { label, sex: null, affected: text.endsWith('!'), ...parents, call: call(text.replace('!', '')) };
  });
  const members = people.map(({ label, ...person }) => ({ sample: label, ...person }));
  const pedigree = { ...familyOf({ members }, 'proband', false), doubts: doubt ? { father: doubt } : {} };
  const genotypes = Object.fromEntries(people.map(({ label, call }) => [label, call]));
  return {
    phenotype_terms: terms,
    excluded_terms: [],
    parentage_confirmed: false,
    people,
    origin: originOf('GRCh38', pedigree, { chrom: '1', pos: 1, genotypes }),
    second_alleles: [],
    other_diagnoses: [],
    checks: [],
    ...facts,
  };
}

const second = (phase, classification, more) => ({
  second_alleles: [
    {
      name: 'TOY c.9del',
      classification,
      signed: true,
      phase,
      phase_basis: null,
      covers_variant: false,
      call: call('0/1'),
      ...more,
    },
  ],
});

let bundle;
beforeAll(async () => {
  bundle = await toyBundle({
    ...GENOME,
    ...HPO,
    gene_validity: validity(['Ear disease', 1, 'AD', 'Definitive'], ['Toe disease', 2, 'AR', 'Definitive']),
    gnomad: gnomad([COMMON, 0.03]),
    clinvar: clinvar([EXPERT_VUS, 'Uncertain_significance', 3, 'CLNDN=Ear_disease']),
  });
});
const judged = (people, request = DOMINANT, variant = MISSENSE) =>
  classify(bundle, variant, request, { caseFacts: family(people) });

describe('de novo', () => {
  const trio = { mother: '0/0', father: '0/0' };
  const confirmed = { parentage_confirmed: true };
  const wrongFather = {
    checks: [{ check: 'parent_child', people: ['father', 'proband'], verdict: 'inconsistent' }],
  };

  it.each([
    ['assumed parents and a specific phenotype', trio, 'not_assessed', 'moderate'],
    ['confirmed parents and a specific phenotype', { ...trio, facts: confirmed }, 'strong', 'not_met'],
    ['a phenotype that many genes share', { ...trio, terms: ['Common cough'] }, 'not_assessed', 'supporting'],
    [
      'the same with confirmed parents',
      { ...trio, terms: ['Common cough'], facts: confirmed },
      'moderate',
      'not_met',
    ],
    [
      'a feature that the disease always has, excluded',
      { ...trio, facts: { excluded_terms: ['Common cough'] } },
      'not_assessed',
      'supporting',
    ],
    ['an unrelated phenotype', { ...trio, terms: ['Red knee'] }, 'not_assessed', 'not_met'],
    ['no phenotype', { ...trio, terms: [] }, 'not_assessed', 'not_assessed'],
    ['a healthy proband', { ...trio, proband: '0/1', facts: confirmed }, 'not_met', 'not_met'],
    ['a carrier father', { ...trio, father: '0/1', facts: confirmed }, 'not_met', 'not_met'],
    ['a father without reads', { ...trio, father: '', facts: confirmed }, 'not_assessed', 'not_assessed'],
    [
      'a failed parentage check',
      { ...trio, doubt: 'He is not the father.', facts: wrongFather },
      'not_met',
      'not_met',
    ],
    ['a proband who lacks it', { ...trio, proband: '0/0!' }, 'not_assessed', 'not_assessed'],
  ])('with %s', (_, people, ps2, pm6) => {
    const result = judged(people);
    expect([result.of('PS2'), result.of('PM6')]).toEqual([ps2, pm6]);
  });

  it("cites the calls, and takes the case's terms", () => {
    const result = judged(trio, {});
    expect(result.criterion('PM6')).toMatchObject({ source: 'rule', evidence_ids: ['case:calls', 'hpo'] });
    expect(result.evidence.find(({ id }) => id === 'case:calls').summary).toContain(
      'mother (unaffected): 0/0, 0 of 30 reads',
    );
    expect([result.of('PP4'), result.condition.name]).toEqual(['supporting', 'Ear disease']);
  });

  it('counts a step less alone in a recessive disease, and not at all for a common allele', () => {
    expect(judged({ ...trio, terms: ['Green toe'] }, RECESSIVE).of('PM6')).toBe('supporting');
    expect(judged(trio, DOMINANT, COMMON).of('PM6')).toBe('not_met');
  });

  it("moves a variant out of an expert panel's VUS, as a reviewer's evidence would", () => {
    expect(judged({ ...trio, facts: confirmed }, DOMINANT, EXPERT_VUS).classification).toBe(
      'Likely Pathogenic',
    );
  });
});

describe('phase', () => {
  it.each([
    ['in trans with a pathogenic allele', '0/1!', second('trans', 'Pathogenic'), 'moderate', 'not_met'],
    ['in unknown phase with one', '0/1!', second('unknown', 'Pathogenic'), 'supporting', 'not_assessed'],
    [
      'in unknown phase with a likely pathogenic one',
      '0/1!',
      second('unknown', 'Likely Pathogenic'),
      'not_met',
      'not_assessed',
    ],
    [
      'in trans with a VUS',
      '0/1!',
      second('trans', 'Uncertain Significance (VUS)'),
      'not_met',
      'not_assessed',
    ],
    ['in cis with a pathogenic allele', '0/1!', second('cis', 'Pathogenic'), 'not_met', 'supporting'],
    ['homozygous', '1/1!', {}, 'supporting', 'not_assessed'],
    [
      'opposite a deletion',
      '1/1!',
      second('trans', 'Pathogenic', { covers_variant: true }),
      'moderate',
      'not_met',
    ],
    ['homozygous in a healthy person', '1/1', {}, 'not_assessed', 'not_assessed'],
    ['alone', '0/1!', {}, 'not_assessed', 'not_assessed'],
  ])('of a recessive allele %s', (_, proband, facts, pm3, bp2) => {
    const result = judged({ proband, terms: ['Green toe'], facts }, RECESSIVE);
    expect([result.of('PM3'), result.of('BP2')]).toEqual([pm3, bp2]);
  });

  it('gives BP2 in trans only where no disease of the gene is recessive', async () => {
    const caseFacts = family({ facts: second('trans', 'Pathogenic') });
    const dominantOnly = await toyBundle({
      ...GENOME,
      gene_validity: validity(['Ear disease', 1, 'AD', 'Strong']),
    });
    const results = [bundle, dominantOnly].map((each) =>
      classify(each, MISSENSE, { condition: 'MONDO:1' }, { caseFacts }),
    );
    expect(results.map((result) => [result.of('PM3'), result.of('BP2')])).toEqual([
      ['not_met', 'not_met'],
      ['not_met', 'supporting'],
    ]);
  });

  it('assumes the recessive disease for two alleles, and the dominant one for one', () => {
    const assumed = (proband) => judged({ proband, terms: [] }, {}).condition.name;
    expect([assumed('1/1!'), assumed('0/1!')]).toEqual(['Toe disease', 'Ear disease']);
  });
});

describe('segregation', () => {
  const toe = { proband: '1/1!', terms: ['Green toe'], mother: '0/1', father: '0/1' };
  const swapped = { checks: [{ check: 'sex', people: ['sibling 1'], verdict: 'inconsistent' }] };

  it.each([
    ['an affected mother', DOMINANT, { mother: '0/1!' }, 'supporting', 'not_met'],
    ['and an affected sibling', DOMINANT, { mother: '0/1!', 'sibling 1': '0/1!' }, 'moderate', 'not_met'],
    ['a healthy carrier', DOMINANT, { mother: '0/1' }, 'not_assessed', 'not_assessed'],
    [
      'an affected sibling without it',
      DOMINANT,
      { mother: '0/1!', 'sibling 1': '0/0!' },
      'not_met',
      'strong',
    ],
    ['an affected sibling without a call', DOMINANT, { 'sibling 1': '!' }, 'not_assessed', 'not_assessed'],
    [
      'a sibling whose sample is in doubt',
      DOMINANT,
      { 'sibling 1': '0/0!', facts: swapped },
      'not_assessed',
      'not_assessed',
    ],
    [
      'an affected father on the other side',
      DOMINANT,
      { mother: '0/1!', father: '0/0!' },
      'supporting',
      'not_met',
    ],
    [
      'an affected person who is no blood relative',
      DOMINANT,
      { 'relative 1': '0/0!' },
      'not_assessed',
      'not_assessed',
    ],
    ['a homozygous affected sibling', RECESSIVE, { ...toe, 'sibling 1': '1/1!' }, 'moderate', 'not_met'],
    ['an affected sibling with one copy', RECESSIVE, { ...toe, 'sibling 1': '0/1!' }, 'not_met', 'strong'],
    ['one healthy sibling', RECESSIVE, { ...toe, 'sibling 1': '0/1' }, 'not_assessed', 'not_assessed'],
  ])('with %s', (_, request, people, pp1, bs4) => {
    const result = judged(people, request);
    expect([result.of('PP1'), result.of('BS4')]).toEqual([pp1, bs4]);
  });
});

it("gives BP5 only where another diagnosis explains this gene's disease", () => {
  const facts = { other_diagnoses: [{ name: 'G1 c.5del', gene: 'G1', classification: 'Pathogenic' }] };
  const bp5 = (term, request) => judged({ terms: [term], facts }, request).of('BP5');
  expect([bp5('Common cough'), bp5('Red knee'), bp5('Green toe', RECESSIVE)]).toEqual([
    'supporting',
    'not_met',
    'not_met',
  ]);
});
