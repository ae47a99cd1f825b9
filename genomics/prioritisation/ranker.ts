import { type AcmgClass, VUS } from '../classification/codes.js';
import type { Impact } from '../consequence/terms.js';
import type { GeneLikelihood, PhenotypeLikelihood } from '../phenotype/likelihood.js';
import type { Effect } from '../rows/effects.js';

const CLASS_WEIGHTS: Record<AcmgClass, number> = {
  Pathogenic: 1,
  'Likely Pathogenic': 0.85,
  [VUS]: 0.25,
  'Likely Benign': 0.05,
  Benign: 0,
};
const WEIGHT_PER_UNCERTAIN_POINT = 0.07;
const MOST_UNCERTAIN_POINTS = 5;
/** A VUS in an intron or a UTR seldom proves causal, and most predicted splice sites there are false alarms. */
const NON_CODING_SHARE = 0.4;
/** What PM6 would add. */
const DE_NOVO_POINTS = 2;
const EXPECTED_WEIGHTS: Record<Impact, number> = { HIGH: 0.7, MODERATE: 0.35, LOW: 0.2, MODIFIER: 0.1 };

/** What is left of the weight in a gene that explains nothing: a pathogenic variant there stays in sight. */
const SHARE_WITHOUT_FIT = 0.1;
/** A gene that is this many times as likely as the average one gets half of the rest. */
const HALF_FIT_RATIO = 10;
const FIT_STEEPNESS = 0.5;

/** How the patient's copies and the parents' calls suit the gene's diseases. */
export const INHERITANCE_FITS = { fits: 1, de_novo: 1, healthy_parent: 0.5, carrier: 0.4 } as const;

export type InheritanceFit = keyof typeof INHERITANCE_FITS;

/** What is known of a variant before the rules have been run on it. */
export interface UnclassifiedVariant {
  effects: readonly Effect[];
  /** ClinVar or the structural rank calls it pathogenic, or likely so. */
  reportedPathogenic: boolean;
}

/** A variant that the rules have been run on. */
export interface ClassifiedVariant {
  effects: readonly Effect[];
  fit: GeneLikelihood | null;
  /** Null where the rules could not classify it; it then counts as uncertain. */
  classification: AcmgClass | null;
  points: number | null;
}

/** Orders variants by their class, the likelihood of their gene given the phenotype, and the fit of the inheritance. */
export class CandidateRanker {
  constructor(private readonly likelihood: PhenotypeLikelihood | null) {}

  /** The likeliest of the genes that the variant may harm; lying beside a gene counts only if it harms none. */
  fitOf(effects: readonly Effect[]): GeneLikelihood | null {
    const harmful = effects.filter(({ impact }) => impact !== 'MODIFIER');
    const fits = (harmful.length > 0 ? harmful : effects).flatMap(
      ({ gene }) => this.likelihood?.genes().get(gene!) ?? [],
    );
    return fits.reduce<GeneLikelihood | null>(
      (best, fit) => (best && best.rank <= fit.rank ? best : fit),
      null,
    );
  }

  /** A cheap forecast of `score`, to choose the variants that are worth classifying. */
  expectedScore({ effects, reportedPathogenic }: UnclassifiedVariant): number {
    const weight = Math.max(
      Number(reportedPathogenic),
      ...effects.map(({ impact }) => EXPECTED_WEIGHTS[impact]),
    );
    return weight * this.shareFor(this.fitOf(effects));
  }

  score({ classification, points, fit, effects }: ClassifiedVariant, inheritance: InheritanceFit): number {
    const known = classification ?? VUS;
    const leaning = (points ?? 0) + (inheritance === 'de_novo' ? DE_NOVO_POINTS : 0);
    const lean = known === VUS ? Math.min(Math.max(leaning, 0), MOST_UNCERTAIN_POINTS) : 0;
    const weight = CLASS_WEIGHTS[known] + lean * WEIGHT_PER_UNCERTAIN_POINT;
    const isNonCoding = known === VUS && effects.every(({ impact }) => impact === 'MODIFIER');
    return weight * (isNonCoding ? NON_CODING_SHARE : 1) * this.shareFor(fit) * INHERITANCE_FITS[inheritance];
  }

  private shareFor(fit: GeneLikelihood | null): number {
    if (!this.likelihood) return 1;
    const odds = ((fit?.ratio ?? 0) / HALF_FIT_RATIO) ** FIT_STEEPNESS;
    return SHARE_WITHOUT_FIT + ((1 - SHARE_WITHOUT_FIT) * odds) / (1 + odds);
  }
}
