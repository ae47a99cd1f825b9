import { exonNumber, preferenceRank, type Transcript } from '../../consequence/transcript.js';
import { lineBatches, type TextSource } from '../../formats/text/lines.js';
import type { Bundle } from '../../reference/bundle.js';
import type { Span } from '../../reference/genome.js';
import { transcriptsLayer } from '../../reference/layers/transcripts/index.js';
import type { Region } from '../reference/layout.js';
import { rounded, sum } from '../../../common/statistics.js';
import type { IntervalDepth } from './interval-depths.js';

export interface Exon extends Region {
  gene: string;
  transcript: string;
  number: number;
}

export interface ExonCoverage extends Span {
  transcript: string;
  exon: number;
  chrom: string;
  mean_depth: number;
  /** Its stretches that have too few reads, or lie outside the targets. */
  gaps: Span[];
}

export interface GeneCoverage {
  gene: string;
  bases: number;
  /** The share of them that is in no gap. */
  covered_share: number;
  mean_depth: number;
  exons: ExonCoverage[];
}

/** The canonical splice sites. */
const SPLICE_BASES = 2;
const HEADER = ['##format=1', '#gene\ttranscript\texon\tchrom\tstart\tend\tmean_depth\tgaps'];

/** The exons of each gene's MANE transcripts or of its best other one: their coding parts, with their splice sites. */
export function clinicalExons(bundle: Bundle): Exon[] {
  const transcripts = bundle.layer(transcriptsLayer);
  return bundle.genome.contigs.flatMap((contig) => {
    const ranked = (transcripts?.overlapping(contig, 1, contig.length) ?? [])
      .filter(({ symbol }) => symbol !== null)
      .sort((a, b) => preferenceRank(a) - preferenceRank(b));
    const taken = new Set<string | null>();
    return ranked.flatMap((transcript) => {
      const { symbol, id, partnerId, mane } = transcript;
      if (taken.has(mane === 'plus_clinical' ? id : symbol)) return [];
      for (const name of [symbol, id, partnerId]) taken.add(name);
      return exonsOf(transcript);
    });
  });
}

function exonsOf(transcript: Transcript): Exon[] {
  const { contig, symbol, id, exons } = transcript;
  const wanted = transcript.cds ?? transcript;
  return exons.flatMap(({ start, end }, index) => {
    if (end < wanted.start || start > wanted.end) return [];
    return {
      contig,
      start: start > wanted.start ? start - SPLICE_BASES : wanted.start,
      end: end < wanted.end ? end + SPLICE_BASES : wanted.end,
      gene: symbol!,
      transcript: id,
      number: exonNumber(transcript, index),
    };
  });
}

export function exonTable(depths: IntervalDepth<Exon>[]): string[] {
  const row = ({ interval, mean, gaps }: IntervalDepth<Exon>): string => {
    const { gene, transcript, number, contig, start, end } = interval;
    const listed = gaps.map((gap) => `${gap.start}-${gap.end}`).join();
    return [gene, transcript, number, contig.name, start, end, rounded(mean, 1), listed].join('\t');
  };
  return [...HEADER, ...depths.map(row)];
}

/** Those of the genes that an `exonTable` has. Symbols match in any letter case. */
export async function readGeneCoverage(table: TextSource, genes: readonly string[]): Promise<GeneCoverage[]> {
  const rowsOf = new Map(genes.map((gene) => [gene.toUpperCase(), [] as string[][]]));
  for await (const lines of lineBatches(table)) {
    for (const line of lines)
      rowsOf.get(line.slice(0, line.indexOf('\t')).toUpperCase())?.push(line.split('\t'));
  }
  return [...rowsOf.values()].flatMap((rows) =>
    rows.length === 0 ? [] : summarize(rows[0][0], rows.map(parseExon)),
  );
}

function parseExon([, transcript, exon, chrom, start, end, depth, gaps]: string[]): ExonCoverage {
  return {
    transcript,
    exon: Number(exon),
    chrom,
    start: Number(start),
    end: Number(end),
    mean_depth: Number(depth),
    gaps: [...gaps.matchAll(/(\d+)-(\d+)/g)].map(([, from, to]) => ({
      start: Number(from),
      end: Number(to),
    })),
  };
}

/** An exon that two transcripts share is listed once. */
function summarize(gene: string, all: ExonCoverage[]): GeneCoverage {
  const length = ({ start, end }: Span): number => end - start + 1;
  const exons = all
    .filter((exon) => all.find(({ start, end }) => start === exon.start && end === exon.end) === exon)
    .sort((a, b) => a.transcript.localeCompare(b.transcript) || a.exon - b.exon);
  const bases = sum(exons.map(length));
  const uncovered = sum(exons.flatMap(({ gaps }) => gaps.map(length)));
  return {
    gene,
    bases,
    // Rounded down, so that 1 means no gap at all.
    covered_share: Math.floor((1e4 * (bases - uncovered)) / bases) / 1e4,
    mean_depth: rounded(sum(exons.map((exon) => exon.mean_depth * length(exon))) / bases, 1),
    exons,
  };
}
