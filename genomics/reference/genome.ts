/** One sequence of a bundle. There is one object per contig and genome, so `===` compares them. */
export interface Contig {
  /** Its place in `Genome.contigs`, which is the order of the FASTA. */
  readonly index: number;
  /** As the FASTA spells it. */
  readonly name: string;
  readonly length: number;
  readonly mitochondrial: boolean;
}

/** 1-based, with both ends included. */
export interface Span {
  start: number;
  end: number;
}

/** Reference sequence in upper case. What is unknown or ambiguous, or off the contig, reads as `N`. */
export interface Genome {
  readonly contigs: readonly Contig[];
  /** By any spelling: `17`, `chr17`, `NC_000017.11`; `M`, `MT`, `chrM`. */
  contig(name: string): Contig | null;
  /** Always `end - start + 1` letters. */
  bases(contig: Contig, start: number, end: number): string;
  /** The same as ASCII bytes, for long stretches. */
  bytes(contig: Contig, start: number, end: number): Buffer;
  /** The ASCII code of one base. */
  baseAt(contig: Contig, pos: number): number;
  /** Whether every base from `start` to `end` is known. */
  hasSequence(contig: Contig, start: number, end: number): boolean;
  /** The stretches without `N`, in order. */
  sequenceRegions(contig: Contig): readonly Span[];
}

export const UNKNOWN_BASE = 'N'.charCodeAt(0);
