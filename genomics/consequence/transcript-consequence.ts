import type { GapEdit } from './alignment-gaps.js';
import type { GenomicChange, NamedChange } from './change.js';
import { cdsPlace, codonOf, type CodonChange, spansAlignmentGap, toCdnaEdit } from './coding-edit.js';
import { type CodingContext, codingContextOf } from './coding-terms.js';
import { nameProteinChange, nextStopCodon } from './hgvs-protein.js';
import { cdnaToTranscript, formatPosition, genomeToTranscript, type TranscriptPosition } from './mapping.js';
import type { TranscriptSequence } from './sequence.js';
import { type Impact, impactOf, TERM, type Term, termsOf, type TermSet } from './terms.js';
import { exonNumber, lastStartingBy, type Transcript } from './transcript.js';

/** First and last place of a change. An end is null where it falls outside; an insertion names its two flanks. */
export type PlaceRange = readonly [first: number | null, last: number | null];

export interface SiftPrediction {
  prediction: 'tolerated' | 'deleterious' | 'tolerated_low_confidence' | 'deleterious_low_confidence';
  score: number;
  /** Ensembl's matrix for this very protein, or gnomAD's `sift_max` for the allele. */
  source: 'ensembl' | 'gnomad';
}

export interface SiftSource {
  predict(sequence: TranscriptSequence, position: number, residue: string): SiftPrediction | null;
}

export const FLANKING_TERMS = TERM.upstream_gene_variant | TERM.downstream_gene_variant;

/** What one allele does to one transcript. The terms are known from the start; the rest is worked out when read. */
export class TranscriptConsequence {
  /** Stands in where the protein has no SIFT matrix. */
  fallbackSift: SiftPrediction | null = null;
  /** For an insertion that was moved into the exon to be judged, its left-aligned place in the intron. */
  intronicPlacement: TranscriptConsequence | null = null;

  constructor(
    readonly transcript: Transcript,
    readonly change: GenomicChange,
    readonly termSet: TermSet,
    /** In `transcript.exons`, the last one that starts by the change's start. */
    readonly exonIndex: number,
    /** Null unless the change touches the CDS. */
    readonly coding: CodingContext | null,
    private readonly siftSource: SiftSource | null,
    private readonly gapEdit: GapEdit | null = null,
  ) {}

  /** Most severe first. */
  get terms(): readonly Term[] {
    return termsOf(this.termSet);
  }

  get impact(): Impact {
    return impactOf(this.termSet);
  }

  /** Bases to the transcript, for an allele up- or downstream of it. */
  get distance(): number | null {
    if (!(this.termSet & FLANKING_TERMS)) return null;
    const { start, end } = this.change;
    const { transcript } = this;
    return end < transcript.start
      ? transcript.start - Math.max(start, end)
      : Math.min(start, end) - transcript.end;
  }

  /** The numbers of the exons touched. */
  get exons(): PlaceRange | null {
    if (this.termSet & FLANKING_TERMS) return null;
    const { transcript, exonIndex, change } = this;
    const first =
      exonIndex >= 0 && transcript.exons[exonIndex].end >= change.start ? exonIndex : exonIndex + 1;
    const last = lastStartingBy(transcript.exons, change.end);
    return first > last ? null : ascending(exonNumber(transcript, first), exonNumber(transcript, last));
  }

  /** The numbers of the introns touched. */
  get introns(): PlaceRange | null {
    if (this.intronicPlacement) return this.intronicPlacement.introns;
    if (this.termSet & FLANKING_TERMS) return null;
    const { exons, strand } = this.transcript;
    const { end } = this.change;
    const first = Math.max(0, this.exonIndex);
    const atEnd = lastStartingBy(exons, end);
    const last = Math.min(exons.length - 2, exons[atEnd].end < end ? atEnd : atEnd - 1);
    if (first > last) return null;
    return strand === 1 ? [first + 1, last + 1] : [exons.length - 1 - last, exons.length - 1 - first];
  }

  /** An insertion in coding sequence that could as well lie in the intron, so that a normal splice site remains. */
  get duplicatesSpliceSite(): boolean {
    if (!this.coding || this.change.ref !== '' || this.gapEdit) return false;
    return ([1, -1] as const).some((strand) => {
      const placed = this.change.namedAlong(strand);
      return placed !== null && toCdnaEdit(this.transcript, placed).start === null;
    });
  }

  get cdnaPosition(): PlaceRange | null {
    if (this.termSet & FLANKING_TERMS || this.transcript.unalignedDifference) return null;
    const { start, end } = this.coding?.cdnaEdit ?? this.gapEdit ?? toCdnaEdit(this.transcript, this.change);
    return ascending(start, end);
  }

  get cdsPosition(): PlaceRange | null {
    if (!this.coding || this.transcript.unalignedDifference) return null;
    const { region, cdnaEdit } = this.coding;
    return ascending(cdsPlace(region, cdnaEdit.start), cdsPlace(region, cdnaEdit.end));
  }

  get proteinPosition(): PlaceRange | null {
    const range = this.cdsPosition;
    return range && [range[0] && codonOf(range[0]), range[1] && codonOf(range[1])];
  }

  /** One letter for each codon touched: `*` is a stop, `X` a broken codon, and '' none. */
  get refResidues(): string | null {
    return this.coding?.codons?.refResidues ?? null;
  }

  get altResidues(): string | null {
    return this.coding?.codons?.altResidues ?? null;
  }

  /** As VEP writes them: `P/L`, or `P` where nothing changes. */
  get aminoAcids(): string | null {
    const codons = this.coding?.codons;
    return codons ? formatAminoAcids(codons) : null;
  }

  /** With the changed bases in upper case: `cCg/cTg`. */
  get codons(): string | null {
    const { edit, codons } = this.coding ?? {};
    if (!edit || !codons) return null;
    const from = (edit.start - 1) % 3;
    const show = (bases: string, length: number): string =>
      bases.slice(0, from).toLowerCase() +
        bases.slice(from, from + length) +
        bases.slice(from + length).toLowerCase() || '-';
    return `${show(codons.refCodons, edit.end - edit.start + 1)}/${show(codons.altCodons, edit.inserted.length)}`;
  }

  /** The codon number of the first stop in the changed protein, where the change makes or moves one. */
  get newStopCodon(): number | null {
    const { sequence, edit, codons } = this.coding ?? {};
    if (!sequence || !edit || !codons) return null;
    if (this.termSet & TERM.stop_gained) return edit.firstCodon + codons.altResidues.indexOf('*');
    return this.termSet & (TERM.frameshift_variant | TERM.stop_lost) ? nextStopCodon(sequence, edit) : null;
  }

  /** With the accession: `ENST00000357654.9:c.2612C>T`. */
  get hgvsc(): string | null {
    return withAccession(this.transcript.id, this.transcriptName);
  }

  /** `ENSP00000350283.3:p.Pro871Leu`; without an accession where the gene model has none. */
  get hgvsp(): string | null {
    return withAccession(this.transcript.proteinId, this.proteinName);
  }

  /** The same names on the other provider's accessions, where MANE pairs them. */
  get partnerHgvsc(): string | null {
    return this.transcript.partnerId && withAccession(this.transcript.partnerId, this.transcriptName);
  }

  get partnerHgvsp(): string | null {
    const { partnerProteinId } = this.transcript;
    return partnerProteinId && withAccession(partnerProteinId, this.proteinName);
  }

  get sift(): SiftPrediction | null {
    const { sequence, edit, codons } = this.coding ?? {};
    if (!sequence || !edit || !codons || edit.shiftsFrame) return null;
    const { refResidues: ref, altResidues: alt } = codons;
    if (ref.length !== 1 || alt.length !== 1 || ref === alt || ref === '*' || alt === '*') return null;
    return this.siftSource?.predict(sequence, edit.firstCodon, alt) ?? this.fallbackSift;
  }

  /** The change as HGVS names it on this transcript, or null where it can have no such name. */
  get named(): NamedChange | null {
    const { transcript, change } = this;
    if (transcript.unalignedDifference || change.start < transcript.start || change.end > transcript.end)
      return null;
    const named = this.termSet & FLANKING_TERMS || this.gapEdit ? null : change.namedAlong(transcript.strand);
    if (!named || named.low < transcript.start || named.high > transcript.end) return null;
    return transcript.alignmentGaps && spansAlignmentGap(transcript, named.low, named.high) ? null : named;
  }

  private get transcriptName(): string | null {
    const { transcript, named, gapEdit } = this;
    if (gapEdit?.name) {
      const { first, last, edit } = gapEdit.name;
      return nameOn(transcript, cdnaToTranscript, first, last, edit);
    }
    if (!named) return null;
    const [first, last] = transcript.strand === 1 ? [named.low, named.high] : [named.high, named.low];
    return nameOn(transcript, genomeToTranscript, first, last, named.edit);
  }

  private get proteinName(): string | null {
    const { coding, transcript, change } = this;
    const named = coding?.sequence && change.namedAlong(transcript.strand);
    if (!coding || !named) return null;
    const moved =
      named.start === change.start || this.gapEdit
        ? coding
        : codingContextOf(coding.region, coding.sequence, toCdnaEdit(transcript, named));
    // An in-frame insertion whose most 3' place is in the intron is named where it was judged.
    const isNamedInPlace = !moved.edit && this.termSet & TERM.inframe_insertion;
    const name = nameProteinChange(coding, this.termSet, isNamedInPlace ? coding : moved);
    return name && `p.${name}`;
  }
}

function nameOn(
  transcript: Transcript,
  toPosition: (transcript: Transcript, place: number) => TranscriptPosition,
  first: number,
  last: number,
  edit: string,
): string {
  const position = (place: number): string => formatPosition(toPosition(transcript, place));
  return `${transcript.cds ? 'c' : 'n'}.${position(first)}${first === last ? '' : `_${position(last)}`}${edit}`;
}

export function formatAminoAcids({ refResidues, altResidues }: CodonChange): string {
  return refResidues === altResidues ? refResidues : `${refResidues || '-'}/${altResidues || '-'}`;
}

/** As VEP writes it: `12`, `12-14`, `?-14`. */
export function formatRange(range: PlaceRange | null): string {
  if (!range) return '';
  return range[0] === range[1] ? String(range[0]) : `${range[0] ?? '?'}-${range[1] ?? '?'}`;
}

function ascending(first: number | null, last: number | null): PlaceRange | null {
  if (first === null || last === null) return first === last ? null : [first, last];
  return first <= last ? [first, last] : [last, first];
}

function withAccession(accession: string | null, name: string | null): string | null {
  return name !== null && accession !== null ? `${accession}:${name}` : name;
}
