import { beforeAll, expect, it } from 'vitest';
import { hgvsAgreement } from '../../bench/consequence/hgvs-agreement.js';
import { vepAgreement } from '../../bench/consequence/vep-agreement.js';
import { AlleleAnnotator } from '../../genomics/annotation/annotator.js';
import { sharedBundle } from '../support/bundles.js';
import { describeWithData, sharedData } from '../support/shared-data.js';

const table = (name) => sharedData('truth', `${name}.tsv.gz`);

describeWithData('on public data', () => {
  const bundles = {};
  beforeAll(async () => {
    for (const assembly of ['GRCh38', 'GRCh37']) bundles[assembly] = await sharedBundle(assembly);
  }, 600_000);

  it.each([
    ['vep115_grch38_mane_reference_loci', 'GRCh38'],
    ['vep115_grch37_refseq_reference_loci', 'GRCh37'],
  ])('agrees with %s', async (name, assembly) => {
    const { Consequence, HGVSc, HGVSp, ...rest } = await vepAgreement(
      bundles[assembly],
      table(`consequence/${name}`),
    );
    expect(Consequence.percent).toBeGreaterThanOrEqual(99.8);
    expect(HGVSc.percent).toBeGreaterThanOrEqual(99.8);
    expect(HGVSp.percent).toBeGreaterThanOrEqual(99.5);
    for (const [field, { compared, percent }] of Object.entries(rest)) {
      if (!field.startsWith('SIFT'))
        expect(percent, `${field} in ${compared} rows`).toBeGreaterThanOrEqual(99.8);
    }
  });

  it('agrees with VEP’s SIFT on BRCA1', async () => {
    const { SIFT } = await vepAgreement(bundles.GRCh37, table('consequence/vep109_grch37_refseq_brca1'));
    expect(SIFT.compared).toBeGreaterThan(15_000);
    expect(SIFT.percent).toBeGreaterThanOrEqual(99.9);
  });

  it('agrees with the ClinGen Allele Registry’s names', async () => {
    const agreement = await hgvsAgreement([bundles.GRCh38], table('hgvs/allele_registry'));
    expect(agreement['g.'].percent).toBeGreaterThanOrEqual(99.5);
    expect(agreement['c. and n. meaning'].percent).toBeGreaterThanOrEqual(99.5);
  });

  it('annotates a common BRCA1 variant from every layer', () => {
    const annotation = new AlleleAnnotator(bundles.GRCh38, { scores: true }).annotate(
      '17',
      43092919,
      'G',
      'A',
    );
    expect(annotation).toMatchObject({
      hgvsg: 'NC_000017.11:g.43092919G>A',
      shown: { partnerHgvsc: 'NM_007294.4:c.2612C>T', hgvsp: 'ENSP00000350283.3:p.Pro871Leu' },
      sift: { prediction: 'tolerated', source: 'ensembl' },
      gnomad: { af: expect.closeTo(0.376, 3) },
      clinvar: { classification: 'benign' },
      scores: { alphamissense: { class: 'likely_benign', score: 0.0424 } },
    });
  });
});
