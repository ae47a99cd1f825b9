import { beforeAll, expect, it } from 'vitest';
import { VUS } from '../../genomics/classification/codes.js';
import { combine } from '../../genomics/classification/combine.js';
import { toyBundle } from '../support/bundles.js';
import { classify, clinvar, codon, edit, GENOME, gnomad, rules, table } from './toy.js';

const [AGREED, CONTESTED, EXPERT, RISK, LOW, OLD_CLAIM, HIGH_VUS] = [22, 36, 43, 50, 57, 71, 78].map(
  (number) => codon(number, 'TGC'),
);
const warningsOf = ({ warnings }) => warnings.map(({ code }) => code);
const toy = (layers) => toyBundle({ ...GENOME, ...layers });

let bundle;
beforeAll(async () => {
  bundle = await toy({
    gnomad: gnomad([CONTESTED, 0.03], [RISK, 0.06], [OLD_CLAIM, 0.06]),
    clinvar: clinvar(
      [AGREED, 'Pathogenic'],
      [CONTESTED, 'Pathogenic'],
      [EXPERT, 'Pathogenic', 3],
      [RISK, 'Established_risk_allele'],
      [LOW, 'Pathogenic/Pathogenic,_low_penetrance'],
      [OLD_CLAIM, 'Benign|risk_factor'],
      [HIGH_VUS, 'VUS-high', 3],
    ),
  });
});

it('adopts a two-star pathogenic record that nothing speaks against, and says so', () => {
  const result = classify(bundle, AGREED);
  expect(result).toMatchObject({
    classification: 'Likely Pathogenic',
    class_basis: 'clinvar',
    points: 5,
    classification_without_clinvar: VUS,
  });
  expect(result.evidence_summary).toContain("rests on ClinVar's record");
  expect(warningsOf(result)).toEqual(['class_rests_on_clinvar']);
});

it('flags the record instead where evidence or a reviewer speaks against it', () => {
  expect(classify(bundle, CONTESTED)).toMatchObject({ classification: VUS, clinvar_conflict: true });
  const struck = combine(classify(bundle, AGREED), {
    changes: [{ code: 'PP5', state: 'not_met', reason: 'Old.' }],
  });
  expect(struck).toMatchObject({
    classification: VUS,
    vus_level: 'low',
    clinvar_conflict: true,
    warnings: [],
  });
});

it('lets a laboratory turn PP5 and BP6 off, and still flags the record', () => {
  for (const variant of [AGREED, EXPERT]) {
    const result = classify(bundle, variant, {}, { useClinvarCriteria: false });
    expect(result).toMatchObject({ classification: VUS, criteria_applied: ['PM2'], clinvar_conflict: true });
  }
});

it('names risk and low-penetrance alleles, and never calls them benign', () => {
  expect(classify(bundle, RISK)).toMatchObject({ classification: VUS, risk_allele: { kind: 'risk_allele' } });
  expect(classify(bundle, LOW)).toMatchObject({
    classification: 'Likely Pathogenic',
    risk_allele: { kind: 'low_penetrance' },
  });
  expect(classify(bundle, OLD_CLAIM)).toMatchObject({ classification: 'Benign', risk_allele: null });
  const proposals = [{ code: 'BS3', reason: 'An assay.', evidence_ids: [] }];
  expect(combine(classify(bundle, RISK), { proposals })).toMatchObject({
    classification: VUS,
    class_basis: 'risk_allele',
  });
});

it("reads ClinVar's levels of VUS as uncertain", () => {
  expect(classify(bundle, HIGH_VUS).expert_verdict.classification).toBe(VUS);
});

it('flags a null variant that stays a VUS for want of a frequency', async () => {
  const result = classify(await toy({ gene_rules: rules({ pvs1: 'applicable' }) }), codon(28, 'TAG'));
  expect([result.classification, result.vus_level, warningsOf(result)]).toEqual([
    VUS,
    'high',
    ['probable_pathogenic_null'],
  ]);
});

it("allows a recessive disease's null allele a founder's frequency", async () => {
  const stop = codon(28, 'TAG');
  const classOf = async (inheritance) =>
    classify(
      await toy({ gene_rules: rules({ inheritance, pvs1: 'applicable' }), gnomad: gnomad([stop, 0.0007]) }),
      stop,
    ).classification;
  expect([await classOf('AR'), await classOf('AD')]).toEqual(['Likely Pathogenic', VUS]);
});

it('compares a broken splice site, a lost start and a late stop with their like', async () => {
  const lateStops = Array.from({ length: 10 }, (_, at) => [codon(160 + at, 'TAG'), 'Pathogenic']);
  const known = await toy({
    gene_rules: rules({ pvs1: 'applicable', pm5_truncating: 'applicable' }),
    clinvar: clinvar([edit(160, 1, 'A', 1), 'Pathogenic'], [codon(1, 'CTG'), 'Pathogenic'], ...lateStops),
  });
  const of = (variant, ...codes) => codes.map(classify(known, variant).of);
  expect(of(edit(160, 1, 'C', 2), 'PVS1', 'PS1')).toEqual(['very_strong', 'supporting']);
  expect(of(edit(161, 1, 'C', -1), 'PS1')).toEqual(['not_met']);
  expect(of(codon(1, 'ACG'), 'PS1')).toEqual(['moderate']);
  expect(of(codon(140, 'TAG'), 'PVS1', 'PM5')).toEqual(['very_strong', 'supporting']);
  expect(of(codon(190, 'TAG'), 'PVS1', 'PM5')).toEqual(['moderate', 'not_met']);
});

it.each([
  ['gnomad.v2.1.1.tsv', 'oe_lof_upper', 0.4, 'not_assessed'],
  ['gnomad.v4.1.1.tsv', 'lof.oe_ci.upper', 0.4, 'strong'],
  ['gnomad.v4.1.1.tsv', 'lof.oe_ci.upper', 0.5, 'not_assessed'],
  ['gnomad.v4.1.tsv', 'lof.oe_ci.upper', 0.5, 'strong'],
])('judges the LOEUF of %s (%s %d) by its own release', async (name, column, loeuf, pvs1) => {
  const constrained = await toy({
    constraint: { name, text: table({ gene: 'TOY', [column]: loeuf }) },
    clinvar: clinvar([codon(8, 'TAG'), 'Pathogenic']),
  });
  expect(classify(constrained, codon(28, 'TAG')).of('PVS1')).toBe(pvs1);
});
