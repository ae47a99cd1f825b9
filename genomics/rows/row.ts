import type { LookupStatus } from '../annotation/allele-annotation.js';
import type { Impact } from '../consequence/terms.js';
import type { SiftPrediction } from '../consequence/transcript-consequence.js';
import type { ClinvarClass } from '../reference/layers/clinvar/record.js';
import type { StructuralVariant } from '../structural/annotation.js';
import type { Zygosity } from './zygosity.js';

/** One sample's call, seen from one alternate allele. */
export interface Genotype {
  /** This allele is `1`. Another alternate allele is `.`, never `0`. */
  gt: string | null;
  dp: number | null;
  /** Reads of the reference and of this allele. */
  ad: [number | null, number | null] | null;
  gq: number | null;
  /** This allele's share of the reads of all alleles. */
  allele_fraction: number | null;
  /** PS, where it is a number. Phased calls can be compared only within one set. */
  phase_set: number | null;
  zygosity: Zygosity;
}

export interface RowFrequency {
  af: number | null;
  ac: number | null;
  an: number | null;
  homozygotes: number | null;
  /** The frequency in the ancestry group that has the highest. */
  highest_af: number | null;
  /** The gnomAD quality filters that the allele failed. */
  filters: string[];
}

export interface RowClinvar {
  significance: string | null;
  classification: ClinvarClass;
  stars: number;
  variation_id: number | null;
}

export interface RowScore {
  score: number;
  /** Such as `PP3_Moderate`; null between the calibrated bands. */
  acmg: string | null;
}

export interface RowScores {
  alphamissense: (RowScore & { class: string | null }) | null;
  revel: RowScore | null;
  spliceai: RowScore | null;
}

/** What this allele does together with its neighbours in the same codon, in one sample. */
export interface RowJointEffect {
  sample: string;
  /** `unknown` where the calls are unphased, so that the effect is only possible. */
  phase: 'cis' | 'unknown';
  consequence: readonly string[];
  hgvsp: string | null;
  amino_acids: string | null;
}

/** The allele on its gene's MANE Select transcript. */
export interface RowManeSelect {
  transcript: string;
  consequence: readonly string[];
  hgvsc: string | null;
  hgvsp: string | null;
}

/** One alternate allele of one record. What is unknown is null. */
export interface VariantRow {
  /** Names the row within its job. Rows count from 0 in the order of the VCF. */
  row_id: number;
  /** These four are spelled as in the file, and are null only for a table row that names no allele. */
  chrom: string | null;
  pos: number | null;
  ref: string | null;
  alt: string | null;
  id: string | null;
  qual: number | null;
  filter: string | null;
  /** Set where Varloom's own calling doubts the call. */
  low_confidence: true | null;
  /** Whether a tumour-only call looks germline or somatic. */
  origin: string | null;
  genotypes: Record<string, Genotype>;
  gene: string | null;
  /** The genes of every transcript, not only the one shown. */
  genes: string[] | null;
  transcript: string | null;
  consequence: string[] | null;
  impact: Impact | null;
  hgvsc: string | null;
  hgvsp: string | null;
  /** The same names on the other provider's accessions, where MANE pairs them. */
  partner_hgvsc: string | null;
  partner_hgvsp: string | null;
  amino_acids: string | null;
  /** Given only where the row shows another isoform. */
  on_mane_select: RowManeSelect | null;
  joint_effects: RowJointEffect[] | null;
  sift: SiftPrediction | null;
  gnomad: RowFrequency | null;
  /** Only `absent` says that the allele is not there. Null where nothing was looked up. */
  gnomad_status: LookupStatus | null;
  clinvar: RowClinvar | null;
  clinvar_status: LookupStatus | null;
  pathogenicity: RowScores | null;
  sv: StructuralVariant | null;
  /** What the lab's own tracks say of the allele. */
  tracks: Record<string, string | null> | null;
  /** A table's other columns. */
  extra: Record<string, string | null> | null;
  /** False where the bundle lacks the bases, so that REF is unchecked and only the gene model speaks. */
  has_sequence: boolean | null;
  not_annotated: { code: string; detail: string } | null;
}
