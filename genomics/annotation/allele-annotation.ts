import type { GenomicChange } from '../consequence/change.js';
import type { Impact, Term, TermSet } from '../consequence/terms.js';
import type { SiftPrediction, TranscriptConsequence } from '../consequence/transcript-consequence.js';
import type { Contig } from '../reference/genome.js';
import type { ClinvarRecord } from '../reference/layers/clinvar/record.js';
import type { GnomadRecord } from '../reference/layers/gnomad/record.js';
import type { Allele } from '../reference/allele.js';

/** Why an allele has no consequence. */
export type SkipReason =
  | 'unknown_contig'
  | 'outside_contig'
  | 'ref_mismatch'
  /** An empty allele, or letters that are not bases. */
  | 'invalid_allele'
  | 'same_as_reference'
  /** `*`: the deletion that it stands for has a record of its own. */
  | 'spanning_deletion'
  /** `.`, `<NON_REF>` or `<*>`. */
  | 'no_alternate'
  /** Any other symbolic allele, or a breakend. */
  | 'symbolic_allele';

export interface SkippedAllele {
  readonly status: 'skipped';
  readonly reason: SkipReason;
}

/** Only `absent` is evidence of absence. */
export type LookupStatus = 'found' | 'absent' | 'not_covered' | 'not_installed';

export interface AnnotatedAllele {
  readonly status: 'annotated';
  readonly contig: Contig;
  /** Trimmed and left-aligned: the key of every look-up. */
  readonly allele: Allele;
  /** The same without its anchor base. */
  readonly change: GenomicChange;
  /** False where the bundle lacks the bases: REF is unchecked, and only the gene model speaks. */
  readonly hasSequence: boolean;
  /** Every transcript within 5,000 bases. */
  readonly consequences: readonly TranscriptConsequence[];
  /** The one that a row shows; null between genes. */
  readonly shown: TranscriptConsequence | null;
  /** Of the shown transcript, or `intergenic_variant`. Empty and null where the bundle has no gene models. */
  readonly terms: readonly Term[];
  readonly impact: Impact | null;
  /** The union over all transcripts, for filters. */
  readonly allTerms: TermSet;
  /** `NC_000017.11:g.43092919G>A`; `m.` on the mitochondrion. */
  readonly hgvsg: string | null;
  /** How that name begins: `NC_000017.11:g.` */
  readonly genomicPrefix: string;
  /** Of the shown transcript. */
  readonly sift: SiftPrediction | null;
  readonly gnomadStatus: LookupStatus;
  readonly gnomad: GnomadRecord | null;
  readonly clinvarStatus: LookupStatus;
  readonly clinvar: ClinvarRecord | null;
  /** By the score's name. Null unless the annotator was asked for scores. */
  readonly scores: Readonly<Record<string, { score: number } | null>> | null;
  /** One value for each of the annotator's `trackColumns`; null where no track of the lab's has the allele. */
  readonly tracks: readonly (string | null)[] | null;
}

export type AlleleAnnotation = AnnotatedAllele | SkippedAllele;
