import { Random } from '../../../common/random.js';
import { reverseComplement, translate } from '../../consequence/genetic-code.js';
import type { Span } from '../genome.js';

export interface DemoGene {
  symbol: string;
  transcript: string;
  chrom: string;
  strand: '+' | '-';
  start: number;
  end: number;
  /** In the order of transcription, as are the coding parts. */
  exons: Span[];
  codingParts: Span[];
  /** From the start codon to the stop codon, on the gene's strand. */
  cds: string;
}

export interface DemoGenome {
  contigs: Record<string, string>;
  genes: Record<string, DemoGene>;
}

/** Each contig's genes: name, strand, and the coding length of each exon. */
const LAYOUT: Record<string, [symbol: string, strand: '+' | '-', codingLengths: number[]][]> = {
  demo1: [
    ['DEMO1', '+', [151, 200, 180, 162, 207]],
    ['DEMO2', '-', [140, 193, 171, 216]],
  ],
  demo2: [
    ['DEMO3', '+', [120, 170, 145, 165]],
    ['DEMO4', '-', [210, 155, 175]],
  ],
  demo3: [
    ['DEMO5', '+', [180, 240]],
    ['DEMO6', '-', [130, 160, 190]],
  ],
};
const BETWEEN_GENES = 8000;
const UTR = { fivePrime: 90, threePrime: 250 };

export function demoGenome(): DemoGenome {
  const random = new Random(1);
  const genome: DemoGenome = { contigs: {}, genes: {} };
  for (const [chrom, genes] of Object.entries(LAYOUT)) {
    let sequence = randomBases(random, BETWEEN_GENES);
    for (const [symbol, strand, codingLengths] of genes) {
      const { bases, cds, exons, codingParts } = transcribedRegion(random, codingLengths);
      const [start, end] = [sequence.length + 1, sequence.length + bases.length];
      const place = (span: Span): Span =>
        strand === '+'
          ? { start: start + span.start - 1, end: start + span.end - 1 }
          : { start: end - span.end + 1, end: end - span.start + 1 };
      const transcript = `${symbol}T.1`;
      genome.genes[symbol] = {
        symbol,
        transcript,
        chrom,
        strand,
        start,
        end,
        cds,
        exons: exons.map(place),
        codingParts: codingParts.map(place),
      };
      sequence += (strand === '+' ? bases : reverseComplement(bases)) + randomBases(random, BETWEEN_GENES);
    }
    genome.contigs[chrom] = sequence;
  }
  return genome;
}

/** Where a base of the coding sequence, counted from 1, lies on the contig. */
export function positionOf({ codingParts, strand }: DemoGene, cdsPosition: number): number {
  let offset = cdsPosition - 1;
  for (const { start, end } of codingParts) {
    if (offset <= end - start) return strand === '+' ? start + offset : end - offset;
    offset -= end - start + 1;
  }
  throw new RangeError(`c.${cdsPosition} is beyond the coding sequence.`);
}

export function randomBases(random: Random, length: number): string {
  return Array.from({ length }, () => random.pick('ACGT')).join('');
}

function transcribedRegion(
  random: Random,
  codingLengths: number[],
): Pick<DemoGene, 'cds' | 'exons' | 'codingParts'> & { bases: string } {
  const cds = openReadingFrame(
    random,
    codingLengths.reduce((sum, length) => sum + length),
  );
  const codingParts: Span[] = [];
  let bases = randomBases(random, UTR.fivePrime);
  let used = 0;
  for (const length of codingLengths) {
    if (used > 0) bases += `GTAAGT${randomBases(random, random.between(600, 1400))}TTTCTCTTTTCAG`;
    codingParts.push({ start: bases.length + 1, end: bases.length + length });
    bases += cds.slice(used, (used += length));
  }
  bases += randomBases(random, UTR.threePrime);
  const exons = codingParts.map(({ start, end }, at) => ({
    start: at === 0 ? 1 : start,
    end: at === codingParts.length - 1 ? bases.length : end,
  }));
  return { bases, cds, exons, codingParts };
}

function openReadingFrame(random: Random, length: number): string {
  let cds = 'ATG';
  while (cds.length < length - 3) {
    const codon = randomBases(random, 3);
    if (translate(codon, false) !== '*') cds += codon;
  }
  return `${cds}TAA`;
}
