import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, describe, expect, it } from 'vitest';
import { AlleleAnnotator } from '../../genomics/annotation/annotator.js';
import { transcriptToGenome } from '../../genomics/consequence/mapping.js';
import { genesLayer } from '../../genomics/reference/layers/genes/index.js';
import { transcriptsLayer } from '../../genomics/reference/layers/transcripts/index.js';
import { StructuralAnnotator } from '../../genomics/structural/annotator.js';
import { record } from '../structural/toy.js';
import { toyBundle } from '../support/bundles.js';
import { temporaryDirectory } from '../support/temporary.js';
import { fasta, gff, MINUS, PLUS, summary, transcript } from './toy.js';

const GENOME = fasta({ P: PLUS, R: MINUS, chr17: PLUS });

async function install(transcripts, layers = {}) {
  const bundle = await toyBundle({ fasta: GENOME, transcripts, ...layers });
  const annotator = new AlleleAnnotator(bundle);
  return { bundle, reader: bundle.layer(transcriptsLayer), annotate: annotator.annotate.bind(annotator) };
}

const ENSEMBL = gff(
  '17 gene 1 53 + . ID=gene:ENSG01;Name=OLD;gene_id=ENSG01;description=toy [Source:HGNC Symbol%3BAcc:HGNC:7]',
  '17 mRNA 1 53 + . ID=transcript:ENST01;Parent=gene:ENSG01;biotype=protein_coding;transcript_id=ENST01;version=4',
  '17 exon 1 53 + . Parent=transcript:ENST01',
  '17 CDS 11 43 + 0 ID=CDS:ENSP01;Parent=transcript:ENST01;protein_id=ENSP01;version=2',
);

function refseq({ contig = 'P', strand = '+', note = '', cds = '' } = {}, ...more) {
  return gff(
    `${contig} CDS 11 43 ${strand} 0 ID=cds-NP_1.1;Parent=rna-NM_1.2;protein_id=NP_1.1;${cds}`,
    `${contig} exon 11 43 ${strand} . Parent=rna-NM_1.2`,
    `${contig} mRNA 11 43 ${strand} . ID=rna-NM_1.2;Parent=gene-TOY;transcript_id=NM_1.2;tag=MANE Select;${note}`,
    `${contig} gene 11 43 ${strand} . ID=gene-TOY;Dbxref=GeneID:9,HGNC:HGNC:7;gene=TOY;gene_biotype=protein_coding`,
    ...more,
  );
}

describe('a GFF3 file', () => {
  it('is read in Ensembl’s style', async () => {
    const { reader } = await install(ENSEMBL);
    expect(reader.byAccession('ENSP01')).toMatchObject([
      { id: 'ENST01.4', proteinId: 'ENSP01.2', geneId: 'ENSG01', symbol: 'OLD', hgncId: 'HGNC:7' },
    ]);
  });

  it('is read in RefSeq’s style, with accessions for contigs and children before parents', async () => {
    const { reader } = await install(refseq({ contig: 'NC_000017.11' }));
    expect(reader.byGene('toy')).toMatchObject([
      { id: 'NM_1.2', geneId: '9', hgncId: 'HGNC:7', mane: 'select', contig: { name: 'chr17' } },
    ]);
  });

  it.each([
    [
      'no exon lines',
      ['P gene 11 43 + . ID=TOY', 'P mRNA 11 43 + . ID=t;Parent=TOY', 'P CDS 11 43 + 0 Parent=t'],
    ],
    ['a CDS directly on its gene', ['P gene 11 43 + . ID=g;Name=TOY', 'P CDS 11 43 + . Parent=g']],
    [
      'the stop codon apart',
      [
        'P mRNA 1 53 + . ID=t;gene_name=TOY',
        'P exon 1 53 + . Parent=t',
        'P CDS 11 40 + 0 Parent=t',
        'P stop_codon 41 43 + 0 Parent=t',
      ],
    ],
  ])('may have %s', async (_, lines) => {
    const { annotate } = await install(gff(lines));
    expect(annotate('P', 41, 'T', 'C')).toMatchObject({
      terms: ['stop_lost'],
      shown: { transcript: { symbol: 'TOY' } },
    });
  });

  it('may recode a codon', async () => {
    const { annotate } = await install(refseq({ cds: 'transl_except=(pos:26..28%2Caa:Sec)' }));
    expect(annotate('P', 26, 'T', 'C').shown.hgvsp).toBe('NP_1.1:p.Sec6Arg');
  });

  it('gives a microRNA its mature part', async () => {
    const { annotate } = await install(
      gff(
        'P primary_transcript 5 50 + . ID=rna-NR_1.1;transcript_id=NR_1.1',
        'P exon 5 50 + . Parent=rna-NR_1.1',
        'P miRNA 20 40 + . ID=rna-MIR;Parent=rna-NR_1.1',
        'P exon 20 40 + . Parent=rna-MIR',
      ),
    );
    expect(annotate('P', 29, 'C', 'T').consequences.map(({ terms }) => terms)).toEqual([
      ['mature_miRNA_variant'],
    ]);
    expect(annotate('P', 12, 'T', 'C').terms).toEqual(['non_coding_transcript_exon_variant']);
  });

  it.each([
    ['P\tx\texon\t1\t9\t.\t+\t.\tgene_id "a";\n', /line 1: this is GTF/],
    ['##gff-version 3\nP exon 1 9\n', /line 2: GFF3 has 9/],
    [gff('P exon 9 1 + . Parent=t'), /line 2: the start and end/],
    [gff('P gene 1 9 + . ID=g'), /holds no transcripts/],
  ])('is refused when broken', (text, message) => expect(install(text)).rejects.toThrow(message));
});

describe('several sources', () => {
  it('keep every transcript, and the earlier version of one', async () => {
    const later = gff(
      transcript({ id: 'ENST01.9', contig: '17', gene: 'ENSG01', exons: [[5, 50]] }),
      transcript({ id: 'ENST02.1', contig: '17', gene: 'ENSG01', exons: [[5, 50]] }),
    );
    const { reader } = await install([ENSEMBL, later]);
    expect(reader.byGene('OLD').map(({ id, lowConfidence }) => [id, lowConfidence])).toEqual([
      ['ENST01.4', false],
      ['ENST02.1', true],
    ]);
  });

  it('take current symbols from HGNC, and partners from MANE', async () => {
    const { bundle, reader, annotate } = await install(ENSEMBL, {
      genes:
        'hgnc_id\tsymbol\tprev_symbol\talias_symbol\nHGNC:7\tNEW\t"OLD|OLDER"\tNICK\nHGNC:8\tOTHER\t\tOLD\n',
      mane: '#symbol\tRefSeq_nuc\tRefSeq_prot\tEnsembl_nuc\tEnsembl_prot\tMANE_status\nNEW\tNM_1.2\tNP_1.1\tENST01.4\tENSP01.2\tMANE Select\n',
    });
    expect(bundle.layer(genesLayer).search('old')).toMatchObject([{ symbol: 'NEW' }]);
    expect(reader.byGene('OLDER')).toEqual(reader.byAccession('NM_1.1'));
    expect(annotate('17', 29, 'C', 'T').shown).toMatchObject({
      transcript: { symbol: 'NEW', mane: 'select' },
      hgvsc: 'ENST01.4:c.19C>T',
      partnerHgvsc: 'NM_1.2:c.19C>T',
      partnerHgvsp: 'NP_1.1:p.Pro7Ser',
    });
  });
});

describe('a transcript that differs from the genome', () => {
  const at = (base) => ({ base, offset: 0, afterEnd: false });

  it.each([
    ['P', '+', 29, 'C', 'T'],
    ['R', '-', 25, 'G', 'A'],
  ])('is numbered along its alignment on %s', async (contig, strand, pos, ref, alt) => {
    const match = `${contig} cDNA_match 11 43 ${strand} . ID=aln;Target=NM_1.2 1 34 +;Gap=M6 I1 M27`;
    const { reader, annotate } = await install(refseq({ contig, strand }, match));
    const [model] = reader.byAccession('NM_1.2');
    expect(transcriptToGenome(model, at(20))).toBe(pos);
    expect(transcriptToGenome(model, at(7))).toBeNull();
    expect(annotate(contig, pos, ref, alt).shown.hgvsc).toBe('NM_1.2:c.20C>T');
  });

  it('names a change among bases that only the genome has as their insertion', async () => {
    const { annotate } = await install(
      refseq({}, 'P cDNA_match 11 43 + . Target=NM_1.2 1 30 +;Gap=M6 D3 M24'),
    );
    expect(summary(annotate('P', 18, 'A', 'T'))).toBe('inframe_insertion c.7_8insTGC p.Lys2_Gln3insLeu');
    expect(summary(annotate('P', 29, 'C', 'T'))).toBe('missense_variant c.16C>T p.Pro6Ser');
  });

  it('gets no names where the alignment is not given', async () => {
    const note = 'Note=The RefSeq transcript has 1 frameshift compared to this genomic sequence';
    const { annotate } = await install(refseq({ note }));
    expect(summary(annotate('P', 29, 'C', 'T'))).toBe('coding_sequence_variant');
  });
});

it('reads a file whose contigs alternate from line to line', async () => {
  const lines = (contig, strand) => [
    `${contig} exon 1 53 ${strand} . Parent=on${contig}`,
    `${contig} CDS 11 43 ${strand} 0 Parent=on${contig}`,
    `${contig} mRNA 1 53 ${strand} . ID=on${contig};gene_name=GENE${contig}`,
  ];
  const minus = lines('R', '-');
  const { annotate } = await install(gff(...lines('P', '+').flatMap((line, at) => [line, minus[at]])));
  const shown = [annotate('P', 28, 'G', 'A'), annotate('R', 26, 'C', 'T')].map(({ shown }) => shown);
  expect(shown.map(({ transcript, hgvsc }) => `${transcript.symbol} ${hgvsc}`)).toEqual([
    'GENEP onP:c.18G>A',
    'GENER onR:c.18G>A',
  ]);
});

describe('gene models that do not fit or do not reach', () => {
  const gene = (contig, strand, cds) =>
    transcript({ id: `T${contig}`, contig, strand, exons: [[1, 53]], cds });

  it('get the stop codon that a converted GTF leaves out of the CDS', async () => {
    const { annotate } = await install(gff(gene('P', '+', [11, 40]), gene('R', '-', [14, 43])));
    for (const annotation of [annotate('P', 41, 'T', 'C'), annotate('R', 13, 'A', 'G')])
      expect(summary(annotation)).toBe('stop_lost c.31T>C p.Ter11GlnextTer?');
  });

  it('are read whatever the case of their types, and refused where they count from 0', async () => {
    const lines = (start) =>
      gff('P mrna 1 53 + . ID=t', `P Exon ${start} 53 + . Parent=t`, 'P cds 11 43 + 0 Parent=t');
    expect((await install(lines(1))).annotate('P', 28, 'G', 'A').terms).toEqual(['stop_gained']);
    await expect(install(lines(0))).rejects.toThrow('line 3: GFF3 counts from 1');
  });

  it('say nothing outside their covers', async () => {
    const { annotate, bundle } = await install({
      text: gff(gene('P', '+', [11, 43])),
      covers: 'P\t0\t53\nR\t0\t20\n',
    });
    expect(annotate('R', 5, 'G', 'A').terms).toEqual(['intergenic_variant']);
    expect(annotate('R', 45, 'C', 'A')).toMatchObject({ terms: [], impact: null });
    const geneCount = (text) => new StructuralAnnotator(bundle).annotate(record(text), 0).sv.gene_count;
    expect([geneCount('R 2 N <DEL> END=15'), geneCount('R 2 N <DEL> END=45')]).toEqual([0, null]);
  });

  describe('on a real chromosome', () => {
    const CHR21_LENGTH = 46_709_983;
    // One home and one file, so that the genome is built once.
    const home = temporaryDirectory();
    const genome = { path: join(home, 'genome.fa') };
    beforeAll(() =>
      writeFileSync(genome.path, fasta({ P: PLUS, chr21: PLUS.repeat(13).padEnd(CHR21_LENGTH, 'N') })),
    );
    const genes = (shift) =>
      Array.from({ length: 12 }, (_, index) => {
        const cds = [11, 43].map((pos) => pos + 53 * index + shift);
        return transcript({ id: `T${index}`, contig: 'chr21', exons: [cds], cds });
      });

    it('are refused where their codons show them to be misplaced', async () => {
      await expect(install(gff(genes(5)), { home, fasta: genome })).rejects.toThrow(
        'likely on GRCh37: 12 of the 12',
      );
      const { annotate } = await install(gff(genes(0)), { home, fasta: genome });
      expect(annotate('chr21', 28, 'G', 'A').terms).toEqual(['stop_gained']);
    });

    it('do not call it intergenic where they have no gene on it', async () => {
      const { annotate } = await install(gff(gene('P', '+', [11, 43])), { home, fasta: genome });
      expect(annotate('chr21', 28, 'G', 'A')).toMatchObject({ terms: [], impact: null });
    });
  });
});

it('a stop that lands on the old one by chance does not hide changed residues', async () => {
  const { annotate } = await install(gff(transcript({ id: 'T', exons: [[1, 53]], cds: [11, 43] })));
  expect(annotate('P', 38, 'TACTAAG', 'CCCTGA').terms).toContain('protein_altering_variant');
  expect(annotate('P', 40, 'CTAAG', 'TTGA').terms).toEqual(['stop_retained_variant', '3_prime_UTR_variant']);
});
