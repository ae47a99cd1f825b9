/** Each field comes from the earliest source that has it. */
export interface GeneConstraint {
  pli: number | null;
  loeuf: number | null;
  missenseZ: number | null;
}

export interface ConstraintReader {
  /** Null where no source has the gene. */
  gene(symbol: string): GeneConstraint | null;
}
