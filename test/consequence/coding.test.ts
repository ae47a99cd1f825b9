import { beforeAll, describe, expect, it } from 'vitest';
import { MINUS, PLUS, summary, toyAnnotator } from './toy.js';

let annotate;
beforeAll(async () => {
  const contigs = {
    P: PLUS,
    R: MINUS,
    MT: 'GCGCATTTGAATAAGGCCCTGCGC',
    SEC: 'GCGCATGAAATGACCCTAAGCGC',
    CUT: 'GCAAACCCGGGTT',
    EXT: 'GCGCATGAAATAACCCGGGTGAGC',
    GAP: `GCGCATGAAA${'N'.repeat(12)}CCCTAAGC`,
  };
  ({ annotate } = await toyAnnotator(contigs, [
    { id: 'plus', exons: [[1, 53]], cds: [11, 43] },
    { id: 'minus', contig: 'R', strand: '-', exons: [[1, 53]], cds: [11, 43] },
    { id: 'mito', contig: 'MT', exons: [[5, 20]], cds: [5, 20] },
    { id: 'seleno', contig: 'SEC', exons: [[1, 23]], cds: [5, 19] },
    { id: 'cut', contig: 'CUT', exons: [[1, 13]], cds: [1, 13], phase: 2 },
    { id: 'ext', contig: 'EXT', exons: [[2, 23]], cds: [5, 13] },
    { id: 'gap', contig: 'GAP', exons: [[1, 30]], cds: [5, 28] },
  ]));
});

const check = (record, expected) => expect(summary(annotate(record))).toBe(expected);

describe('a coding change', () => {
  it.each([
    ['P 29 C T', 'missense_variant c.19C>T p.Pro7Ser'],
    ['R 25 G A', 'missense_variant c.19C>T p.Pro7Ser'],
    ['P 28 G A', 'stop_gained c.18G>A p.Trp6Ter'],
    ['P 16 A G', 'synonymous_variant c.6A>G p.Lys2='],
    ['P 12 T C', 'start_lost c.2T>C p.Met1?'],
    ['P 42 A G', 'stop_retained_variant c.32A>G p.Ter11='],
    ['P 41 T C', 'stop_lost c.31T>C p.Ter11GlnextTer?'],
    ['EXT 11 T C', 'stop_lost c.7T>C p.Ter3GlnextTer3'],
    ['P 29 CC TA', 'stop_gained c.19_20delinsTA p.Pro7Ter'],
    ['P 29 CC GG', 'missense_variant c.19_20inv p.Pro7Gly'],
    ['P 28 GC CT', 'missense_variant c.18_19delinsCT p.Trp6_Pro7delinsCysSer'],
    ['P 16 ACAG A', 'inframe_deletion c.13_15del p.Gln5del'],
    ['R 28 ACTG A', 'inframe_deletion c.13_15del p.Gln5del'],
    ['P 28 G GTTT', 'inframe_insertion c.18_19insTTT p.Trp6_Pro7insPhe'],
    ['P 26 TGGCCA AAG', 'protein_altering_variant c.16_21delinsAAG p.Trp6_Pro7delinsLys'],
    ['P 28 GC G', 'frameshift_variant c.20del p.Pro7GlnfsTer?'],
    ['P 25 GT G', 'frameshift_variant c.16del p.Trp6GlyfsTer?'],
    ['P 31 A AT', 'frameshift_variant c.21_22insT p.Glu8Ter'],
    ['P 40 CT AC', 'stop_gained c.30_31delinsAC p.Tyr10_Ter11delinsTer'],
    ['R 42 A AT', 'start_retained_variant c.1dup p.Met1='],
    ['P 5 G A', '5_prime_UTR_variant c.-6G>A'],
    ['R 5 G A', '3_prime_UTR_variant c.*6C>T'],
    ['P 9 GCATG G', 'start_lost&5_prime_UTR_variant c.-1_3del'],
    ['P 40 CTAAG C', 'stop_lost&3_prime_UTR_variant c.31_*1del'],
  ])('%s is %s', check);

  it.each(['P 16 A ACAG', 'P 25 G GCAG', 'P 16 ACAGCAGCAG ACAGCAGCAGCAG', 'R 28 A ACTG', 'P 20 cag cagcag'])(
    'names the duplication %s in one way',
    (record) => check(record, 'inframe_insertion c.13_15dup p.Gln5dup'),
  );

  it('calls a stop that an insertion brings a stop gained, not a stop retained', () => {
    check('P 27 G GGTAGTT', 'stop_gained&inframe_insertion c.18_19insTAGTTG p.Trp6_Pro7insTer');
    check('P 27 G GGTAGT', 'stop_gained&frameshift_variant c.18_19insTAGTG p.Trp6_Pro7insTer');
  });

  it('loses the start codon to a deletion that begins before the transcript', () => {
    expect(annotate('MT 2 CGCATTT C').terms).toContain('start_lost');
  });

  it('gives positions, codons and the new stop', () => {
    expect(annotate('P 31 A AT').shown).toMatchObject({
      cdnaPosition: [31, 32],
      cdsPosition: [21, 22],
      proteinPosition: [7, 8],
      aminoAcids: '-/X',
      codons: '-/T',
      newStopCodon: 8,
    });
    expect(annotate('R 25 G A').shown).toMatchObject({ aminoAcids: 'P/S', codons: 'Cca/Tca', exons: [1, 1] });
  });
});

describe('an unusual CDS', () => {
  it.each([
    ['MT 10 A G', 'synonymous_variant c.6A>G p.Trp2='],
    ['MT 13 A G', 'synonymous_variant c.9A>G p.Met3='],
    ['MT 18 C A', 'missense_variant c.14C>A p.Pro5His'],
    ['MT 6 T C', 'start_lost c.2T>C p.Met1?'],
    ['MT 20 T C', 'incomplete_terminal_codon_variant&coding_sequence_variant c.16T>C'],
    ['SEC 13 A G', 'missense_variant c.9A>G p.Sec3Trp'],
    ['SEC 12 G A', 'stop_gained c.8G>A p.Sec3Ter'],
    ['SEC 14 C T', 'missense_variant c.10C>T p.Pro4Ser'],
    ['CUT 1 G A', 'coding_sequence_variant c.1G>A'],
    ['CUT 3 A T', 'stop_gained c.3A>T p.Lys2Ter'],
  ])('%s is %s', check);

  it('names mitochondrial changes with m.', () => {
    expect(annotate('chrM 10 A G').hgvsg).toBe('MT:m.10A>G');
  });
});

describe('a place without sequence', () => {
  it.each([
    ['GAP 15 A G', 'coding_sequence_variant c.11A>G'],
    ['GAP 15 AC A', 'frameshift_variant'],
    ['GAP 15 ACTT A', 'inframe_deletion'],
  ])('%s is only %s', (record, expected) => {
    check(record, expected);
    expect(annotate(record)).toMatchObject({ hasSequence: false, shown: { aminoAcids: null } });
  });

  it('does not look for a frameshift’s stop beyond it', () => {
    check('GAP 7 G GC', 'frameshift_variant c.3_4insC p.Lys2GlnfsTer?');
  });
});

describe('an allele that gets no consequence', () => {
  it.each([
    ['P 29 G T', 'ref_mismatch'],
    ['Z 29 C T', 'unknown_contig'],
    ['P 54 C T', 'outside_contig'],
    ['P 29 C C', 'same_as_reference'],
    ['P 29 C *', 'spanning_deletion'],
    ['P 29 C <NON_REF>', 'no_alternate'],
    ['P 29 C .', 'no_alternate'],
    ['P 29 C <DEL>', 'symbolic_allele'],
    ['P 29 C C]R:30]', 'symbolic_allele'],
    ['P 29 C R', 'invalid_allele'],
    ['P 29  T', 'invalid_allele'],
  ])('%s is %s', (record, reason) => expect(annotate(record)).toEqual({ status: 'skipped', reason }));
});
