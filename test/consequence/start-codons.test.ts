import { expect, it } from 'vitest';
import { summary, toyAnnotator } from './toy.js';

it.each([
  ['MT', 'ATG', '11 A G', 'start_retained_variant c.1A>G p.Met1='],
  ['MT', 'ATT', '13 T C', 'start_retained_variant c.3T>C p.Met1='],
  ['MT', 'ATA', '13 A T', 'start_retained_variant c.3A>T p.Met1='],
  ['MT', 'ATG', '11 A T', 'start_lost c.1A>T p.Met1?'],
  ['P', 'ATG', '11 A G', 'start_lost c.1A>G p.Met1?'],
  ['P', 'ATG', '13 G A', 'start_lost c.3G>A p.Met1?'],
])('on %s the start codon %s with %s is %s', async (contig, codon, change, expected) => {
  const { annotate } = await toyAnnotator({ [contig]: `GCGCGCGCGC${codon}AAACAGTACTAAGCGC` }, [
    { id: 'gene', contig, exons: [[11, 25]], cds: [11, 25] },
  ]);
  expect(summary(annotate(`${contig} ${change}`))).toBe(expected);
});
