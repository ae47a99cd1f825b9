/** Each field comes from the earliest source that has it. */
export interface GeneConstraint {
  pli: number | null;
  loeuf: number | null;
  /** Below this, gnomAD calls a gene constrained in the release that `loeuf` is from. */
  loeufLimit: number;
  missenseZ: number | null;
}

export interface ConstraintReader {
  /** Null where no source has the gene. */
  gene(symbol: string): GeneConstraint | null;
}
