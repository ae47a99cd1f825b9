import { coordinatesOf } from '../../genomics/variant/candidates.js';
import { resolveVariant } from '../../genomics/variant/resolve.js';
import { toyBundle } from '../support/bundles.js';

/** One gene coding for MKQQQWPEEY*: on the plus strand of P, the minus strand of R, and with an intron on S. */
export const P = 'GCGCGCGCGCATGAAACAGCAGCAGTGGCCAGAAGAGTACTAAGCGCGCGCGC';
export const R = 'GCGCGCGCGCTTAGTACTCTTCTGGCCACTGCTGCTGTTTCATGCGCGCGCGC';
const S = `${P.slice(0, 27)}GTAAGTCCTTTCTCTTGCAG${P.slice(27)}`;

function gene(contig, strand, symbol, id, exons, [cdsStart, cdsEnd]) {
  const line = (type, [start, end], attributes) =>
    [contig, '.', type, start, end, '.', strand, type === 'CDS' ? 0 : '.', attributes].join('\t');
  const span = [exons[0][0], exons.at(-1)[1]];
  return [
    line('gene', span, `ID=gene-${symbol};Name=${symbol};gene=${symbol};gene_biotype=protein_coding`),
    line('mRNA', span, `ID=rna-${id};Parent=gene-${symbol};gene=${symbol};transcript_id=${id}`),
    ...exons.flatMap(([start, end]) => [
      line('exon', [start, end], `Parent=rna-${id}`),
      line('CDS', [Math.max(start, cdsStart), Math.min(end, cdsEnd)], `Parent=rna-${id}`),
    ]),
  ];
}

export function vcfText(...records) {
  const lines = records.map((record) => record.replaceAll(' ', '\t'));
  return ['##fileformat=VCFv4.2', '#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO', ...lines, ''].join('\n');
}

/** `NM_4.1` has one more base than P after c.6. */
export function toyGenes(layers = {}) {
  const transcripts = [
    '##gff-version 3',
    ...gene('P', '+', 'PLUS', 'NM_1.2', [[6, 48]], [11, 43]),
    ...gene('P', '+', 'GAPPED', 'NM_4.1', [[11, 43]], [11, 43]),
    'P\t.\tcDNA_match\t11\t43\t.\t+\t.\tID=aln1;Target=NM_4.1 1 34 +;Gap=M6 I1 M27',
    ...gene('R', '-', 'OWN', 'lab_tx.1', [[6, 48]], [11, 43]),
    ...gene('R', '-', 'MINUS', 'NM_2.1', [[6, 48]], [11, 43]),
    ...gene(
      'S',
      '+',
      'SPLICED',
      'NM_3.1',
      [
        [6, 27],
        [48, 68],
      ],
      [11, 63],
    ),
  ];
  return toyBundle({
    fasta: `>P\n${P}\n>R\n${R}\n>S\n${S}\n>chrM\nGATCACAGGTNNNNNNNNNN\n`,
    transcripts: `${transcripts.join('\n')}\n`,
    dbsnp: vcfText('P 28 rs1 G A . . RS=1', 'P 29 rs2 C A,T . . RS=2'),
    ...layers,
  });
}

export const spell = (coordinates) => Object.values(coordinates).join(' ');

/** The allele as text with its warnings' codes, or the problem's code, detail and candidates. */
export function outcome(bundle, variant, options) {
  try {
    const { allele, warnings } = resolveVariant(
      bundle,
      typeof variant === 'string' ? { hgvs: variant } : variant,
      options,
    );
    return { allele: spell(coordinatesOf(allele)), warnings: warnings.map(({ code }) => code) };
  } catch (error) {
    if (!error.data) throw error;
    return {
      code: error.code,
      detail: error.message,
      candidates: error.data.extensions?.candidates.map(spell),
    };
  }
}
