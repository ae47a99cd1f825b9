import fc from 'fast-check';
import { beforeAll, describe, expect, it } from 'vitest';
import { reverseComplement, translate } from '../../genomics/consequence/genetic-code.js';
import { genomeToTranscript, transcriptToGenome } from '../../genomics/consequence/mapping.js';
import { transcriptsLayer } from '../../genomics/reference/layers/transcripts/index.js';
import { CDS, summary, toyAnnotator } from './toy.js';

// Exons 101-126 and 188-224, with the CDS from 111 to 204. The intron splits codon 6.
const FLANK = 'ACGGTCATTC'.repeat(10);
const INTRON = `GTAAGTACGC${'ATCGGACTAGC'.repeat(4)}TTTCCAG`;
const UTR = 'GCTAGCATGACGTTAAGCAC';
const FORWARD = `${FLANK}GCGCGCGCAC${CDS.slice(0, 16)}${INTRON}${CDS.slice(16)}${UTR}${FLANK.repeat(60)}`;
const EXONS = [
  [101, 126],
  [188, 224],
];
const mirror = (pos) => FORWARD.length + 1 - pos;

let bundle, annotate;
beforeAll(async () => {
  const mirrored = EXONS.map(([start, end]) => [mirror(end), mirror(start)]).reverse();
  ({ bundle, annotate } = await toyAnnotator(
    { P: FORWARD, R: reverseComplement(FORWARD), N: FORWARD, D: FORWARD },
    [
      { id: 'plus', exons: EXONS, cds: [111, 204] },
      { id: 'minus', contig: 'R', strand: '-', exons: mirrored, cds: [mirror(204), mirror(111)] },
      { id: 'rna', contig: 'N', exons: EXONS, more: 'transcript_type=lncRNA' },
      {
        id: 'nmd',
        contig: 'D',
        exons: EXONS,
        cds: [111, 204],
        more: 'transcript_type=nonsense_mediated_decay',
      },
    ],
  ));
});

function substitute(contig, pos) {
  const ref = FORWARD[pos - 1];
  const alt = ref === 'A' ? 'C' : 'A';
  if (contig !== 'R') return annotate(`${contig} ${pos} ${ref} ${alt}`);
  return annotate(`R ${mirror(pos)} ${reverseComplement(ref)} ${reverseComplement(alt)}`);
}

describe.each(['P', 'R'])('around the intron on %s', (contig) => {
  it.each([
    [100, 'upstream_gene_variant'],
    [123, 'missense_variant c.13C>A p.Gln5Lys'],
    [126, 'missense_variant&splice_region_variant c.16T>A p.Trp6Arg'],
    [128, 'splice_donor_variant c.16+2T>A'],
    [129, 'splice_donor_region_variant&intron_variant c.16+3A>C'],
    [131, 'splice_donor_5th_base_variant&intron_variant c.16+5G>A'],
    [134, 'splice_region_variant&intron_variant c.16+8C>A'],
    [157, 'intron_variant c.16+31G>A'],
    [158, 'intron_variant c.17-30C>A'],
    [170, 'intron_variant c.17-18A>C'],
    [171, 'splice_polypyrimidine_tract_variant&intron_variant c.17-17T>A'],
    [185, 'splice_region_variant&splice_polypyrimidine_tract_variant&intron_variant c.17-3C>A'],
    [186, 'splice_acceptor_variant c.17-2A>C'],
    [188, 'stop_gained&splice_region_variant c.17G>A p.Trp6Ter'],
    [5224, 'downstream_gene_variant'],
    [5225, 'intergenic_variant'],
  ])('base %i is %s', (pos, expected) => expect(summary(substitute(contig, pos))).toBe(expected));

  it('numbers exons and introns along the transcript', () => {
    expect(substitute(contig, 123).shown).toMatchObject({ exons: [1, 1], introns: null });
    expect(substitute(contig, 150).shown).toMatchObject({ exons: null, introns: [1, 1] });
    expect(substitute(contig, 230).shown).toMatchObject({ exons: null, distance: 6 });
  });
});

it('marks non-coding and decayed transcripts', () => {
  expect(summary(substitute('N', 123))).toBe('non_coding_transcript_exon_variant n.23C>A');
  expect(summary(substitute('N', 157))).toBe('intron_variant&non_coding_transcript_variant n.26+31G>A');
  expect(substitute('N', 128).terms).toEqual(['splice_donor_variant', 'non_coding_transcript_variant']);
  expect(substitute('D', 123).terms).toEqual(['missense_variant', 'NMD_transcript_variant']);
  expect(substitute('D', 157).terms).toEqual(['intron_variant', 'NMD_transcript_variant']);
});

it('calls the loss of a whole transcript an ablation', () => {
  expect(annotate(`P 90 ${FORWARD.slice(89, 240)} ${FORWARD[89]}`).terms).toEqual(['transcript_ablation']);
});

describe('for any position or change', () => {
  const bases = (maxLength) => fc.string({ unit: fc.constantFrom(...'ACGT'), maxLength });
  const edits = (min, max) => fc.tuple(fc.integer({ min, max }), fc.nat(6), bases(7));
  const record = (contig, sequence, pos, length, inserted) =>
    `${contig} ${pos - 1} ${sequence.slice(pos - 2, pos - 1 + length)} ${sequence[pos - 2]}${inserted}`;
  const holds = (arbitrary, check) => fc.assert(fc.property(arbitrary, check), { seed: 3, numRuns: 1500 });

  it('maps to the transcript and back', () => {
    const transcripts = ['plus', 'minus', 'rna'].flatMap((id) =>
      bundle.layer(transcriptsLayer).byAccession(id),
    );
    holds(
      fc.tuple(fc.constantFrom(...transcripts), fc.integer({ min: -50, max: 170 })),
      ([transcript, offset]) => {
        const pos = transcript.start + offset;
        expect(transcriptToGenome(transcript, genomeToTranscript(transcript, pos))).toBe(pos);
      },
    );
  });

  it('has the same c. name on either strand', () => {
    holds(edits(111, 212), ([pos, length, inserted]) => {
      const forward = annotate(record('P', FORWARD, pos, length, inserted));
      const start = mirror(pos + length - 1);
      const reverse = annotate(
        record('R', reverseComplement(FORWARD), start, length, reverseComplement(inserted)),
      );
      expect(reverse.shown?.hgvsc?.replace('minus', 'plus')).toBe(forward.shown?.hgvsc);
    });
  });

  it('puts the new stop where translating the changed transcript does', () => {
    holds(edits(191, 196), ([pos, length, inserted]) => {
      const { shown } = annotate(record('P', FORWARD, pos, length, inserted));
      if (!shown?.coding?.codons) return;
      const spliced =
        CDS.slice(0, 16) + FORWARD.slice(187, pos - 1) + inserted + FORWARD.slice(pos - 1 + length, 224);
      const stop = translate(spliced, false).indexOf('*') + 1;
      const unmoved = 11 + (inserted.length - length) / 3;
      expect(shown.newStopCodon ?? (Number.isInteger(unmoved) ? unmoved : 0)).toBe(stop);
    });
  });
});

describe.each(['P', 'R'])('a duplication across an exon border on %s', (contig) => {
  const duplicate = (first, last) => {
    const bases = FORWARD.slice(first - 1, last);
    if (contig === 'P') return annotate(`P ${last} ${bases.at(-1)} ${bases.at(-1)}${bases}`);
    const unit = reverseComplement(bases);
    return annotate(`R ${mirror(first)} ${unit.at(-1)} ${unit.at(-1)}${unit}`);
  };

  it.each([
    [182, 193, 'inframe_insertion', 'c.17-6_22dup', 'p.Pro7_Glu8insValProGlyPro'],
    [120, 131, 'inframe_insertion', 'c.10_16+5dup', 'p.Gln5_Trp6insCysLysGlnGln'],
    [182, 194, 'frameshift_variant'],
    [119, 131, 'frameshift_variant'],
  ])('of %i-%i is judged in the exon', (first, last, term, hgvsc, hgvsp) => {
    const { terms, shown } = duplicate(first, last);
    expect(terms).toContain(term);
    expect(shown.duplicatesSpliceSite).toBe(true);
    if (hgvsc) expect(summary({ terms: [], shown })).toBe(` ${hgvsc} ${hgvsp}`);
  });

  it('stays intronic where it cannot reach the exon', () => {
    expect(duplicate(172, 183).terms).toContain('intron_variant');
  });
});

describe('one allele', () => {
  const edit = fc.record({
    start: fc.integer({ min: 105, max: 215 }),
    removed: fc.nat(7),
    inserted: fc.stringMatching(/^[ACGT]{0,7}$/),
  });
  const spell = ({ start, removed, inserted }, before, after) => {
    const [head, tail] = [
      FORWARD.slice(start - 1 - before, start - 1),
      FORWARD.substr(start - 1 + removed, after),
    ];
    return [start - before, head + FORWARD.substr(start - 1, removed) + tail, head + inserted + tail];
  };

  it('has one consequence however it is padded, and in either letter case', () => {
    const property = fc.property(edit, fc.nat(9), fc.integer({ min: 1, max: 9 }), (change, before, after) => {
      const plain = annotate(`P ${spell(change, 1, 0).join(' ')}`);
      fc.pre(plain.status === 'annotated');
      const padded = annotate(`P ${spell(change, before, after).join(' ').toLowerCase()}`);
      expect([padded.allele, summary(padded)]).toEqual([plain.allele, summary(plain)]);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  it('has one c. name on either strand', () => {
    const property = fc.property(edit, (change) => {
      const [pos, ref, alt] = spell(change, 1, 1);
      // Nearer the start, a repeat lets an indel be written outside the transcript, where it has no name.
      fc.pre(ref !== alt && change.start > 110);
      const mirrored = annotate(
        `R ${mirror(pos + ref.length - 1)} ${reverseComplement(ref)} ${reverseComplement(alt)}`,
      );
      const plain = annotate(`P ${pos} ${ref} ${alt}`);
      fc.pre(plain.change.ref === '' || plain.change.alt === '');
      expect(mirrored.shown.hgvsc?.split(':')[1]).toBe(plain.shown.hgvsc?.split(':')[1]);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
