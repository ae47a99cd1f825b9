import { type AcmgClass, VUS } from '../classification/codes.js';
import type { Impact } from '../consequence/terms.js';
import type { GeneSimilarity, PhenotypeProfile } from '../phenotype/profile.js';
import type { Effect } from '../rows/effects.js';

// These weights order a list for a reader. They are not calibrated, and no class is drawn from them.
const CLASS_WEIGHTS: Record<AcmgClass, number> = {
  Pathogenic: 1,
  'Likely Pathogenic': 0.85,
  [VUS]: 0.25,
  'Likely Benign': 0.05,
  Benign: 0,
};
const WEIGHT_PER_UNCERTAIN_POINT = 0.07;
const MOST_UNCERTAIN_POINTS = 5;
const EXPECTED_WEIGHTS: Record<Impact, number> = { HIGH: 0.7, MODERATE: 0.35, LOW: 0.2, MODIFIER: 0.1 };
/** What is left of the weight in a gene that explains nothing: a pathogenic variant there stays in sight. */
const SHARE_WITHOUT_FIT = 0.25;
const SHARE_OF_A_CARRIER = 0.5;

export interface GeneFit extends GeneSimilarity {
  gene: string;
}

/** What is known of a variant before the rules have been run on it. */
export interface UnclassifiedVariant {
  effects: readonly Effect[];
  /** ClinVar or the structural rank calls it pathogenic, or likely so. */
  reportedPathogenic: boolean;
}

/** A variant that the rules have been run on. */
export interface ClassifiedVariant {
  fit: GeneFit | null;
  /** Null where the rules could not classify it; it then counts as uncertain. */
  classification: AcmgClass | null;
  points: number | null;
}

/** Orders variants by their class and by how well their gene's diseases explain the patient's HPO terms. */
export class CandidateRanker {
  private readonly similarities = new Map<string, GeneSimilarity | null>();

  constructor(private readonly profile: PhenotypeProfile | null) {}

  /** The best fit among the genes that the variant may harm; lying beside a gene counts only if it harms none. */
  fitOf(effects: readonly Effect[]): GeneFit | null {
    const harmful = effects.filter(({ impact }) => impact !== 'MODIFIER');
    let best: GeneFit | null = null;
    for (const { gene } of harmful.length > 0 ? harmful : effects) {
      const similarity = gene === null ? null : this.similarityOf(gene);
      if (similarity && similarity.score > (best?.score ?? -1)) best = { ...similarity, gene: gene! };
    }
    return best;
  }

  /** A cheap forecast of `score`, to choose the variants that are worth classifying. */
  expectedScore({ effects, reportedPathogenic }: UnclassifiedVariant): number {
    const weight = Math.max(
      Number(reportedPathogenic),
      ...effects.map(({ impact }) => EXPECTED_WEIGHTS[impact]),
    );
    return this.weighed(weight, this.fitOf(effects));
  }

  score({ classification, points, fit }: ClassifiedVariant, carrierOnly: boolean): number {
    const known = classification ?? VUS;
    const lean = known === VUS ? Math.min(Math.max(points ?? 0, 0), MOST_UNCERTAIN_POINTS) : 0;
    const weight = CLASS_WEIGHTS[known] + lean * WEIGHT_PER_UNCERTAIN_POINT;
    return this.weighed(weight, fit) * (carrierOnly ? SHARE_OF_A_CARRIER : 1);
  }

  private weighed(weight: number, fit: GeneFit | null): number {
    return this.profile ? weight * (SHARE_WITHOUT_FIT + (1 - SHARE_WITHOUT_FIT) * (fit?.score ?? 0)) : weight;
  }

  private similarityOf(gene: string): GeneSimilarity | null {
    if (!this.similarities.has(gene)) this.similarities.set(gene, this.profile?.similarity(gene) ?? null);
    return this.similarities.get(gene)!;
  }
}
