import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { AlleleAnnotator } from '../../genomics/annotation/annotator.js';
import { coordinatesOf } from '../../genomics/variant/candidates.js';
import { normalizeAllele } from '../../genomics/reference/allele.js';
import { toyBundle } from '../support/bundles.js';
import { outcome, P, spell, toyGenes, vcfText } from './toy.js';

let bundle;
beforeAll(async () => {
  bundle = await toyGenes({
    clinvar: vcfText('P 30 7 CAGAA C . . CLNSIG=Pathogenic;RS=3'),
    gnomad: vcfText('P 35 rs4 G T . PASS AC=1;AN=10;AF=0.1'),
  });
});

describe('names that give one allele', () => {
  it.each([
    ['NM_1.2:c.19C>T', 'P 29 C T'],
    ['NM_2.1:c.19C>T', 'R 25 G A'],
    ['lab_tx.1:c.19C>T', 'R 25 G A'],
    ['NM_1.2:c.13_15dup', 'P 16 A ACAG'],
    ['NM_1.2:c.13_15dupCAG', 'P 16 A ACAG'],
    ['NM_1.2:c.15_16insCAG', 'P 16 A ACAG'],
    ['NM_1.2:c.7CAG[4]', 'P 16 A ACAG'],
    ['NM_2.1:c.7_15CAG[2]', 'R 28 ACTG A'],
    ['NM_1.2:c.16_18del3', 'P 24 AGTG A'],
    ['NM_1.2:c.16delTGG', 'P 24 AGTG A'],
    ['NM_2.1:c.16_17delinsAC', 'R 27 CA GT'],
    ['NM_1.2:c.16_18inv', 'P 26 TGG CCA'],
    ['NM_1.2:c.-1C>A', 'P 10 C A'],
    ['NM_2.1:c.*1G>A', 'R 10 C T'],
    ['NM_1.2:n.6A>G', 'P 11 A G'],
    ['NM_3.1:c.17+1G>A', 'S 28 G A'],
    ['NM_3.1:c.18-2A>C', 'S 46 A C'],
    ['NM_1.2(PLUS):c.19C>T (p.Pro7Ser)', 'P 29 C T'],
    ['NM_1.2:c.21A>G (p.Pro7=)', 'P 31 A G'],
    ['NM_1.2:c.18G>A (p.W6X)', 'P 28 G A'],
    ['NG_1.1(NM_1.2):c.19C>T', 'P 29 C T'],
    ['PLUS:NM_1.2:exon1:c.C19T:p.P7S', 'P 29 C T'],
    [' nm_1.2: c.19 c > t\u200b', 'P 29 C T'],
    ['NM_3.1:c.18\u20132A>C', 'S 46 A C'],
    ['P:g.29C>T', 'P 29 C T'],
    ['m.3T>C', 'chrM 3 T C'],
    ['NC_012920.1:m.3T>C', 'chrM 3 T C'],
    ['NC_012920.1:2:T:C', 'chrM 3 T C'],
    ['NC_012920.1:3::GG', 'chrM 3 T TGG'],
    ['P-29-C-T', 'P 29 C T'],
    [{ rsid: 'RS1' }, 'P 28 G A'],
    [{ chrom: 'chrP', pos: 25, ref: 'g', alt: 'gcag' }, 'P 16 A ACAG'],
    [{ chrom: 'P', pos: 26, ref: 'T', alt: '-' }, 'P 25 GT G'],
  ])('%j is %s', (variant, allele) => expect(outcome(bundle, variant)).toEqual({ allele, warnings: [] }));

  it.each([
    ['NM_1.1:c.19C>T', 'P 29 C T', 'transcript_version'],
    ['NM_1:c.19C>T', 'P 29 C T', 'transcript_version'],
    ['lab_tx.2:c.19C>T', 'R 25 G A', 'transcript_version'],
    ['PLUS:c.19C>T', 'P 29 C T', 'transcript_assumed'],
    ['minus c.19C>T', 'R 25 G A', 'transcript_assumed'],
    ['NM_1.2(OLDNAME):c.19C>T', 'P 29 C T', 'gene_not_recognised'],
    ['NM_1.2:c.19C>T (p.Pro7Leu)', 'P 29 C T', 'protein_change_differs'],
    ['NM_2.1:c.19C>T p.(P8S)', 'R 25 G A', 'protein_change_differs'],
    ['NM_1.2:c.-8G>A', 'P 3 G A', 'outside_transcript'],
    ['NM_3.1:c.17_18delinsA', 'S 27 GGTAAGTCCTTTCTCTTGCAGG A', 'spans_intron'],
    [{ rsid: 'rs3' }, 'P 30 CAGAA C', 'rsid_not_in_dbsnp'],
    [{ rsid: 'rs4' }, 'P 35 G T', 'rsid_not_in_dbsnp'],
  ])('%j is %s, with the warning %s', (variant, allele, warning) =>
    expect(outcome(bundle, variant)).toEqual({ allele, warnings: [warning] }),
  );

  it('follows the alignment of a transcript that differs from the genome', () => {
    expect(outcome(bundle, 'NM_4.1:c.20C>T').allele).toBe('P 29 C T');
    for (const name of ['c.7del', 'c.6_8del'])
      expect(outcome(bundle, `NM_4.1:${name}`).detail).toMatch(/differs from the genome/);
  });

  it('does not blame the name alone where a model came without its alignment', async () => {
    const exon = 'P\t.\texon\t6\t48\t.\t+\t.\tParent=rna-NR_1.1';
    const model = 'P\t.\tncRNA\t6\t48\t.\t+\t.\tID=rna-NR_1.1;gene=BARE;transcript_id=NR_1.1';
    const unaligned = await toyGenes({ transcripts: `##gff-version 3\n${model}\n${exon}\n` });
    expect(outcome(unaligned, 'NR_1.1:n.6A>G').warnings).toEqual(['transcript_not_aligned']);
    expect(outcome(unaligned, 'NR_1.1:n.6C>G').detail).toContain('no alignment');
    expect(outcome(bundle, 'NM_1.2:n.6C>G').detail).not.toContain('no alignment');
  });

  it('reads back the name that annotation gives any allele', () => {
    const annotator = new AlleleAnnotator(bundle, {});
    const changes = fc.record({
      chrom: fc.constantFrom('R', 'S'),
      pos: fc.integer({ min: 8, max: 42 }),
      length: fc.integer({ min: 1, max: 5 }),
      alt: fc.stringMatching(/^[ACGT]{1,5}$/),
    });
    const property = fc.property(changes, ({ chrom, pos, length, alt }) => {
      const contig = bundle.genome.contig(chrom);
      const ref = bundle.genome.bases(contig, pos, pos + length - 1);
      fc.pre(ref !== alt);
      const { hgvsc } = annotator.annotate(chrom, pos, ref, alt).consequences[0];
      fc.pre(hgvsc !== null);
      const expected = spell(coordinatesOf(normalizeAllele(bundle.genome, { contig, pos, ref, alt })));
      expect(outcome(bundle, hgvsc).allele, hgvsc).toBe(expected);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

describe('names that give candidates', () => {
  it.each([
    [{ rsid: 'rs2' }, ['P 29 C A', 'P 29 C T']],
    [{ chrom: 'P', pos: 29, ref: 'C', alt: 'A,T' }, ['P 29 C A', 'P 29 C T']],
    [{ chrom: 'P', pos: 26, ref: '-', alt: 'A' }, ['P 25 G GA', 'P 26 T TA']],
    ['NM_1.2:c.16insA', ['P 25 G GA', 'P 26 T TA']],
    ['NM_3.1:c.17_18insC', ['S 27 G GC', 'S 47 G GC']],
    ['NM_1.2:c.[16T>C;19C>T]', ['P 26 T C', 'P 29 C T']],
    ['NM_1.2:r.19c>u', ['P 29 C T']],
    ['PLUS:p.Trp6Arg', ['P 26 T A', 'P 26 T C']],
    ['MINUS W6*', ['R 26 C T', 'R 27 C T']],
    ['SPLICED:p.(Trp6Ter)', ['S 27 G A', 'S 48 G A']],
    ['PLUS:p.Trp6Lys', ['P 26 TG AA']],
    ['PLUS:p.Lys2=', ['P 16 A G']],
    ['PLUS:p.Gln5del', ['P 16 ACAG A']],
    ['PLUS:p.Gln5dup', ['P 16 A ACAG']],
    ['PLUS:p.Ter11TyrextTer?', ['P 43 A C', 'P 43 A T']],
    ['PLUS:p.Glu8Serfs', ['P 30 CAGAA C']],
  ])('%j', (variant, candidates) => {
    const result = outcome(bundle, variant);
    expect([result.code, result.candidates.sort()]).toEqual(['ambiguous_variant', candidates]);
  });
});

describe('refusals', () => {
  it.each([
    ['NM_1.2:c.19G>T', 'ref_mismatch', /has C, not G/],
    ['NM_1.1:c.19G>T', 'ref_mismatch', /NM_1.1 is not installed/],
    ['NM_1.2:c.13_15dupTTT', 'ref_mismatch', /has CAG/],
    ['PLUS:p.Arg6Trp', 'ref_mismatch', /has Trp, not Arg/],
    ['NM_1.1:n.6A>G', 'unknown_transcript', /do not carry over/],
    ['NM_9.1:c.1A>G', 'unknown_transcript', /not installed/],
    ['NOSUCH:c.1A>G', 'unknown_transcript', /NOSUCH/],
    ['NM_1.2(MINUS):c.19C>T', 'invalid_variant', /not of MINUS/],
    ['NM_1.2:c.34G>A', 'invalid_variant', /ends at c.33/],
    ['NM_3.1:c.16+2G>A', 'invalid_variant', /no exon/],
    ['NM_3.1:c.17+21G>A', 'invalid_variant', /20 bases/],
    ['NM_3.1:c.17_18delGG', 'invalid_variant', /span 22/],
    ['NM_1.2:c.10CAG[4]', 'invalid_variant', /whole CAG repeat/],
    ['NM_1.2:c.18_16del', 'invalid_variant', /ends before/],
    ['NM_1.2:c.16_18insA', 'invalid_variant', /adjacent/],
    ['NM_1.2:c.19=', 'invalid_variant', /no variant/],
    ['NM_1.2:c.19C>T (p.P7S), NM_1.2:c.16T>C', 'invalid_variant', /not a change/],
    ['c.19C>T', 'invalid_variant', /accession/],
    ['P:g.54del', 'invalid_variant', /outside P/],
    ['NM_1.2:c.(1_5)_9del', 'unsupported_variant', /uncertain/],
    ['NM_1.2:c.16_17ins5', 'unsupported_variant', /spell out/],
    ['m.15A>G', 'no_sequence', /chrM:15/],
    ['NG_007400.1:g.8G>T', 'unknown_contig', /transcript or a chromosome/],
    ['NC_000017.10:g.8G>T', 'assembly_mismatch', /GRCh37/],
    ['chr17:g.8G>T', 'reference_not_installed', /data install/],
    [{ rsid: 'rs9' }, 'variant_not_found', /rs9/],
    [{ chrom: 'P', pos: 29, ref: 'C', alt: '<DEL>' }, 'unsupported_variant', /sv_annotation/],
  ])('%j is %s', (variant, code, detail) =>
    expect(outcome(bundle, variant)).toMatchObject({ code, detail: expect.stringMatching(detail) }),
  );

  it('answers any damaged name with an allele or a problem', () => {
    const pieces = fc.constantFrom(
      ...'0 1 17 99999999999 _ + - * ? ( ) [ ] ; A CAG > del ins dup inv = Trp fs'.split(' '),
    );
    const names = fc.tuple(
      fc.constantFrom('NM_3.1:c.', 'MINUS:p.', 'P:g.', ''),
      fc.array(pieces, { maxLength: 7 }),
    );
    fc.assert(
      fc.property(names, ([start, rest]) => {
        const { allele, detail } = outcome(bundle, start + rest.join(''));
        expect(allele ?? detail).not.toMatch(/undefined|NaN/);
      }),
      { seed: 1, numRuns: 3000 },
    );
  });
});

describe('the other assembly', () => {
  const shifted = { chrom: 'P', pos: 31, ref: 'C', alt: 'T' };

  it('is named when its bundle matches', async () => {
    const otherBundle = await toyBundle({ assembly: 'GRCh37', fasta: `>P\nTT${P}\n` });
    expect(outcome(bundle, shifted, { otherBundle }).detail).toMatch(/set assembly to GRCh37/);
    expect(outcome(bundle, shifted).detail).not.toMatch(/GRCh37/);
  });

  it('is named from the chain alone, with the variant as it lies here', async () => {
    const lifting = await toyBundle({
      fasta: `>P\n${P}\n`,
      chain: 'chain 1 P 55 + 2 55 P 53 + 0 53 1\n53\n',
    });
    expect(outcome(lifting, shifted)).toEqual({
      code: 'ref_mismatch',
      detail: expect.stringMatching(/GRCh37/),
      candidates: ['P 29 C T'],
    });
  });
});
