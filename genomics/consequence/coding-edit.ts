import { onStrand, type Replacement } from './change.js';
import { isStartCodon, translate } from './genetic-code.js';
import { genomeToCdna } from './mapping.js';
import type { TranscriptSequence } from './sequence.js';
import type { CodingRegion, Transcript } from './transcript.js';

/** A change along the spliced transcript. An end outside the exons is null; an insertion has `start = end + 1`. */
export interface CdnaEdit {
  readonly start: number | null;
  readonly end: number | null;
  readonly inserted: string;
  /** How many bases the genome gains, or, below zero, loses. */
  readonly growth: number;
}

/** A change with both ends in the CDS, counted from the first base of the first codon. */
export interface CodingEdit {
  readonly start: number;
  readonly end: number;
  readonly inserted: string;
  readonly firstCodon: number;
  /** One less than `firstCodon` for an insertion between two codons. */
  readonly lastCodon: number;
  readonly shiftsFrame: boolean;
}

/** The codons that an edit touches, before and after. A trailing `X` is a codon left unfinished. */
export interface CodonChange {
  readonly refCodons: string;
  readonly altCodons: string;
  readonly refResidues: string;
  readonly altResidues: string;
}

export function toCdnaEdit(transcript: Transcript, { start, end, alt }: Replacement): CdnaEdit {
  const { strand } = transcript;
  let first = genomeToCdna(transcript, strand === 1 ? start : end);
  let last = start === end ? first : genomeToCdna(transcript, strand === 1 ? end : start);
  if (start > end) {
    // An insertion at an exon's edge belongs to the exon.
    first ??= last === null ? null : last + 1;
    last ??= first === null ? null : first - 1;
  }
  if (transcript.alignmentGaps && spansAlignmentGap(transcript, start, end)) first = last = null;
  return { start: first, end: last, inserted: onStrand(alt, strand), growth: alt.length - (end - start + 1) };
}

/** Whether the range reaches over, or into, a place where the transcript and the genome differ in length. */
export function spansAlignmentGap({ blocks, exons }: Transcript, start: number, end: number): boolean {
  const [low, high] = [Math.min(start, end), Math.max(start, end)];
  return blocks.some((block, index) => {
    const next = blocks[index + 1];
    if (!next || high <= block.end || low >= next.start) return false;
    return exons.some((exon) => exon.start <= block.end && exon.end >= next.start);
  });
}

/** The place in the CDS of a cDNA place, or null outside it. */
export function cdsPlace(region: CodingRegion, cdna: number | null): number | null {
  if (cdna === null || cdna < region.cdnaStart || cdna > region.cdnaEnd) return null;
  return cdna - region.cdnaStart + 1 + region.missingBases;
}

export function codonOf(place: number): number {
  return Math.ceil(place / 3);
}

export function toCodingEdit(region: CodingRegion, edit: CdnaEdit): CodingEdit | null {
  const [start, end] = [cdsPlace(region, edit.start), cdsPlace(region, edit.end)];
  if (start === null || end === null) return null;
  const { inserted } = edit;
  const shiftsFrame = (inserted.length - (end - start + 1)) % 3 !== 0;
  return { start, end, inserted, firstCodon: codonOf(start), lastCodon: codonOf(end), shiftsFrame };
}

/** Null where a base that it needs is unknown. */
export function changedCodons(sequence: TranscriptSequence, edit: CodingEdit): CodonChange | null {
  const { frame, cdsLength, mitochondrial } = sequence;
  const [from, to] = [edit.firstCodon * 3 - 3, Math.min(edit.lastCodon * 3, cdsLength)];
  const refCodons = frame.slice(from, to);
  const altCodons = frame.slice(from, edit.start - 1) + edit.inserted + frame.slice(edit.end, to);
  if (refCodons.includes('N') || altCodons.includes('N')) return null;

  let refResidues = translate(refCodons, mitochondrial);
  let altResidues = translate(altCodons, mitochondrial);
  if (edit.firstCodon === 1 || refResidues.includes('*') || sequence.transcript.recodedResidues) {
    // A start codon or a selenocysteine keeps its meaning where the edit leaves it as it is.
    refResidues = sequence.residues.slice(edit.firstCodon - 1, edit.lastCodon);
    const growth = altResidues.length - refResidues.length;
    altResidues = altResidues.replace(/./g, (residue, index: number) => {
      const codon = altCodons.slice(index * 3, index * 3 + 3);
      if (
        index === 0 &&
        edit.firstCodon === 1 &&
        refResidues[0] === 'M' &&
        isStartCodon(codon, mitochondrial)
      )
        return 'M';
      const places = edit.shiftsFrame || edit.firstCodon === 1 ? [index] : [index, index - growth];
      return (
        refResidues[places.find((at) => at >= 0 && refCodons.startsWith(codon, at * 3)) ?? -1] ?? residue
      );
    });
  }
  return {
    refCodons,
    altCodons,
    refResidues: withUnfinishedCodon(refResidues, refCodons),
    altResidues: withUnfinishedCodon(altResidues, altCodons),
  };
}

function withUnfinishedCodon(residues: string, codons: string): string {
  return codons.length % 3 !== 0 && residues !== '*' ? `${residues}X` : residues;
}
