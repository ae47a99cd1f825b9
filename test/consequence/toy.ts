import { AlleleAnnotator } from '../../genomics/annotation/annotator.js';
import { reverseComplement } from '../../genomics/consequence/genetic-code.js';
import { toyBundle } from '../support/bundles.js';

/** Codes for MKQQQWPEEY*. */
export const CDS = 'ATGAAACAGCAGCAGTGGCCAGAAGAGTACTAA';
export const PLUS = `GCGCGCGCGC${CDS}GCGCGCGCGC`;
export const MINUS = reverseComplement(PLUS);

export function fasta(contigs) {
  return Object.entries(contigs)
    .map(([name, bases]) => `>${name}\n${bases}\n`)
    .join('');
}

/** GFF3 from lines of `seqid type start end strand phase attributes`. */
export function gff(...lines) {
  const columns = (line) => {
    const [seqid, type, start, end, strand, phase, ...attributes] = line.trim().split(' ');
    return [seqid, 'test', type, start, end, '.', strand, phase, attributes.join(' ')].join('\t');
  };
  return ['##gff-version 3', ...lines.flat(2).map(columns), ''].join('\n');
}

/** The lines of one transcript, in GENCODE's style. `exons` and `cds` are `[start, end]` pairs. */
export function transcript({
  id,
  contig = 'P',
  strand = '+',
  gene = id,
  exons,
  cds = null,
  phase = 0,
  more = '',
}) {
  const coding = exons
    .map(([start, end]) => cds && [Math.max(start, cds[0]), Math.min(end, cds[1])])
    .filter((piece) => piece && piece[0] <= piece[1]);
  return [
    `${contig} transcript ${exons[0][0]} ${exons.at(-1)[1]} ${strand} . ID=${id};gene_id=${gene};gene_name=${gene};${more}`,
    ...exons.map(([start, end]) => `${contig} exon ${start} ${end} ${strand} . Parent=${id}`),
    ...coding.map(([start, end]) => `${contig} CDS ${start} ${end} ${strand} ${phase} Parent=${id}`),
  ];
}

export async function toyAnnotator(contigs, transcripts, { options = {}, ...layers } = {}) {
  const bundle = await toyBundle({
    fasta: fasta(contigs),
    transcripts: gff(transcripts.map(transcript)),
    ...layers,
  });
  const annotator = new AlleleAnnotator(bundle, options);
  /** Takes `CHROM POS REF ALT`. */
  const annotate = (record) => {
    const [chrom, pos, ref, alt] = record.split(' ');
    return annotator.annotate(chrom, Number(pos), ref, alt);
  };
  return { bundle, annotator, annotate };
}

/** The terms and names on the shown transcript, as one line without accessions. */
export function summary({ terms, shown }) {
  const names = [shown?.hgvsc, shown?.hgvsp].filter(Boolean).map((name) => name.replace(/.*:/, ''));
  return [terms.join('&'), ...names].join(' ');
}

export function vcf(infoHeaders, ...records) {
  const header = infoHeaders.map((id) => `##INFO=<ID=${id},Number=.,Type=String,Description="">`);
  const columns = '#CHROM POS ID REF ALT QUAL FILTER INFO';
  return [
    '##fileformat=VCFv4.2',
    ...header,
    ...[columns, ...records].map((line) => line.replaceAll(' ', '\t')),
    '',
  ].join('\n');
}
