import { beforeAll, expect, it } from 'vitest';
import { scoreErepo } from '../../bench/classification/acmg-scores.js';
import { scoreAmp } from '../../bench/classification/amp-scores.js';
import { isClinGenException } from '../../genomics/classification/evidence/population.js';
import { chainLayer } from '../../genomics/reference/layers/chain/index.js';
import { sharedBundle } from '../support/bundles.js';
import { describeWithData } from '../support/shared-data.js';
import { classify } from './toy.js';

const SLOW = 300_000;

describeWithData('classification on public data', () => {
  const bundles = {};
  beforeAll(async () => {
    for (const assembly of ['GRCh38', 'GRCh37']) bundles[assembly] = await sharedBundle(assembly);
  }, SLOW);

  it('agrees with the expert panels', { timeout: SLOW }, async () => {
    const { bundleAlone, withValues, refused } = await scoreErepo(bundles.GRCh38);
    expect(refused).toEqual([]);
    expect(bundleAlone.calls.length).toBeGreaterThan(2900);
    expect(withValues.accuracy).toBeGreaterThanOrEqual(0.62);
    for (const { calls, opposite, criteria } of [bundleAlone, withValues]) {
      expect(opposite.length / calls.length).toBeLessThanOrEqual(0.005);
      expect(criteria.find(({ code }) => code === 'PVS1').f1).toBeGreaterThanOrEqual(0.92);
      expect(criteria.filter(({ code, byRules }) => ['PP5', 'BP6'].includes(code) && byRules > 0)).toEqual(
        [],
      );
    }
    const dangling = bundleAlone.calls.flatMap(({ result }) =>
      result.criteria
        .flatMap(({ evidence_ids }) => evidence_ids)
        .filter((id) => !result.evidence.some((item) => item.id === id)),
    );
    expect(dangling).toEqual([]);
  });

  it("reaches CIViC's Tier I assertions from its evidence alone", async () => {
    const { civicTierI, almanacApproved, cancervar } = await scoreAmp(bundles.GRCh37);
    const share = ({ calls }, ...tiers) =>
      calls.filter(({ tier }) => tiers.includes(tier)).length / calls.length;
    expect(share(civicTierI, 'Tier I')).toBe(1);
    expect(share(cancervar, 'Tier II')).toBe(1);
    expect(share(almanacApproved, 'Tier I', 'Tier II')).toBeGreaterThanOrEqual(0.85);
  });

  it.each([
    ['CFTR:c.1521_1523del', 'Pathogenic', 'PP5', /Cystic fibrosis, autosomal recessive/],
    ['BRCA1:c.5266dup', 'Pathogenic', 'PVS1', /autosomal dominant/],
    ['NM_004985.5:c.35G>A', 'Likely Pathogenic', 'PM1', /RASopathy/],
    ['BRCA2:c.9976A>T', 'Benign', 'BA1', /filtering frequency/],
  ])('%s is %s on both assemblies', (hgvs, classification, code, words) => {
    for (const bundle of Object.values(bundles)) {
      expect(classify(bundle, { hgvs })).toMatchObject({
        classification,
        criteria_applied: expect.arrayContaining([code]),
        evidence_summary: expect.stringMatching(words),
      });
    }
  });

  it.each([
    ['BRAF:c.1799T>A', 'melanoma', 'Tier I', 'therapy Vemurafenib'],
    ['BRAF:c.1799T>A', 'osteosarcoma', 'Tier II', 'therapy Vemurafenib'],
    ['EGFR:c.2235_2249del', 'lung adenocarcinoma', 'Tier I', 'therapy Erlotinib'],
    ['EGFR:c.2369C>T', 'lung adenocarcinoma', 'Tier I', 'resistance Erlotinib'],
    ['NM_004985.5:c.35G>A', 'colon cancer', 'Tier I', 'resistance Cetuximab'],
    ['ALK:c.3604G>A', 'NSCLC', 'Tier II', 'resistance Crizotinib'],
  ])('%s in %s is %s on both assemblies', (hgvs, tumour, tier, claim) => {
    for (const bundle of Object.values(bundles)) {
      const { classification, findings } = classify(
        bundle,
        { hgvs },
        { classification_type: 'amp', phenotype_terms: [tumour] },
      );
      expect(classification).toBe(tier);
      expect(
        findings
          .filter(({ level }) => level)
          .flatMap(({ kind, therapies }) => therapies.map((drug) => `${kind} ${drug}`)),
      ).toContain(claim);
    }
  });

  it("lists ClinGen's BA1 exceptions at the same alleles on both assemblies", () => {
    const listed =
      '3-128598490-C-CTAAG 12-121175678-C-T 3-15686693-G-C 13-20763612-C-T 6-26091179-C-G 6-26093141-G-A 16-3299586-G-A 16-3299468-C-T 13-73409497-G-A';
    for (const [chrom, pos, ref, alt] of listed.split(' ').map((name) => name.split('-'))) {
      const lifted = bundles.GRCh38.layer(chainLayer).lift({ chrom, pos: Number(pos), ref, alt });
      expect(isClinGenException(bundles.GRCh38.genome, 'GRCh38', lifted), `${chrom}:${pos}`).toBe(true);
    }
    for (const bundle of Object.values(bundles)) {
      expect(classify(bundle, { hgvs: 'HFE:c.845G>A' }).criterion('BA1')).toMatchObject({
        state: 'not_met',
        evidence_ids: ['ba1_exceptions'],
      });
    }
  });
});
