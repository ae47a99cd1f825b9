import type { Assembly } from '../../common/assembly.js';
import type { Contig, Span } from '../reference/genome.js';

export type { Span };

/** A stretch where transcript and genome match base for base. `cdnaStart` is that of its 5' base. */
export interface AlignedBlock extends Span {
  cdnaStart: number;
}

export interface CodingRegion extends Span {
  /** The first and last coding bases along the transcript; the stop codon is included. */
  cdnaStart: number;
  cdnaEnd: number;
  /** How many bases of the first codon are missing, in a CDS whose start is unknown. */
  missingBases: number;
  /** The annotators did not find the CDS's true start, or its true end. */
  startIncomplete: boolean;
  endIncomplete: boolean;
}

export type ManeStatus = 'select' | 'plus_clinical';

export interface Transcript {
  /** The accession with its version, where the source gives one: `NM_007294.4`. */
  id: string;
  proteinId: string | null;
  /** Ensembl's gene id or NCBI's gene number, without a version. */
  geneId: string | null;
  symbol: string | null;
  hgncId: string | null;
  /** As Ensembl names them: `protein_coding`, `nonsense_mediated_decay`, `lncRNA` … */
  biotype: string;
  contig: Contig;
  start: number;
  end: number;
  strand: 1 | -1;
  /** In the order of the genome, so that exon 1 is last on the minus strand. */
  exons: readonly Span[];
  /** In the order of the genome. One for each exon, unless `alignmentGaps`. */
  blocks: readonly AlignedBlock[];
  /** The transcript has bases that the genome lacks, or the other way round. */
  alignmentGaps: boolean;
  /** The source says that the transcript differs from the genome but gives no alignment to follow. */
  unalignedDifference: boolean;
  /** A RefSeq model from a file with no alignments, which so cannot say where it differs from the genome. */
  alignmentUnknown: boolean;
  cds: CodingRegion | null;
  /** Residues that the genetic code does not give, such as selenocysteine (`U`), by codon number. */
  recodedResidues: Readonly<Record<number, string>> | null;
  /** The mature products of a microRNA precursor. */
  matureMirnas: readonly Span[] | null;
  mane: ManeStatus | null;
  /** The identical transcript of the other provider, where MANE pairs them. */
  partnerId: string | null;
  partnerProteinId: string | null;
  /** Ensembl Canonical or RefSeq Select. */
  canonical: boolean;
  /** Predicted (`XM_`), incomplete, a read-through, or a non-coding isoform, in a gene that has better ones. */
  lowConfidence: boolean;
}

/** A RefSeq model that came without an alignment. MANE transcripts are known to match GRCh38. */
export function mayDifferUnseen({ alignmentUnknown, mane }: Transcript, assembly: Assembly): boolean {
  return alignmentUnknown && !(mane && assembly === 'GRCh38');
}

export function withoutVersion(accession: string): string {
  return accession.replace(/\.\d+$/, '');
}

/** The exon's number along the transcript, from 1, given its index in `exons`. */
export function exonNumber(transcript: Transcript, index: number): number {
  return transcript.strand === 1 ? index + 1 : transcript.exons.length - index;
}

/** The index of the last span that starts at or before `pos`, or -1. */
export function lastStartingBy(spans: readonly Span[], pos: number): number {
  let low = 0;
  let high = spans.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[middle].start <= pos) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

export function cdnaLength({ blocks, strand }: Pick<Transcript, 'blocks' | 'strand'>): number {
  const last = blocks[strand === 1 ? blocks.length - 1 : 0];
  return last.cdnaStart + last.end - last.start;
}

/** How well a transcript stands for its gene: 0 is best. */
export function preferenceRank(
  transcript: Pick<Transcript, 'mane' | 'canonical' | 'lowConfidence' | 'cds'>,
): number {
  if (transcript.mane) return transcript.mane === 'select' ? 0 : 1;
  return 2 + (transcript.lowConfidence ? 4 : 0) + (transcript.cds ? 0 : 2) + (transcript.canonical ? 0 : 1);
}

export function codingLength({ cds }: Pick<Transcript, 'cds'>): number {
  return cds ? cds.cdnaEnd - cds.cdnaStart + 1 : 0;
}
