import type { Contig } from '../../genome.js';

/** ClinGen's scores: 0 to 3 grade the evidence, 30 is a recessive gene, 40 is unlikely to be dosage sensitive. */
export const SUFFICIENT_EVIDENCE = 3;
export const AUTOSOMAL_RECESSIVE = 30;
export const SENSITIVITY_UNLIKELY = 40;

/** A score is null where ClinGen has not evaluated it. */
export interface DosageScores {
  haploinsufficiency: number | null;
  triplosensitivity: number | null;
  /** MONDO or OMIM ids. */
  haploinsufficiencyDisease: string | null;
  triplosensitivityDisease: string | null;
}

export interface GeneDosage extends DosageScores {
  symbol: string;
}

/** A curated gene or region, with its place on the genome. */
export interface DosageLocus extends DosageScores {
  kind: 'gene' | 'region';
  /** A gene's symbol or a region's ISCA id. */
  id: string;
  name: string;
  start: number;
  end: number;
}

export interface DosageReader {
  /** Null where ClinGen has not curated the gene. */
  gene(symbol: string): GeneDosage | null;
  overlapping(contig: Contig, start: number, end: number): DosageLocus[];
  /** Whether finding no curation in the range means that there is none. */
  covers(contig: Contig, start: number, end: number): boolean;
}
