import type { Allele } from '../../allele.js';

/** ClinVar's aggregate germline classification, without modifiers such as "risk factor". */
export type ClinvarClass =
  | 'pathogenic'
  | 'pathogenic_or_likely'
  | 'likely_pathogenic'
  | 'uncertain'
  | 'likely_benign'
  | 'benign_or_likely'
  | 'benign'
  | 'conflicting'
  | 'other';

export interface ClinvarCondition {
  /** With spaces, such as `Breast-ovarian cancer, familial 1`. */
  name: string;
  /** Such as `MONDO:0011450`, `OMIM:604370`, `MedGen:C2676676`. */
  ids: string[];
}

export interface SomaticAssertion {
  /** As ClinVar's VCF spells it, such as `Oncogenic` or `Tier_I_-_Strong`. */
  significance: string;
  stars: number;
  conditions: ClinvarCondition[];
}

export interface ClinvarRecord {
  readonly allele: Allele;
  readonly variationId: number | null;
  /** `CLNSIG` as the VCF spells it, such as `Pathogenic/Likely_pathogenic`. Null if only somatic. */
  readonly significance: string | null;
  readonly classification: ClinvarClass;
  /** `CLNREVSTAT` with spaces. */
  readonly reviewStatus: string | null;
  readonly stars: number;
  /** Where submitters conflict, how many gave each classification. */
  readonly conflicts: readonly { significance: string; submissions: number }[];
  readonly conditions: readonly ClinvarCondition[];
  readonly genes: readonly string[];
  /** ClinVar's own Sequence Ontology names over all transcripts, such as `missense_variant`, `nonsense`. */
  readonly molecularConsequences: readonly string[];
  /** Such as `rs80357906`. */
  readonly rsids: readonly string[];
  readonly oncogenicity: SomaticAssertion | null;
  readonly somaticImpact: SomaticAssertion | null;
  /** The release, or else the file name, of the source that it came from. */
  readonly release: string;
}
