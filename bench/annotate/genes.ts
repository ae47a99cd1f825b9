import type { Random } from '../../common/random.js';
import { reverseComplement, translate } from '../../genomics/consequence/genetic-code.js';
import type { Span } from '../../genomics/reference/genome.js';

export interface GenePlace extends Span {
  number: number;
  chrom: string;
}

const TRANSCRIPTS = 6;
const FIVE_PRIME_UTR = 150;
const THREE_PRIME_UTR = 900;

/** Exons and their coding parts, counted from the gene's 5' end. */
interface GeneModel {
  exons: Span[];
  codingParts: Span[];
}

/** Writes a gene with an open reading frame into `sequence`, and gives its lines in Ensembl's GFF3. */
export function plantGene(random: Random, sequence: Buffer, place: GenePlace): string {
  const length = place.end - place.start + 1;
  const strand = random.pick('+-');
  const model = layOut(random, length);
  const onContig = ({ start, end }: Span): Span =>
    strand === '+'
      ? { start: place.start + start - 1, end: place.start + end - 1 }
      : { start: place.end - end + 1, end: place.end - start + 1 };
  const write = (start: number, bases: string): void => {
    const at = onContig({ start, end: start + bases.length - 1 }).start - 1;
    sequence.write(strand === '+' ? bases : reverseComplement(bases), at, 'latin1');
  };
  model.codingParts.forEach(({ start, end }, index) => {
    // Every junction splits a codon that begins with C or G, so any exon can be skipped without making a stop.
    const isLast = index === model.exons.length - 1;
    const opening = index === 0 ? 'ATG' : random.pick(['AG', 'TG', 'CC']);
    const closing = isLast ? 'TAA' : random.pick('CG');
    write(
      start,
      opening + senseCodons(random, (end - start + 1 - opening.length - closing.length) / 3) + closing,
    );
    if (index > 0) write(start - 2, 'AG');
    if (!isLast) write(end + 1, 'GT');
  });

  const line = (type: string, span: Span, phase: string, attributes: string): string =>
    `${[place.chrom, 'bench', type, span.start, span.end, '.', strand, phase, attributes].join('\t')}\n`;
  const geneId = accession('ENSG', place.number);
  let gff = line(
    'gene',
    place,
    '.',
    `ID=gene:${geneId};Name=GENE${place.number};biotype=protein_coding;gene_id=${geneId};version=1`,
  );
  for (let isoform = 0; isoform < TRANSCRIPTS; isoform++) {
    const id = accession('ENST', place.number * TRANSCRIPTS + isoform);
    const protein = id.replace('ENST', 'ENSP');
    const tag = isoform === 0 ? ';tag=basic,Ensembl_canonical,MANE_Select' : '';
    gff += line(
      'mRNA',
      place,
      '.',
      `ID=transcript:${id};Parent=gene:${geneId};biotype=protein_coding${tag};transcript_id=${id};version=1`,
    );
    const kept = model.exons.map((_, index) => index).filter((index) => isoform === 0 || index !== isoform);
    for (const index of strand === '+' ? kept : kept.toReversed()) {
      gff += line('exon', onContig(model.exons[index]), '.', `Parent=transcript:${id}`);
      gff += line(
        'CDS',
        onContig(model.codingParts[index]),
        index === 0 ? '0' : '2',
        `ID=CDS:${protein};Parent=transcript:${id};protein_id=${protein};version=1`,
      );
    }
  }
  return gff;
}

function layOut(random: Random, length: number): GeneModel {
  const count = random.between(8, 14);
  const spacing = Math.floor((length - THREE_PRIME_UTR - 400) / (count - 1));
  const codingParts = Array.from({ length: count }, (_, index) => {
    const bases = 3 * random.between(25, 75);
    if (index === 0) return { start: FIVE_PRIME_UTR + 1, end: FIVE_PRIME_UTR + bases + 1 };
    if (index === count - 1)
      return { start: length - THREE_PRIME_UTR - bases - 1, end: length - THREE_PRIME_UTR };
    const start = index * spacing + random.between(-spacing >> 2, spacing >> 2);
    return { start, end: start + bases - 1 };
  });
  const exons = codingParts.map(({ start, end }, index) => ({
    start: index === 0 ? 1 : start,
    end: index === count - 1 ? length : end,
  }));
  return { exons, codingParts };
}

function senseCodons(random: Random, count: number): string {
  let bases = '';
  while (bases.length < 3 * count) {
    const codon = random.pick('ACGT') + random.pick('ACGT') + random.pick('ACGT');
    if (translate(codon, false) !== '*') bases += codon;
  }
  return bases;
}

function accession(prefix: string, number: number): string {
  return prefix + String(number).padStart(11, '0');
}
