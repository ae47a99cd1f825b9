/** Residues `first` to `last` become `inserted`; in an insertion `last` is `first - 1`. */
export interface ProteinEdit {
  first: number;
  last: number;
  /** `dup` repeats the residues; `*` is a stop. */
  inserted: string;
  /** The residues that the name states, which must agree with the protein. */
  stated: [codon: number, residue: string][];
}

/** What kind of change a category is about. `any` and `activating` say nothing of the change itself. */
export type CategoryEffect =
  'any' | 'activating' | 'loss' | 'truncating' | 'deletion' | 'insertion' | 'duplication' | 'skipping';

/** Which changes of a gene a CIViC variant's name stands for. */
export type VariantPattern =
  | { kind: 'protein'; edit: ProteinEdit }
  | { kind: 'frameshift' | 'codon'; residue: string; codon: number }
  | { kind: 'cdna'; change: string }
  | { kind: 'rsid'; rsid: string }
  | { kind: 'allele'; chrom: string; pos: number; ref: string; alt: string }
  | { kind: 'exons'; exons: number[]; effect: CategoryEffect }
  | { kind: 'region'; chrom: string; start: number; end: number; effect: CategoryEffect }
  | { kind: 'gene'; effect: CategoryEffect }
  | { kind: 'promoter' | 'amplification' | 'deletion' }
  /** The 5' and the 3' gene; null is any partner. With neither named, the gene may be on either side. */
  | { kind: 'fusion'; genes: [string | null, string | null] };

/** An accepted evidence item or assertion. */
export interface CivicStatement {
  /** `EID1409` or `AID7`. */
  id: string;
  /** Predictive, Diagnostic, Prognostic, Oncogenic or Functional. */
  type: string;
  significance: string;
  supports: boolean;
  /** Each is one treatment: a combination is joined with ` + `. */
  therapies: string[];
  disease: string;
  /** `DOID:1909` */
  diseaseId: string | null;
  /** A to E: CIViC's own scale for an evidence item, AMP's for an assertion. */
  level: string;
  rating: number | null;
  citation: string;
}

/** A variant that fits any of the patterns is described by the statements. Coordinates are GRCh37. */
export interface CivicProfile {
  name: string;
  patterns: VariantPattern[];
  statements: CivicStatement[];
}

/** A profile of several variants that a tumour must have together. Any one choice meets a part. */
export interface CivicCombination {
  name: string;
  parts: { gene: string; patterns: VariantPattern[] }[][];
  statements: CivicStatement[];
}

export interface CivicGene {
  profiles: CivicProfile[];
  /** CIViC describes the gene as gained, fused or activated and never as lost: an oncogene. */
  onlyActivated: boolean;
}

export interface CivicReader {
  /** False for a layer from before amplifications, deletions and fusions were kept. */
  readonly hasAlterations: boolean;
  gene(symbol: string): CivicGene | null;
  /** Every disease that a statement names. */
  diseases(): { name: string; id: string | null }[];
  combinations(): CivicCombination[];
}
