import type { Assembly } from '../../common/assembly.js';

// A shard's rows on their way to Parquet: UTF-8, tabs between cells, no quoting, and an empty cell for null.

/** Of both the row file and the Parquet table made from it. */
export const TABLE_FORMAT = 1;

/** What a table says about itself. */
export interface TableDescription {
  format: number;
  assembly: Assembly;
  /** In the order of the values in the per-sample columns. */
  samples: string[];
  /** The names of the cells in `extra`; null where the file was no table. */
  extra_columns: string[] | null;
  /** The names of the values in `tracks`. */
  track_columns: readonly string[];
}

/** The JSON file beside a row file. */
export interface RowFileDescription {
  table: TableDescription;
  longest_line: number;
}

/** Allele fractions travel as whole millionths, since integers are far cheaper to print. */
export const FRACTION_SCALE = 1_000_000;

export const SITE_COLUMNS = {
  /** The record's place in the VCF and the allele's place in its ALT, both from 0. */
  record: 'BIGINT',
  alt_index: 'INTEGER',
  chrom: 'VARCHAR',
  pos: 'BIGINT',
  ref: 'VARCHAR',
  alt: 'VARCHAR',
  id: 'VARCHAR',
  qual: 'DOUBLE',
  filter: 'VARCHAR',
  /** The spelling that all names of `chrom` share. */
  contig: 'VARCHAR',
  /** `pos:ref:alt`, trimmed and left-aligned, where that differs from the file's spelling. */
  normalized: 'VARCHAR',
  /** These two are from the INFO of Varloom's own calls. */
  low_confidence: 'BOOLEAN',
  origin: 'VARCHAR',
  /** The `TABLE_ROW` value, as it is encoded in the VCF. */
  extra: 'VARCHAR',
  /** One letter per sample. */
  zygosity: 'VARCHAR',
} as const;

/** A cell holds the values of all samples, with commas between. */
export const CALL_COLUMNS = {
  gt: 'VARCHAR',
  dp: 'INTEGER',
  ad_ref: 'INTEGER',
  ad_alt: 'INTEGER',
  gq: 'INTEGER',
  allele_fraction: 'DOUBLE',
  phase_set: 'INTEGER',
} as const;

export const ANNOTATION_COLUMNS = {
  /** The distinct effects on all transcripts; see `effects.ts`. */
  effects: 'VARCHAR',
  gene: 'VARCHAR',
  transcript: 'VARCHAR',
  /** Terms joined by `&`. */
  consequence: 'VARCHAR',
  impact: 'VARCHAR',
  /** The other provider's accessions, on which the names are the same. */
  partner_transcript: 'VARCHAR',
  partner_protein: 'VARCHAR',
  hgvsc: 'VARCHAR',
  hgvsp: 'VARCHAR',
  amino_acids: 'VARCHAR',
  /** JSON. */
  on_mane_select: 'VARCHAR',
  sift_prediction: 'VARCHAR',
  sift_score: 'DOUBLE',
  sift_source: 'VARCHAR',
  has_sequence: 'BOOLEAN',
  gnomad_status: 'VARCHAR',
  gnomad_af: 'DOUBLE',
  gnomad_ac: 'INTEGER',
  gnomad_an: 'INTEGER',
  gnomad_homozygotes: 'INTEGER',
  gnomad_highest_af: 'DOUBLE',
  gnomad_filters: 'VARCHAR',
  clinvar_status: 'VARCHAR',
  clinvar_significance: 'VARCHAR',
  clinvar_class: 'VARCHAR',
  clinvar_stars: 'INTEGER',
  clinvar_variation_id: 'INTEGER',
  alphamissense: 'DOUBLE',
  alphamissense_class: 'VARCHAR',
  revel: 'DOUBLE',
  spliceai: 'DOUBLE',
  /** A JSON list. */
  tracks: 'VARCHAR',
  /** JSON. */
  joint_effects: 'VARCHAR',
  sv_type: 'VARCHAR',
  sv_end: 'BIGINT',
  sv_length: 'BIGINT',
  sv_rank: 'INTEGER',
  sv_gnomad_af: 'DOUBLE',
  /** Whether a matching ClinVar record is pathogenic or likely so. */
  sv_clinvar_pathogenic: 'BOOLEAN',
  /** JSON. */
  sv: 'VARCHAR',
  not_annotated: 'VARCHAR',
  /** Given where the code alone does not tell the reason. */
  not_annotated_detail: 'VARCHAR',
} as const;

export type CallColumn = keyof typeof CALL_COLUMNS;
