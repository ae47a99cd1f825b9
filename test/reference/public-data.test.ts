import { beforeAll, expect, test } from 'vitest';
import { gnomadLayer } from '../../genomics/reference/layers/gnomad/index.js';
import { sharedBundle } from '../support/bundles.js';
import { describeWithData } from '../support/shared-data.js';

describeWithData('the public GRCh38 test data', () => {
  let bundle;
  beforeAll(async () => (bundle = await sharedBundle('GRCh38')));
  const allele = (chrom, pos, ref, alt) => ({ contig: bundle.genome.contig(chrom), pos, ref, alt });

  test('gives a common BRCA1 allele its frequency', () => {
    expect(bundle.layer(gnomadLayer).lookup(allele('17', 43092919, 'G', 'A')).af).toBeCloseTo(0.376, 3);
  });
});
