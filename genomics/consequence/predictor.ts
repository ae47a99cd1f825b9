import type { Genome } from '../reference/genome.js';
import { editAtGap } from './alignment-gaps.js';
import { type GenomicChange, overlaps } from './change.js';
import { type CdnaEdit, toCdnaEdit } from './coding-edit.js';
import { type CodingContext, codingContextOf, codingTerms } from './coding-terms.js';
import { TranscriptSequences } from './sequence.js';
import { MAX_FALSE_INTRON, SPLICE_REACH, SPLICE_SITES, spliceTerms } from './splice-terms.js';
import { severityRank, TERM, type TermSet } from './terms.js';
import { type SiftSource, TranscriptConsequence } from './transcript-consequence.js';
import { type CodingRegion, lastStartingBy, type Span, type Transcript } from './transcript.js';

/** How far from a transcript an allele still counts as up- or downstream of it. */
export const FLANK_LENGTH = 5000;

const INTRONIC_TERMS = TERM.intron_variant | SPLICE_SITES;

/** Gives the Sequence Ontology terms of a change on a transcript, by Ensembl VEP's rules. */
export class ConsequencePredictor {
  private readonly sequences: TranscriptSequences;

  constructor(
    private readonly genome: Genome,
    private readonly sift: SiftSource | null = null,
  ) {
    this.sequences = new TranscriptSequences(genome);
  }

  /** The change must lie within `FLANK_LENGTH` of the transcript. */
  predict(transcript: Transcript, change: GenomicChange): TranscriptConsequence {
    const consequence = this.predictInPlace(transcript, change);
    if (change.ref !== '' || consequence.coding || !(consequence.termSet & INTRONIC_TERMS))
      return consequence;
    return this.inExonIfGraver(consequence);
  }

  /** A duplication across an exon's border can be placed in the intron or in the exon. VEP judges only one. */
  private inExonIfGraver(inIntron: TranscriptConsequence): TranscriptConsequence {
    const { transcript, change } = inIntron;
    const nextExon = transcript.exons[inIntron.exonIndex + 1];
    if (!nextExon || (change.namedAlong(1)?.start ?? 0) < nextExon.start) return inIntron;
    const moved = change.rightAligned();
    const inExon = moved && this.predictInPlace(transcript, moved);
    if (!inExon?.coding) return inIntron;
    const isGraver = severityRank(inExon.termSet) < severityRank(inIntron.termSet);
    if (!isGraver && !(inExon.termSet & TERM.inframe_insertion)) return inIntron;
    const terms = inExon.termSet | (isGraver ? 0 : inIntron.termSet & SPLICE_SITES);
    const { change: placed, exonIndex, coding } = inExon;
    const judged = new TranscriptConsequence(transcript, placed, terms, exonIndex, coding, this.sift);
    judged.intronicPlacement = inIntron;
    return judged;
  }

  private predictInPlace(transcript: Transcript, change: GenomicChange): TranscriptConsequence {
    const { start, end } = change;
    if (end < transcript.start || start > transcript.end) {
      const isUpstream = end < transcript.start === (transcript.strand === 1);
      const terms = isUpstream ? TERM.upstream_gene_variant : TERM.downstream_gene_variant;
      return new TranscriptConsequence(transcript, change, terms, -1, null, null);
    }
    const { exons } = transcript;
    const index = lastStartingBy(exons, start);
    const reach = end + change.alt.length + SPLICE_REACH;
    if (index >= 0 && start - SPLICE_REACH > exons[index].end + 1 && reach < exons[index + 1].start) {
      const terms = TERM.intron_variant | biotypeTerms(transcript);
      return new TranscriptConsequence(transcript, change, terms, index, null, null);
    }
    return this.predictNearExon(transcript, change, index);
  }

  private predictNearExon(
    transcript: Transcript,
    change: GenomicChange,
    index: number,
  ): TranscriptConsequence {
    const { start, end } = change;
    const { exons, cds } = transcript;
    const coversAll = start <= transcript.start && end >= transcript.end;
    if (coversAll && change.alt.length < change.ref.length) {
      return new TranscriptConsequence(transcript, change, TERM.transcript_ablation, index, null, null);
    }
    const [low, high] = start <= end ? [start, end] : [end, start];
    const touchesExon = exons[lastStartingBy(exons, high)].end >= low;
    let terms = spliceTerms(transcript, change, touchesExon) | biotypeTerms(transcript);
    let coding: CodingContext | null = null;
    const gapEdit = editAtGap(this.genome, transcript, change);

    if (!cds) terms = withNonCodingExonTerm(transcript, change, terms);
    else if (touchesExon || isInFalseIntron(transcript, low)) {
      terms |= untranslatedTerms(transcript, cds, change);
      if (
        touchesCoding(transcript, cds, change) ||
        (!touchesExon && overlaps(start, end, cds.start, cds.end))
      ) {
        coding = this.codingContext(transcript, cds, change, gapEdit ?? toCdnaEdit(transcript, change));
        terms |= coversAll ? TERM.coding_transcript_variant : codingTerms(coding);
        terms = withLostEnds(transcript, cds, change, terms);
      }
    }
    return new TranscriptConsequence(
      transcript,
      change,
      terms || TERM.intron_variant,
      index,
      coding,
      this.sift,
      gapEdit,
    );
  }

  private codingContext(
    transcript: Transcript,
    region: CodingRegion,
    change: GenomicChange,
    edit: CdnaEdit,
  ): CodingContext {
    const sequence = change.hasSequence ? this.sequences.of(transcript) : null;
    return codingContextOf(region, sequence, edit);
  }
}

function biotypeTerms({ cds, biotype }: Transcript): TermSet {
  if (!cds) return TERM.non_coding_transcript_variant;
  return biotype === 'nonsense_mediated_decay' ? TERM.NMD_transcript_variant : 0;
}

function withNonCodingExonTerm(
  transcript: Transcript,
  { start, end }: GenomicChange,
  terms: TermSet,
): TermSet {
  const isTouched = (span: Span): boolean => overlaps(start, end, span.start, span.end);
  if (!transcript.exons.some(isTouched)) return terms;
  const term = transcript.matureMirnas?.some(isTouched)
    ? TERM.mature_miRNA_variant
    : TERM.non_coding_transcript_exon_variant;
  return (terms & ~TERM.non_coding_transcript_variant) | term;
}

function isInFalseIntron({ exons }: Transcript, pos: number): boolean {
  const index = lastStartingBy(exons, pos);
  return exons[index + 1].start - exons[index].end - 1 <= MAX_FALSE_INTRON;
}

function untranslatedTerms(
  transcript: Transcript,
  cds: CodingRegion,
  { start, end }: GenomicChange,
): TermSet {
  const isInsertion = start > end;
  const below = overlaps(start, end, transcript.start, cds.start - 1) || (isInsertion && start === cds.start);
  const above = overlaps(start, end, cds.end + 1, transcript.end) || (isInsertion && end === cds.end);
  const [before, after] = transcript.strand === 1 ? [below, above] : [above, below];
  return (before ? TERM['5_prime_UTR_variant'] : 0) | (after ? TERM['3_prime_UTR_variant'] : 0);
}

/** Of a change that touches an exon: whether a base that it replaces, or both flanks' span, is coding. */
function touchesCoding({ exons }: Transcript, cds: CodingRegion, { start, end }: GenomicChange): boolean {
  if (!overlaps(start, end, cds.start, cds.end)) return false;
  const [low, high] = start <= end ? [Math.max(start, cds.start), Math.min(end, cds.end)] : [end, start];
  return exons[lastStartingBy(exons, high)].end >= low;
}

/** A deletion that runs off the transcript has no cDNA range, but it still takes a start or stop with it. */
function withLostEnds(
  transcript: Transcript,
  cds: CodingRegion,
  change: GenomicChange,
  terms: TermSet,
): TermSet {
  const { start, end, alt } = change;
  const losesLow = alt === '' && start < transcript.start && end >= cds.start + 2;
  const losesHigh = alt === '' && end > transcript.end && start <= cds.end - 2;
  const [losesStart, losesStop] = transcript.strand === 1 ? [losesLow, losesHigh] : [losesHigh, losesLow];
  const lost =
    (losesStart && !cds.startIncomplete ? TERM.start_lost : 0) |
    (losesStop && !cds.endIncomplete ? TERM.stop_lost : 0);
  return lost === 0 ? terms : (terms & ~TERM.coding_sequence_variant) | lost;
}
