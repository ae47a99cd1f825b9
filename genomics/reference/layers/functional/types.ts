import type { TranscriptConsequence } from '../../../consequence/transcript-consequence.js';

export type Readout = 'abnormal' | 'normal' | 'intermediate';
export type AssayStrength = 'supporting' | 'moderate' | 'strong';

/** What a score, or the authors' class, means. */
export interface Reading {
  readout: Readout;
  /** The strength of PS3 or BS3 in the assay's published calibration, where it has one. */
  strength: AssayStrength | null;
}

/** One multiplexed assay: a MaveDB score set. */
export interface Assay {
  /** The MaveDB URN, or else the file's name. */
  id: string;
  name: string;
  gene: string;
  pmid: string | null;
  /** Whether it edits the gene in the genome. An assay of a cDNA cannot see an effect on splicing. */
  detectsSplicing: boolean;
}

export interface Measurement extends Reading {
  assay: Assay;
  score: number;
}

export interface FunctionalReader {
  /** One for each assay that measured the variant. Empty off the gene's main transcript. */
  measurements(consequence: TranscriptConsequence): Measurement[];
}
