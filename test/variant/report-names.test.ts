import { beforeAll, describe, expect, it } from 'vitest';
import { sharedBundle } from '../support/bundles.js';
import { describeWithData } from '../support/shared-data.js';
import { outcome, toyGenes } from './toy.js';

describe('a name as a report writes it', () => {
  let bundle;
  beforeAll(async () => {
    bundle = await toyGenes();
  });

  it.each([
    ['NM_1.2 p.P7S c.19C>T', []],
    ['NM_1.2(PLUS) P7S (c.19C>T)', []],
    ['NM_1.2:p.(Pro7Ser), c.19C>T', []],
    ['NM_1.2:c.19C>T (P7S)', []],
    ['NM_1.2:c.19C>T (p.Pro7Ser), heterozygous', []],
    ['NM_1.2 p.P7L c.19C>T', ['protein_change_differs']],
    ['NM_1.2:c.19C>T (24C>T)', ['remark_ignored']],
  ])('%s is read', (name, warnings) =>
    expect(outcome(bundle, name)).toEqual({ allele: 'P 29 C T', warnings }),
  );

  it.each([
    ['NM_1.2:c.19C>T (c.20C>A)', 'invalid_variant', 'is not a change'],
    ['PLUS 19C>T', 'ambiguous_variant', 'numbering is unknown'],
    ['LRG_1t1:c.19C>T', 'unknown_transcript', 'NM_'],
    ['arr[GRCh38] 1p36(1_90)x1', 'unsupported_variant', 'sv_annotation'],
  ])('%s is refused', (name, code, words) => {
    expect(outcome(bundle, name)).toMatchObject({ code, detail: expect.stringContaining(words) });
  });
});

describeWithData('an old numbering', () => {
  let bundle;
  beforeAll(async () => {
    bundle = await sharedBundle('GRCh38');
  }, 600_000);

  it.each([
    ['BRCA1 185delAG', 'c.68_69del'],
    ['BRCA1 c.185delAG', 'c.68_69del'],
    ['BRCA2 999del5', 'c.771_775del'],
    ['CFTR 621+1G>T', 'c.489+1G>T'],
    ['BRCA1 exon 22 del', 'skips exon 4'],
  ])('is offered for %s', (name, words) => expect(outcome(bundle, name).detail).toContain(words));

  it('is a warning where the name is also valid HGVS', () => {
    expect(outcome(bundle, 'BRCA2 c.6174delT').warnings).toContain('legacy_numbering');
    for (const name of ['BRCA2 c.5946delT', 'BRCA1 c.181T>G', 'NM_000059.4:c.6174del'])
      expect(outcome(bundle, name).warnings).not.toContain('legacy_numbering');
  });
});
