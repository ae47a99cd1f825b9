import { beforeAll, describe, expect, it } from 'vitest';
import { ACMG_CODES, VUS } from '../../genomics/classification/codes.js';
import { gatherEvidence } from '../../genomics/classification/gather.js';
import { judge } from '../../genomics/classification/judge.js';
import { classificationRequestSchema } from '../../genomics/classification/request.js';
import { toyBundle } from '../support/bundles.js';
import { classify, clinvar, codon, edit, GENOME, gnomad, mirrored, rules, sites, table } from './toy.js';

const STOP = codon(28, 'TAG');
const MISSENSE = codon(36, 'CGG');
const duplicated = (...place) => {
  const { ref, ...anchored } = edit(place[0], place[1], '', place[2]);
  return { ...anchored, ref: ref[0], alt: ref };
};
const toy = (layers = {}) => toyBundle({ ...GENOME, ...layers });
const LOSS_GENE = rules({ pvs1: 'applicable' });

describe('missing data', () => {
  it('is never evidence', async () => {
    const result = classify(await toy(), MISSENSE);
    expect(result.criteria.map(({ code }) => code)).toEqual([...ACMG_CODES]);
    expect(result).toMatchObject({ classification: VUS, criteria_applied: [], condition: null, model: null });
    for (const code of ['PM2', 'BA1', 'PS1', 'PM5', 'PM1', 'PP2', 'PP3', 'BP4', 'PP5', 'PP4'])
      expect(result.of(code)).toBe('not_assessed');
  });

  it('leaves a null variant outside gnomAD a VUS that says what is missing', async () => {
    const bundle = await toy({ gene_rules: LOSS_GENE, gnomad: gnomad([MISSENSE, 0.001]) });
    expect(classify(bundle, STOP)).toMatchObject({
      classification: 'Likely Pathogenic',
      criteria_applied: ['PVS1', 'PM2'],
    });
    const uncovered = classify(bundle, mirrored(STOP));
    expect(uncovered).toMatchObject({ classification: VUS, criteria_applied: ['PVS1'] });
    expect(uncovered.evidence_summary).toContain('do not cover this position');
  });
});

describe('absence from gnomAD', () => {
  const pm2 = async (variant, ...listed) =>
    classify(await toy({ gnomad: gnomad(...listed.map((part) => [part, 0.01])) }), variant).criterion('PM2');

  it('is no evidence for a delins that gnomAD lists in parts', async () => {
    const [delins, deletion, substitution] = [edit(106, 4, 'CGG'), edit(109, 1, ''), edit(106, 1, 'C')];
    expect(await pm2(delins, deletion, substitution)).toMatchObject({
      state: 'not_assessed',
      reason: expect.stringContaining('several smaller ones'),
    });
    expect((await pm2(delins, deletion)).state).toBe('met');
  });

  it('is no evidence for a change of 50 bases or more', async () => {
    expect((await pm2(edit(250, 60, ''), MISSENSE)).state).toBe('not_assessed');
    expect((await pm2(edit(250, 30, ''), MISSENSE)).state).toBe('met');
  });
});

it('never counts one frequency as both rare and common', async () => {
  const bundle = await toy({
    gene_rules: rules({ bs1_threshold: 0.000002 }),
    gnomad: gnomad([MISSENSE, 0.00001, { an: 1_000_000 }]),
  });
  expect(classify(bundle, MISSENSE).criteria_applied).toEqual(['BS1']);
});

it('tells of a ClinVar record that earns no points, whatever the class', async () => {
  const bundle = await toy({
    gnomad: gnomad([MISSENSE, 0.03]),
    clinvar: clinvar([MISSENSE, 'Conflicting_classifications_of_pathogenicity', 1]),
  });
  expect(classify(bundle, MISSENSE)).toMatchObject({
    classification: 'Likely Benign',
    evidence_summary: expect.stringContaining('Conflicting classifications'),
  });
});

describe('PVS1', () => {
  let bundle;
  beforeAll(async () => (bundle = await toy({ gene_rules: LOSS_GENE })));

  it.each([
    ['a stop with decay', STOP, 'very_strong'],
    ['the last stop that triggers decay', codon(133, 'TAG'), 'very_strong'],
    ['a stop within 50 bases of the last junction', codon(134, 'TAG'), 'strong'],
    ['a stop that loses under a tenth', codon(189, 'TAG'), 'moderate'],
    ['a frameshift', edit(82, 2, ''), 'very_strong'],
    ['the donor of an out-of-frame exon', edit(160, 1, 'A', 1), 'very_strong'],
    ['the acceptor of an out-of-frame exon', edit(61, 1, 'C', -1), 'very_strong'],
    ['the donor of a small in-frame exon', edit(190, 1, 'A', 1), 'moderate'],
    ['the acceptor of a small in-frame exon', edit(161, 1, 'G', -2), 'moderate'],
    ['the acceptor of the last exon', edit(451, 1, 'C', -1), 'strong'],
    ['a duplication that leaves the donor whole', edit(160, 0, 'T', 2), 'not_met'],
    ['a frameshift that only seems to take the acceptor', edit(191, 2, ''), 'very_strong'],
    ['a deletion of two exons, too late for decay', edit(161, 410, '', -10), 'strong'],
    ['a deletion that joins two exons in frame', edit(148, 124, ''), 'moderate'],
    ['a deletion that joins two exons out of frame', edit(148, 126, ''), 'very_strong'],
    ['a duplication that leaves the usual stop in place', edit(600, 0, 'ATAA'), 'not_met'],
    ['a tandem copy of an out-of-frame exon', duplicated(61, 120, -10), 'very_strong'],
    ['a tandem copy of an in-frame exon', duplicated(161, 50, -10), 'not_met'],
    ['a tandem copy of the last exon but one, which may escape decay', duplicated(191, 280, -10), 'not_met'],
    ['a lost start', codon(1, 'ACG'), 'supporting'],
    ['a missense change', MISSENSE, 'not_met'],
  ])('weighs %s alike on both strands', (_, variant, expected) => {
    expect([variant, mirrored(variant)].map((each) => classify(bundle, each).of('PVS1'))).toEqual([
      expected,
      expected,
    ]);
  });

  it('takes critical and dispensable regions from ClinVar', async () => {
    const critical = await toy({
      gene_rules: LOSS_GENE,
      clinvar: clinvar([codon(197, 'CGG'), 'Pathogenic'], [codon(8, 'CGG'), 'Pathogenic']),
    });
    expect(classify(critical, codon(189, 'TAG')).criterion('PVS1')).toMatchObject({
      strength: 'strong',
      evidence_ids: expect.arrayContaining(['clinvar:1']),
    });
    expect(classify(critical, codon(1, 'ACG')).of('PVS1')).toBe('moderate');
    const dispensable = await toy({ gene_rules: LOSS_GENE, clinvar: clinvar([codon(182, 'TAG'), 'Benign']) });
    expect(classify(dispensable, codon(189, 'TAG')).of('PVS1')).toBe('not_met');
  });

  it("takes the mechanism from data, and never from the variant's own record", async () => {
    const nulls = [28, 35, 42].map((number) => [codon(number, 'TAG'), 'Pathogenic']);
    const inClinvar = await toy({ clinvar: clinvar(...nulls) });
    expect(classify(inClinvar, codon(49, 'TAG')).of('PVS1')).toBe('very_strong');
    expect(classify(inClinvar, STOP).of('PVS1')).toBe('not_assessed');

    const dosage = table({
      'Gene Symbol': 'TOY',
      'Genomic Location': 'P:1-900',
      'Haploinsufficiency Score': 30,
      'Triplosensitivity Score': 0,
    });
    const recessive = classify(await toy({ dosage }), STOP);
    expect([recessive.of('PVS1'), recessive.condition.inheritance]).toEqual([
      'very_strong',
      'autosomal recessive',
    ]);

    const constraint = table({ gene: 'TOY', transcript: 'T1', pLI: 1, oe_lof_upper: 0.1 });
    expect(classify(await toy({ constraint }), STOP).of('PVS1')).toBe('not_assessed');
    expect(classify(await toy({ constraint, clinvar: clinvar(nulls[1]) }), STOP).of('PVS1')).toBe('strong');
  });

  it('reads BP1 as about truncations in a gain-of-function gene', async () => {
    const gain = await toy({ gene_rules: rules({ pvs1: 'not_applicable', bp1: 'applicable' }) });
    expect(classify(gain, STOP).criteria_applied).toEqual(['BP1']);
    expect(classify(gain, MISSENSE).of('BP1')).toBe('not_met');
  });
});

describe('frequency', () => {
  const [rare, middling, few, filtered, single] = [29, 30, 31, 32, 33].map((number) => codon(number, 'TCC'));
  const frequencies = gnomad(
    [STOP, 0.08],
    [rare, 0.00001],
    [middling, 0.004, { more: 'nhomalt=3' }],
    [few, 0.2, { an: 500 }],
    [filtered, 0.2, { filter: 'RF' }],
    [single, 0.0004, { an: 2500 }],
  );

  it('makes a common null variant Benign, unless it is a listed exception', async () => {
    const common = classify(await toy({ gnomad: frequencies, gene_rules: LOSS_GENE }), STOP);
    expect(common).toMatchObject({
      classification: 'Benign',
      criteria_applied: ['PVS1', 'BA1'],
      conflicts: [expect.stringContaining('PVS1 against BA1')],
    });
    const exceptions = table({ gene_symbol: 'TOY', ba1_exception: Object.values(STOP).join('-') });
    const exempt = classify(await toy({ gnomad: frequencies, gene_rules: [LOSS_GENE, exceptions] }), STOP);
    expect([exempt.of('BA1'), exempt.of('BS1'), exempt.classification]).toEqual(['not_met', 'not_met', VUS]);
  });

  it("states the conflict for a common null variant even where the gene's mechanism is unknown", async () => {
    const bundle = await toy({ gnomad: gnomad([STOP, 0.08], [MISSENSE, 0.08]) });
    expect(classify(bundle, STOP)).toMatchObject({
      classification: 'Benign',
      conflicts: [expect.stringContaining('null variant (PVS1), and yet common (BA1)')],
    });
    expect(classify(bundle, MISSENSE)).toMatchObject({ classification: 'Benign', conflicts: [] });
  });

  it('reads a bare frequency of zero as absence, but not one that rests on few alleles', async () => {
    const bundle = await toy({
      gnomad: sites([
        [rare, 'AF=0'],
        [few, 'AF=0;AC=0;AN=40'],
      ]),
    });
    expect([rare, few].map((variant) => classify(bundle, variant).of('PM2'))).toEqual([
      'supporting',
      'not_assessed',
    ]);
  });

  it("uses a panel's limits where there are some, and trusts no weak count", async () => {
    const plain = await toy({ gnomad: frequencies });
    expect(classify(plain, rare).criteria_applied).toEqual(['PM2']);
    for (const variant of [middling, few, filtered])
      expect(classify(plain, variant).criteria_applied).toEqual([]);
    const limits = {
      ba1_threshold: 0.01,
      bs1_threshold: 0.0001,
      pm2_threshold: 0,
      bs2: 'applicable',
      bs2_count: 3,
    };
    const strict = await toy({ gnomad: frequencies, gene_rules: rules(limits) });
    expect(classify(strict, middling)).toMatchObject({
      classification: 'Benign',
      criteria_applied: ['BS1', 'BS2'],
    });
    for (const variant of [rare, single]) expect(classify(strict, variant).criteria_applied).toEqual([]);
  });

  it('refuses a rules table with a cell that it cannot read', async () => {
    await expect(toy({ gene_rules: rules({ ba1_threshold: '5%' }) })).rejects.toThrow(
      'ba1_threshold of TOY is "5%"',
    );
  });
});

describe('ClinVar', () => {
  it('compares a missense change only with other missense changes', async () => {
    const nonsense = classify(
      await toy({ clinvar: clinvar([codon(36, 'TAG'), 'Pathogenic'], [MISSENSE, 'Pathogenic']) }),
      MISSENSE,
    );
    expect([nonsense.of('PS1'), nonsense.of('PM5')]).toEqual(['not_met', 'not_met']);

    const bundle = await toy({
      clinvar: clinvar(
        [codon(36, 'AGG'), 'Pathogenic'],
        [codon(43, 'AGG'), 'Likely_pathogenic'],
        [codon(50, 'AGG'), 'Pathogenic', 0],
      ),
    });
    expect(classify(bundle, MISSENSE).criterion('PS1')).toMatchObject({
      strength: 'strong',
      evidence_ids: ['clinvar:1'],
    });
    expect(classify(bundle, codon(36, 'TGC')).criterion('PM5')).toMatchObject({
      strength: 'moderate',
      evidence_ids: ['clinvar:1'],
    });
    expect(classify(bundle, codon(43, 'TGC')).of('PM5')).toBe('supporting');
    expect(classify(bundle, codon(50, 'TGC')).of('PM5')).toBe('not_met');
  });

  it.each([
    ['Pathogenic', 0, 'not_met', 'not_met', VUS],
    ['Pathogenic', 1, 'supporting', 'not_met', VUS],
    ['Pathogenic', 2, 'strong', 'not_met', 'Likely Pathogenic'],
    ['Pathogenic', 3, 'strong', 'not_met', 'Pathogenic'],
    ['Conflicting_classifications_of_pathogenicity', 1, 'not_met', 'not_met', VUS],
    ['Benign', 2, 'not_met', 'strong', 'Likely Benign'],
  ])('weighs its own record: %s with %i stars', async (significance, stars, pp5, bp6, classification) => {
    const result = classify(await toy({ clinvar: clinvar([MISSENSE, significance, stars]) }), MISSENSE);
    expect([
      result.of('PP5'),
      result.of('BP6'),
      result.classification,
      result.classification_without_clinvar,
    ]).toEqual([pp5, bp6, classification, VUS]);
  });

  it('answers with its own record hidden exactly as if there were none', async () => {
    const others = [[codon(36, 'TGC'), 'Pathogenic']];
    const own = [
      MISSENSE,
      'Pathogenic',
      3,
      'CLNDN=Telltale_syndrome;ONC=Oncogenic;ONCREVSTAT=criteria_provided,_single_submitter',
    ];
    const bundles = [
      await toy({ clinvar: clinvar(...others, own) }),
      await toy({ clinvar: clinvar(...others) }),
    ];
    for (const type of ['acmg', 'amp']) {
      const request = classificationRequestSchema.parse({
        variant_data: MISSENSE,
        classification_type: type,
        use_clinvar_assertion: false,
      });
      const [hidden, lacking] = bundles.map((bundle) =>
        JSON.parse(JSON.stringify(gatherEvidence(bundle, request)).replaceAll(bundle.id, 'id')),
      );
      expect(hidden).toEqual(lacking);
      expect(judge(hidden).criteria).toEqual(judge(gatherEvidence(bundles[0], request)).criteria);
    }
  });

  it('finds a hot spot, unless a benign change lies in it', async () => {
    const cluster = [34, 35, 37, 38].map((number) => [codon(number, 'TCC'), 'Pathogenic']);
    expect(classify(await toy({ clinvar: clinvar(...cluster) }), MISSENSE).of('PM1')).toBe('moderate');
    expect(
      classify(await toy({ clinvar: clinvar(...cluster, [codon(39, 'TCC'), 'Benign']) }), MISSENSE).of('PM1'),
    ).toBe('not_met');
  });
});

describe('predictions and protein changes', () => {
  const scored = (variant, scores) => [variant, 0.001, { more: scores }];

  it("follows ClinGen's bands, or the panel's", async () => {
    const [high, between, low, spliced] = [29, 30, 31, 32].map((number) => codon(number, 'TCC'));
    const scores = gnomad(
      scored(high, 'revel_max=0.95'),
      scored(between, 'revel_max=0.45'),
      scored(low, 'revel_max=0.001'),
      scored(spliced, 'revel_max=0.1;spliceai_ds_max=0.6'),
    );
    const weigh = (bundle) =>
      [high, between, low, spliced]
        .map((variant) => classify(bundle, variant))
        .map((result) => `${result.of('PP3')} ${result.of('BP4')}`);
    expect(weigh(await toy({ gnomad: scores }))).toEqual([
      'strong not_met',
      'not_met not_met',
      'not_met strong',
      'supporting not_met',
    ]);
    const panel = rules({ revel_pp3_supporting: 0.75, revel_bp4_supporting: 0.5 });
    expect(weigh(await toy({ gnomad: scores, gene_rules: panel }))).toEqual([
      'supporting not_met',
      'not_met supporting',
      'not_met supporting',
      'supporting not_met',
    ]);
  });

  it.each([
    [0, 'supporting', 'not_met'],
    [0.04, 'not_met', 'not_met'],
    [0.08, 'not_met', 'supporting'],
    [0.33, 'not_met', 'moderate'],
  ])('falls back on SIFT, where %d gives PP3 %s and BP4 %s', async (score, ...expected) => {
    const result = classify(
      await toy({ gnomad: gnomad([MISSENSE, 0.0001, { more: `sift_max=${score}` }]) }),
      MISSENSE,
    );
    expect([result.of('PP3'), result.of('BP4')]).toEqual(expected);
  });

  it('gives BP7 only with splice evidence and outside the motifs, and no PP3 on top of PVS1', async () => {
    const [silent, lastBase, plus6, plus7] = [
      codon(28, 'CAA'),
      edit(450, 1, 'C'),
      edit(160, 1, 'C', 6),
      edit(160, 1, 'G', 7),
    ];
    const [minus20, minus21, donor] = [edit(61, 1, 'G', -20), edit(61, 1, 'G', -21), edit(160, 1, 'A', 1)];
    const quiet = [silent, lastBase, plus6, plus7, minus20, minus21];
    const bundle = await toy({
      gene_rules: LOSS_GENE,
      gnomad: gnomad(
        ...quiet.map((variant) => scored(variant, 'spliceai_ds_max=0.01')),
        scored(donor, 'spliceai_ds_max=0.99'),
      ),
    });
    expect(quiet.map((variant) => classify(bundle, variant).of('BP7'))).toEqual([
      'supporting',
      'not_met',
      'not_met',
      'supporting',
      'not_met',
      'supporting',
    ]);
    expect(classify(bundle, silent).classification).toBe('Likely Benign');
    expect(classify(bundle, codon(35, 'CAA')).of('BP7')).toBe('not_assessed');
    expect(classify(bundle, donor).criteria_applied).toEqual(['PVS1']);
  });

  it('takes no BP4 from SpliceAI in a UTR, where splicing is not the question', async () => {
    const variants = [edit(1, 1, 'A', -3), edit(160, 1, 'G', 7)];
    const bundle = await toy({
      gnomad: gnomad(...variants.map((variant) => scored(variant, 'spliceai_ds_max=0.01'))),
    });
    expect(variants.map((variant) => classify(bundle, variant).of('BP4'))).toEqual([
      'not_assessed',
      'supporting',
    ]);
  });

  it('tells an in-frame change in a repeat from one outside', async () => {
    const bundle = await toy();
    const applied = (variant) =>
      [variant, mirrored(variant)].map((each) => classify(bundle, each).criteria_applied.join());
    for (const variant of [codon(103, ''), edit(304, 0, 'GCTGCT')])
      expect(applied(variant)).toEqual(['BP3', 'BP3']);
    for (const variant of [edit(82, 6, ''), edit(304, 0, 'TGG'), codon(201, 'CAA')])
      expect(applied(variant)).toEqual(['PM4', 'PM4']);
  });

  it("uses a panel's regions, and keeps BP1 out of functional domains", async () => {
    const regions = table(
      { gene_symbol: 'TOY', strength: 'Strong', residues: '36' },
      { gene_symbol: 'TOY', strength: 'cys_creating', regions: '40-50' },
    );
    const bundle = await toy({
      gene_rules: [rules({ pvs1: 'applicable', bp1: 'applicable' }), regions],
      clinvar: clinvar([codon(38, 'TCC'), 'Pathogenic']),
    });
    expect(
      [MISSENSE, codon(43, 'TGC'), codon(43, 'CGG')].map((variant) => classify(bundle, variant).of('PM1')),
    ).toEqual(['strong', 'moderate', 'not_met']);
    expect([MISSENSE, codon(120, 'CGG')].map((variant) => classify(bundle, variant).of('BP1'))).toEqual([
      'not_met',
      'supporting',
    ]);
  });
});
