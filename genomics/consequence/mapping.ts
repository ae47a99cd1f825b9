import { type AlignedBlock, lastStartingBy, type Transcript } from './transcript.js';

/** A position as HGVS writes it on a transcript: `c.-14`, `c.88+2`, `c.*32`, `n.601-5`. */
export interface TranscriptPosition {
  /** Never 0. Negative before the start codon (or, for `n.`, before the transcript). */
  base: number;
  /** Into the intron; 0 in an exon. */
  offset: number;
  /** `base` counts from the stop codon (or, for `n.`, from the transcript's end): HGVS's `*`. */
  afterEnd: boolean;
}

type Alignment = Pick<Transcript, 'blocks' | 'strand'>;

/** The place along the transcript of `pos`, counted from `block` even where `pos` lies outside it. */
function cdnaInBlock(block: AlignedBlock, strand: number, pos: number): number {
  return block.cdnaStart + (strand === 1 ? pos - block.start : block.end - pos);
}

/** The place along the spliced transcript, from 1; null outside the exons. */
export function genomeToCdna({ blocks, strand }: Alignment, pos: number): number | null {
  const index = lastStartingBy(blocks, pos);
  return index < 0 || pos > blocks[index].end ? null : cdnaInBlock(blocks[index], strand, pos);
}

/** Places beyond the transcript's ends continue along the genome. Null for a base that the genome lacks. */
export function cdnaToGenome({ blocks, strand }: Alignment, cdna: number): number | null {
  const first = blocks[strand === 1 ? 0 : blocks.length - 1];
  const last = blocks[strand === 1 ? blocks.length - 1 : 0];
  const block =
    cdna < 1 && first.cdnaStart === 1
      ? first
      : cdna >= last.cdnaStart
        ? last
        : blocks.find(({ cdnaStart, start, end }) => cdna >= cdnaStart && cdna <= cdnaStart + end - start);
  if (!block) return null;
  return strand === 1 ? block.start + cdna - block.cdnaStart : block.end - (cdna - block.cdnaStart);
}

/** The first and last cDNA places of the numbering: the CDS for `c.`, the whole transcript for `n.`. */
function numberedRange(transcript: Transcript, coding: boolean): [first: number, last: number] {
  const { cds, blocks, strand } = transcript;
  if (coding && cds) return [cds.cdnaStart, cds.cdnaEnd];
  const last = blocks[strand === 1 ? blocks.length - 1 : 0];
  return [1, last.cdnaStart + last.end - last.start];
}

/** The `c.` position of a genomic base, or its `n.` position in a transcript without a CDS. */
export function genomeToTranscript(transcript: Transcript, pos: number): TranscriptPosition {
  const { blocks, strand } = transcript;
  const index = Math.max(0, lastStartingBy(blocks, pos));
  let block = blocks[index];
  let anchor = pos;
  if (pos > block.end && index + 1 < blocks.length) {
    const next = blocks[index + 1];
    const lead = pos - block.end - (next.start - pos);
    // The middle base of an intron belongs to the exon before it.
    if (lead < 0 || (lead === 0 && strand === 1)) anchor = block.end;
    else [block, anchor] = [next, next.start];
  }
  return cdnaToTranscript(
    transcript,
    cdnaInBlock(block, strand, anchor),
    strand === 1 ? pos - anchor : anchor - pos,
  );
}

export function cdnaToTranscript(transcript: Transcript, cdna: number, offset = 0): TranscriptPosition {
  const [first, last] = numberedRange(transcript, true);
  if (cdna > last) return { base: cdna - last, offset, afterEnd: true };
  return { base: cdna < first ? cdna - first : cdna - first + 1, offset, afterEnd: false };
}

/** The cDNA place of a position's exonic base. */
export function transcriptToCdna(
  transcript: Transcript,
  { base, afterEnd }: TranscriptPosition,
  system: 'c' | 'n' = 'c',
): number {
  const [first, last] = numberedRange(transcript, system === 'c');
  return afterEnd ? last + base : base < 0 ? first + base : first + base - 1;
}

/** The genomic base of a `c.` or `n.` position, or null where the genome lacks that base of the transcript. */
export function transcriptToGenome(
  transcript: Transcript,
  position: TranscriptPosition,
  system: 'c' | 'n' = 'c',
): number | null {
  const anchor = cdnaToGenome(transcript, transcriptToCdna(transcript, position, system));
  return anchor === null ? null : anchor + position.offset * transcript.strand;
}

export function formatPosition({ base, offset, afterEnd }: TranscriptPosition): string {
  return `${afterEnd ? '*' : ''}${base}${offset > 0 ? '+' : ''}${offset === 0 ? '' : offset}`;
}
