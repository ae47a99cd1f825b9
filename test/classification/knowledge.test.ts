import { describe, expect, it } from 'vitest';
import { diseaseAnnotationsLayer } from '../../genomics/reference/layers/disease-annotations/index.js';
import { toyBundle } from '../support/bundles.js';
import { classify, clinvar, codon, edit, GENOME, HPO, rules, table } from './toy.js';

const toy = (layers) => toyBundle({ ...GENOME, ...layers });
/** Every seventh codon is a tryptophan. */
const TRYPTOPHANS = Array.from({ length: 26 }, (_, at) => 15 + at * 7).filter((number) => number !== 106);
const toCysteine = (number) => codon(number, 'TGC');

describe('functional assays', () => {
  const URN = 'urn:mavedb:00000001-a-1';
  const scores = (entries, name = 'scores') => ({
    name,
    text: [
      'accession,hgvs_nt,hgvs_pro,score',
      ...entries.map(
        ([change, score], at) =>
          `${URN}#${at},${change.startsWith('c.') ? `${change},NA` : `NA,${change}`},${score}`,
      ),
    ].join('\n'),
  });
  const range = (functionalClassification, bounds, evidenceStrength) => ({
    functionalClassification,
    range: bounds,
    acmgClassification: evidenceStrength && { evidenceStrength },
  });
  const scoreSet = (licence) =>
    JSON.stringify({
      urn: URN,
      title: 'Toy growth',
      license: { shortName: licence },
      targetGenes: [{ name: 'TOY exon 2' }],
      scoreCalibrations: [
        { researchUseOnly: true, functionalClassifications: [range('abnormal', [null, null], 'STRONG')] },
        {
          primary: true,
          functionalClassifications: [
            range('abnormal', [null, -1], 'MODERATE_PLUS'),
            range('normal', [0, null], 'VERY_STRONG'),
          ],
        },
      ],
    });
  const listed = (...files) =>
    table(
      ...files.map((file) => ({
        file,
        gene: 'TOY',
        intervals: 'Low|(-Inf,-1]|Abnormal;High|[0,Inf)|Normal',
      })),
    );
  const judged = (bundle, variant) => ['PS3', 'BS3'].map(classify(bundle, variant).of);

  it("follows MaveDB's clinical calibration, and trusts no cDNA assay in a splice motif", async () => {
    const measured = scores([
      ['p.Trp36Cys', -2],
      ['p.Trp43Cys', 0],
      ['p.Trp50Cys', -0.5],
      ['c.160C>G', 1],
      ['p.Trp57Cys', 'NA'],
    ]);
    const bundle = await toy({ functional: [scoreSet('CC BY 4.0'), measured] });
    expect([36, 43, 50, 57].map((number) => judged(bundle, toCysteine(number)))).toEqual([
      ['moderate', 'not_met'],
      ['not_met', 'strong'],
      ['not_assessed', 'not_assessed'],
      ['not_assessed', 'not_assessed'],
    ]);
    expect(classify(bundle, edit(160, 1, 'G')).criterion('BS3').reason).toContain('cannot see');
  });

  it('leaves out a set with a non-commercial licence or another numbering', async () => {
    const skipped = async (licence, entries) =>
      (await toy({ functional: [scoreSet(licence), scores(entries)] })).describe().layers.functional
        .sources[1];
    expect(await skipped('CC BY-NC-SA 4.0', [['p.Trp36Cys', -2]])).toMatchObject({
      records: 0,
      skipped: { restricted_licence: 1 },
    });
    expect(
      await skipped('CC0', [
        ['p.Trp36Cys', -2],
        ['p.Trp37Cys', -2],
      ]),
    ).toMatchObject({ records: 0, skipped: { other_numbering: 2 } });
  });

  it("calibrates an assay on ClinVar's other variants where nobody has", async () => {
    const [asked, ...controls] = TRYPTOPHANS;
    const strengthWith = async (count, misread) => {
      const some = controls.slice(0, count);
      const isPathogenic = (at) => at % 2 === 0;
      const entries = some.map((number, at) => [
        `p.Trp${number}Cys`,
        isPathogenic(at) || at < 2 * misread ? -2 : 1,
      ]);
      const bundle = await toy({
        functional: [listed('a.csv'), scores([[`p.Trp${asked}Cys`, -2], ...entries], 'a.csv')],
        clinvar: clinvar(
          [toCysteine(asked), 'Pathogenic'],
          ...some.map((number, at) => [toCysteine(number), isPathogenic(at) ? 'Pathogenic' : 'Benign']),
        ),
      });
      return judged(bundle, toCysteine(asked))[0];
    };
    expect([await strengthWith(10, 0), await strengthWith(24, 0), await strengthWith(24, 8)]).toEqual([
      'supporting',
      'moderate',
      'not_assessed',
    ]);
  });

  it('settles nothing where two assays disagree, and refuses scores of no known assay', async () => {
    const both = [scores([['p.Trp36Cys', -2]], 'a.csv'), scores([['p.Trp36Cys', 1]], 'b.csv')];
    expect(judged(await toy({ functional: [listed('a.csv', 'b.csv'), ...both] }), toCysteine(36))).toEqual([
      'not_assessed',
      'not_assessed',
    ]);
    await expect(toy({ functional: both })).rejects.toThrow('Nothing says which assay a.csv holds');
  });
});

describe('domains', () => {
  const pathogenic = clinvar(
    ...[120, 122, 124, 126, 128, 130, 132, 134, 136, 138].map((number) => [
      codon(number, 'TCC'),
      'Pathogenic',
    ]),
  );

  it('give PM1 where ClinVar has many pathogenic changes in one and no benign', async () => {
    const domains = table({ Ensembl_nuc: 'T1', start: 115, end: 148, name: 'Toy fold' });
    const bundle = await toy({ domains, clinvar: pathogenic });
    expect([148, 155].map((number) => classify(bundle, toCysteine(number)).of('PM1'))).toEqual([
      'supporting',
      'not_met',
    ]);
    expect(classify(await toy({ domains }), toCysteine(148)).of('PM1')).toBe('not_assessed');
  });

  it('make a small loss strong for PVS1, if UniProt numbers the same protein', async () => {
    const transcripts = GENOME.transcripts.replaceAll('T1', 'ENST01');
    const inDomain = clinvar(...[171, 173, 175].map((number) => [codon(number, 'TCC'), 'Pathogenic']));
    const pvs1 = async (Length) => {
      const domains = table({
        'MANE-Select': 'ENST01.2;',
        Length,
        'Domain [FT]': 'DOMAIN 5..9; /note="Other"; DOMAIN 170..198; /note="Tail"',
      });
      return classify(
        await toy({ transcripts, domains, clinvar: inDomain, gene_rules: rules({ pvs1: 'applicable' }) }),
        codon(190, 'TAG'),
      ).of('PVS1');
    };
    expect([await pvs1(200), await pvs1(230)]).toEqual(['strong', 'moderate']);
  });
});

it('adds the columns of a fuller copy of a specification, but not those of another', async () => {
  const brief = rules({ bp1: 'applicable', cspec_url: 'spec/1' });
  const bp1 = async (cspec_url) => {
    const bundle = await toy({
      gene_rules: [brief, rules({ bp1_target: 'missense', bp1_exclude: '30-40', cspec_url })],
      clinvar: clinvar([codon(8, 'TAG'), 'Pathogenic']),
    });
    return classify(bundle, toCysteine(36)).of('BP1');
  };
  expect([await bp1('spec/1'), await bp1('spec/2')]).toEqual(['not_met', 'supporting']);
});

it("pools a feature's frequencies over papers, and keeps what a disease lacks", async () => {
  const feature = (hpo_id, frequency, qualifier = '') => ({
    database_id: 'OMIM:1',
    disease_name: 'Ear disease',
    hpo_id,
    aspect: 'P',
    frequency,
    qualifier,
  });
  const annotations = table(
    ...[feature('HP:1', '1/2'), feature('HP:1', '8/8'), feature('HP:1', 'HP:0040283')],
    ...[feature('HP:2', '', 'NOT'), feature('HP:3', '0/3'), feature('HP:3', ''), feature('HP:4', '25%')],
  );
  const reader = (await toy({ disease_annotations: [HPO.disease_annotations[1], annotations] })).layer(
    diseaseAnnotationsLayer,
  );
  expect(reader.features('OMIM:1')).toEqual([
    ['HP:1', 0.9, 10],
    ['HP:2', 0, null],
    ['HP:3', null, null],
    ['HP:4', 0.25, null],
  ]);
  expect(reader.ofGene('TOY').map(({ name }) => name)).toEqual(['Ear disease']);
});
