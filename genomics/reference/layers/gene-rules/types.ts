import type { Inheritance } from '../../../../common/inheritance.js';
import type { Allele } from '../../allele.js';

export type PanelStrength = 'supporting' | 'moderate' | 'strong' | 'very_strong';

/** Strongest first. */
export type ScoreBands = [limit: number, strength: PanelStrength][];

export interface Bp1Rule {
  /** `broad` also takes synonymous and in-frame changes. */
  target: 'missense' | 'truncating' | 'broad';
  /** The functional domains, where it does not hold. */
  excluded: [first: number, last: number][];
  strength: PanelStrength | null;
}

/** An expert panel's specification for one gene. Null, or no bands, where the panel does not say. */
export interface PanelRules {
  panel: string | null;
  url: string | null;
  inheritance: Inheritance[];
  ba1: number | null;
  bs1: number | null;
  bs1Strength: PanelStrength | null;
  pm2: number | null;
  pm2Strength: PanelStrength | null;
  bs2Count: number | null;
  applies: Record<'PVS1' | 'PP2' | 'BP1' | 'BP3' | 'BS2', boolean | null>;
  revelPathogenic: ScoreBands;
  revelBenign: ScoreBands;
  bp4Splice: number | null;
  bp7Splice: number | null;
  /** These are missing from the layer's first format. */
  diseaseIds?: string[];
  /** BP7 also holds for an intronic change in a splice motif, outside the two bases at each end. */
  bp7InMotifs?: boolean;
  pm5Truncating?: boolean;
  /** The most that PM5 may count. */
  pm5Limit?: PanelStrength | null;
  bp1?: Bp1Rule | null;
}

/** Residues where a panel gives PM1. */
export interface CriticalRegion {
  strength: PanelStrength;
  /** It holds only for a change that makes a new cysteine. */
  newCysteineOnly: boolean;
  ranges: [first: number, last: number][];
}

export interface GeneRulesReader {
  rules(gene: string): PanelRules | null;
  /** Empty where the panel does not use PM1, and null where no panel has said. */
  criticalRegions(gene: string): CriticalRegion[] | null;
  /** Whether the lab's own list exempts this normalised allele from BA1. */
  isFrequencyException(allele: Allele): boolean;
}
