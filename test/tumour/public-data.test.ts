import { beforeAll, describe, expect, it } from 'vitest';
import { scoreAmp } from '../../bench/classification/amp-scores.js';
import { scoreOncogenicity } from '../../bench/classification/oncogenicity-scores.js';
import { judgeTherapies } from '../../genomics/classification/amp/therapies.js';
import { searchTumourTypes } from '../../genomics/classification/amp/tumour-search.js';
import { sharedBundle } from '../support/bundles.js';
import { describeWithData } from '../support/shared-data.js';
import { amp, amplification, deletion, fusion } from './support.js';

const SLOW = 600_000;
const KRAS_G13D = 'KRAS:c.38G>A';
const BRAF_V600E = 'BRAF:c.1799T>A';

describeWithData('tumours on public data', () => {
  const bundles = {};
  beforeAll(async () => {
    for (const name of ['GRCh38', 'GRCh37', 'knowledge']) bundles[name] = await sharedBundle(name);
  }, SLOW);

  describe.each(['GRCh38', 'knowledge'])('with the %s manifest', (name) => {
    const classify = (variant, tumour) => amp(bundles[name], variant, tumour);

    it.each([
      ['NPM1:c.863_864insCATG', 'AML', 'Tier I'],
      ['CALR:c.1154_1155insTTGTC', 'primary myelofibrosis', 'Tier I'],
      ['NM_198253.3:c.-146C>T', 'GBM', 'Tier I'],
      ['NM_198253.3:c.-124C>T', 'thyroid cancer', 'Tier II'],
      ['NM_198253.3:c.-245T>C', 'GBM', 'Tier III'],
      ['MET:c.3028G>A', 'NSCLC', 'Tier I'],
      ['MET:c.3028+3A>T', 'NSCLC', 'Tier I'],
      ['MET:c.2888-20_2888-9del', 'NSCLC', 'Tier I'],
      ['KIT:c.1648-5_1672del', 'GIST', 'Tier I'],
      ['EGFR:c.2284-5_2290dup', 'NSCLC', 'Tier I'],
      ['FLT3:c.1811_1837+9dup', 'AML', 'Tier I'],
      ['IDH2:c.515G>A', 'oligodendroglioma', 'Tier I'],
      ['IDH2:c.515G>A', 'pilocytic astrocytoma', 'Tier II'],
      [BRAF_V600E, 'acral melanoma', 'Tier I'],
      [BRAF_V600E, 'choroidal melanoma', 'Tier II'],
      [BRAF_V600E, 'DOID:6039', 'Tier II'],
      [KRAS_G13D, 'colon adenoma', 'Tier II'],
      [KRAS_G13D, 'small bowel cancer', 'Tier II'],
      ['EGFR:c.2573T>G', 'lung carcinoid', 'Tier II'],
      [amplification('HER2'), 'gastric cancer', 'Tier I'],
      [amplification('MYCN'), 'neuroblastoma', 'Tier I'],
      [amplification('ERBB2'), 'melanoma', 'Tier II'],
      [deletion('ERBB2'), 'breast cancer', 'Tier III'],
      [deletion('BRCA2'), 'ovarian cancer', 'Tier I'],
      [fusion('KIF5B::RET'), 'lung adenocarcinoma', 'Tier I'],
      [fusion('KIF5B::ALK'), 'NSCLC', 'Tier I'],
      [fusion('FGFR2::TACC1'), 'cholangiocarcinoma', 'Tier I'],
      [fusion('TPM3::NTRK1'), 'colon cancer', 'Tier I'],
      [fusion('KMT2A::AFF1'), 'B-ALL', 'Tier I'],
    ])('%j in %s is %s', (variant, tumour, tier) => {
      expect(classify(variant, tumour).classification).toBe(tier);
    });

    it.each(['mCRC', 'COAD', 'READ', 'bowel cancer', 'caecal adenocarcinoma', 'DOID:234', 'DOID:0050861'])(
      'knows %s as colorectal cancer',
      (tumour) => {
        expect(classify(KRAS_G13D, tumour)).toMatchObject({
          level: 'A',
          tumour_type: { entered: tumour, understood: true },
        });
      },
    );

    it('warns of a tumour type that it does not understand, and names one without findings', () => {
      expect(classify(KRAS_G13D, 'a lump')).toMatchObject({
        condition: null,
        codes: expect.arrayContaining(['tumour_type_not_understood']),
      });
      expect(classify('KRAS:c.34G>T', 'cholangiocarcinoma').condition.name).toMatch(/^cholangiocarcinoma$/i);
    });

    it('asks for RNA near the splice sites of an exon whose skipping matters', () => {
      expect(classify('MET:c.2888-38_2888-24del', 'NSCLC')).toMatchObject({
        classification: 'Tier III',
        codes: expect.arrayContaining(['test_rna']),
      });
      expect(classify('MET:c.3028+1G>A', 'NSCLC').codes).not.toContain('test_rna');
    });

    it('gives the reciprocal of a fusion no tier of its own', () => {
      expect(classify(fusion('ALK::EML4'), 'NSCLC')).toMatchObject({
        classification: 'Tier III',
        codes: expect.arrayContaining(['reciprocal_fusion']),
      });
    });

    it('offers an ERBB2-amplified breast cancer what HER2-positive ones are given', () => {
      const result = classify(amplification('ERBB2'), 'breast cancer');
      expect(judgeTherapies([{ name: 'ERBB2', result }])).toContainEqual(
        expect.objectContaining({ name: 'Trastuzumab', effect: 'sensitive', level: 'A' }),
      );
    });

    it('offers none of the older inhibitors beside T790M', () => {
      const variants = ['EGFR:c.2236_2250del', 'EGFR:c.2369C>T'].map((name) => ({
        name,
        result: classify(name, 'LUAD'),
      }));
      const therapies = judgeTherapies(variants);
      const offered = therapies.filter(({ effect, level }) => effect === 'sensitive' && level === 'A');
      expect(offered.map(({ name }) => name)).toEqual(['Osimertinib']);
      expect(therapies.find(({ name }) => name === 'Erlotinib')).toMatchObject({
        effect: 'resistant',
        variants: ['EGFR:c.2369C>T'],
      });
    });

    it('applies a profile of several variants only to a tumour that has them all', () => {
      const variants = [BRAF_V600E, amplification('BRAF')].map((variant, at) => ({
        name: `v${at}`,
        result: classify(variant, 'melanoma'),
      }));
      const jointly = (list) => JSON.stringify(judgeTherapies(list)).includes('v0 with v1');
      expect([jointly(variants), jointly(variants.slice(0, 1))]).toEqual([true, false]);
    });
  });

  it('follows OncoTree by code and by ancestry, and suggests its types', () => {
    const { knowledge } = bundles;
    expect(amp(knowledge, KRAS_G13D, 'MACR')).toMatchObject({
      level: 'A',
      tumour_type: { oncotree_code: 'MACR' },
    });
    expect(amp(knowledge, BRAF_V600E, 'UM').classification).toBe('Tier II');
    expect(amp(knowledge, BRAF_V600E, 'Congenital Nevus').classification).toBe('Tier II');
    expect(searchTumourTypes(knowledge, 'lung adeno')[0].oncotree_code).toBe('LUAD');
    expect(searchTumourTypes(bundles.GRCh38, 'nsclc')[0].name).toBe('Lung Non-small Cell Carcinoma');
  });

  it('agrees with the authors of the oncogenicity procedure', { timeout: SLOW }, async () => {
    const runs = await scoreOncogenicity(bundles.knowledge);
    expect(runs.bundleAlone.agreeing / runs.bundleAlone.calls.length).toBeGreaterThanOrEqual(0.8);
    for (const { opposite } of Object.values(runs)) expect(opposite).toBe(0);
  });

  it(
    "puts the Almanac's approved rows in Tier I, and few of its lesser ones",
    { timeout: SLOW },
    async () => {
      const { almanacApproved, almanacOther } = await scoreAmp(bundles.GRCh37);
      const inTierI = ({ calls }) => calls.filter(({ tier }) => tier === 'Tier I').length;
      expect(inTierI(almanacApproved)).toBeGreaterThanOrEqual(35);
      expect(inTierI(almanacOther)).toBeLessThanOrEqual(27);
    },
  );
});
