import { beforeAll, describe, expect, test } from 'vitest';
import { resolveVariant } from '../../genomics/variant/resolve.js';
import { fasta, gff, PLUS, transcript } from '../consequence/toy.js';
import { toyBundle } from '../support/bundles.js';
import { annotationOf, runSteps, vcfText } from './support.js';

/** GRCh37's first pseudoautosomal region starts at 60,001 on X and at 10,001 on Y. */
const [ON_X, ON_Y] = [61_000, 11_000];

let bundle;
beforeAll(async () => {
  bundle = await toyBundle({
    assembly: 'GRCh37',
    fasta: fasta({ X: 'A'.repeat(ON_X) + PLUS, Y: 'N'.repeat(ON_X), 7: PLUS }),
    transcripts: gff([
      transcript({ id: 'PAIRED', contig: 'X', exons: [[ON_X + 11, ON_X + 43]], cds: [ON_X + 11, ON_X + 43] }),
      transcript({ id: 'PLUS', contig: '7', exons: [[11, 43]], cds: [11, 43] }),
    ]),
  });
});

const annotate = (records, header) =>
  runSteps(vcfText(records, header), {
    assembly: 'GRCh37',
    annotation: annotationOf(bundle, { structuralVariants: true }),
  });

describe('a pseudoautosomal variant written on Y', () => {
  test.each([
    [(at) => `${at + 28} G A`, 'stop_gained'],
    [(at) => `${at + 5} N <DEL> SVLEN=-45`, 'transcript_ablation'],
  ])('is annotated as on X, and keeps its coordinates (%#)', async (spell, term) => {
    const { infos, records } = await annotate([`X ${spell(ON_X)}`, `Y ${spell(ON_Y)}`]);
    expect(infos[1]).toBe(infos[0]);
    expect(infos[1]).toContain(term);
    expect(records[1]).toMatch(/^Y\t110\d\d\t/);
  });

  test('has its genes where only a part of it is pseudoautosomal', async () => {
    expect((await annotate(['Y 100 N <DEL> END=20000'])).infos[0]).toContain('SV_GENES=PAIRED');
  });

  test('resolves to the allele on X', () => {
    const onX = resolveVariant(bundle, { chrom: 'X', pos: ON_X + 28, ref: 'G', alt: 'A' });
    expect(resolveVariant(bundle, { chrom: 'chrY', pos: ON_Y + 28, ref: 'G', alt: 'A' })).toEqual(onX);
    expect(resolveVariant(bundle, { hgvs: `Y:g.${ON_Y + 28}G>A` })).toEqual(onX);
  });
});

test('a deletion with N for ALT is named by the bases that it removes', async () => {
  const { infos } = await annotate(['7 26 TGG N SVTYPE=DEL;SVLEN=-3;END=29']);
  expect(infos[0]).toMatch(/inframe_deletion.*p\.Trp6del/);
});

test('an assembly that neither the header nor five REF bases confirm is doubted', async () => {
  const records = [14, 15, 16, 18, 21].map((pos) => `7 ${pos} A T`);
  expect((await annotate(records.slice(0, 2))).codes).toContain('assembly_unconfirmed');
  expect((await annotate(records)).codes).not.toContain('assembly_unconfirmed');
  for (const line of ['##reference=hs37d5.fa', '##contig=<ID=7,length=159138663>']) {
    expect((await annotate(records.slice(0, 2), { meta: [line] })).codes).not.toContain(
      'assembly_unconfirmed',
    );
  }
});
