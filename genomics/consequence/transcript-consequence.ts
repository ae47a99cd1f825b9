import type { Impact, Term, TermSet } from './terms.js';
import type { Transcript } from './transcript.js';

/** First and last place of a change. An end is null where it falls outside; an insertion names its two flanks. */
export type PlaceRange = readonly [first: number | null, last: number | null];

export interface SiftPrediction {
  prediction: 'tolerated' | 'deleterious' | 'tolerated_low_confidence' | 'deleterious_low_confidence';
  score: number;
}

/** What one allele does to one transcript. Texts are made when they are read. */
export interface TranscriptConsequence {
  readonly transcript: Transcript;
  readonly termSet: TermSet;
  /** Most severe first. */
  readonly terms: readonly Term[];
  readonly impact: Impact;
  /** The numbers of the exons and introns touched. */
  readonly exons: PlaceRange | null;
  readonly introns: PlaceRange | null;
  readonly cdnaPosition: PlaceRange | null;
  readonly cdsPosition: PlaceRange | null;
  readonly proteinPosition: PlaceRange | null;
  /** One-letter residues of the codons touched: `*` is a stop, `X` a broken codon, and '' none. */
  readonly refResidues: string | null;
  readonly altResidues: string | null;
  /** As VEP writes them: `P/L`, `cCg/cTg`. */
  readonly aminoAcids: string | null;
  readonly codons: string | null;
  /** The codon number of the first stop in the changed protein, where the change makes or moves one. */
  readonly newStopCodon: number | null;
  /** With the accession: `ENST00000357654.9:c.2612C>T`, `ENSP00000350283.3:p.Pro871Leu`. */
  readonly hgvsc: string | null;
  readonly hgvsp: string | null;
  /** The same names on the other provider's accessions, where MANE pairs them. */
  readonly partnerHgvsc: string | null;
  readonly partnerHgvsp: string | null;
  /** Bases to the transcript, for an allele up- or downstream of it. */
  readonly distance: number | null;
  readonly sift: SiftPrediction | null;
}
