import type { Assembly } from '../../common/assembly.js';
import type { Validity } from '../../common/gene-validity.js';
import type { Inheritance } from '../../common/inheritance.js';
import type { Warning } from '../../common/warning.js';
import type {
  AcmgClass,
  AmpTier,
  CLASS_BASES,
  CriterionCode,
  CriterionState,
  OncogenicityClass,
  Strength,
  VusLevel,
} from './codes.js';

export const RESULT_FORMAT_VERSION = 1;

/** A fact that a criterion, a model or a reviewer can cite. */
export interface EvidenceItem {
  /** Unique in one result, such as `gnomad`, `clinvar:17677` or `civic:EID1409`. */
  id: string;
  source: string;
  /** Null where the source's files do not state one. */
  release: string | null;
  summary: string;
  url?: string;
}

export interface Assessment {
  state: CriterionState;
  /** Null unless an ACMG criterion is met. */
  strength: Strength | null;
  reason: string;
  evidence_ids: string[];
}

export interface Criterion extends Assessment {
  code: CriterionCode;
  source: 'rule' | 'model' | 'reviewer';
  /** What the rules said, where a model or a reviewer has replaced it. */
  rule_assessment?: Assessment;
}

export interface VariantInfo {
  chrom: string;
  pos: number;
  ref: string;
  alt: string;
  /** Empty between genes. */
  gene: string;
  assembly: Assembly;
  /** Trimmed and left-aligned, on the bundle's contig: the same for every spelling of the variant. */
  normalized: { chrom: string; pos: number; ref: string; alt: string };
  transcript: string | null;
  consequence: string[];
  hgvsc: string | null;
  hgvsp: string | null;
  /** Given where it was named by its genes. It then stands at its gene's start, and `normalized` has only its name. */
  alteration?: Alteration;
}

/** The disease that an ACMG answer assumes, or the tumour type that an AMP answer matched. */
export interface Condition {
  name: string;
  id: string | null;
  /** Such as "autosomal recessive". Null where unknown, and for a tumour. */
  inheritance: string | null;
  /** How it was chosen. */
  basis: string;
  /** ClinGen's class for the link between the gene and this disease, where it has curated one. */
  validity?: Validity | null;
}

/** A disease and a mode of inheritance that a caller or a reviewer can choose. */
export interface ConditionOption {
  id: string;
  name: string;
  inheritance: Inheritance | null;
  validity: Validity | null;
}

/** An allele that raises a risk, or causes disease in few of its carriers. */
export interface RiskAllele {
  kind: 'risk_allele' | 'low_penetrance';
  description: string;
  evidence_id: string;
}

export type AmpLevel = 'A' | 'B' | 'C' | 'D';

/** One published statement on what a somatic variant means for treatment, diagnosis or prognosis. */
export interface Finding {
  evidence_id: string;
  kind: 'therapy' | 'resistance' | 'diagnosis' | 'prognosis' | 'unspecified';
  /** In the source's words, such as "Sensitivity/Response" or "Poor Outcome". */
  significance: string;
  /** False where the study found against that significance; such a finding has no level. */
  supports: boolean;
  therapies: string[];
  disease: string;
  /** The source's name for the variant or class of variants that was studied. */
  variant: string;
  variant_match: 'exact' | 'codon' | 'category' | 'gene';
  /** CIViC's own scale, from A (validated) to E (inferred), which is not AMP's. */
  civic_level: string | null;
  /** The AMP level that curators gave it in its own disease. */
  asserted_level: AmpLevel | null;
  /** CIViC's trust rating, from 1 to 5. */
  rating: number | null;
  citation: string;
  /** It comes from Varloom's own table of diagnostic markers, which a language model wrote. */
  model_labelled?: true;
}

export interface GradedFinding extends Finding {
  in_tumour_type: boolean;
  level: AmpLevel | null;
}

export const ALTERATION_TYPES = ['amplification', 'deletion', 'fusion'] as const;

/** An amplification or a homozygous deletion of one gene, or a fusion of two, the 5' gene first. */
export interface Alteration {
  type: (typeof ALTERATION_TYPES)[number];
  genes: string[];
  /** Such as "ERBB2 amplification" or "EML4::ALK fusion". */
  name: string;
}

/** A tumour type as it was entered, and what it was taken for. */
export interface EnteredTumourType {
  entered: string;
  understood: boolean;
  /** Its name in OncoTree, the Disease Ontology or CIViC. Null where it was not understood. */
  name: string | null;
  oncotree_code: string | null;
  doid: string | null;
}

/** A profile of several variants, some parts of which this variant is. Its findings hold once a tumour has every part. */
export interface PartialProfile {
  name: string;
  part_count: number;
  /** Counted from 0. */
  parts_met: number[];
  findings: GradedFinding[];
}

/** The class by the ClinGen/CGC/VICC procedure. */
export interface Oncogenicity {
  classification: OncogenicityClass;
  points: number;
  criteria: Criterion[];
}

/** The class in ClinVar's record of the variant. */
export interface ExpertVerdict {
  classification: AcmgClass;
  evidence_id: string;
}

interface JudgementBase {
  format_version: number;
  variant_info: VariantInfo;
  condition: Condition | null;
  criteria: Criterion[];
  evidence: EvidenceItem[];
  warnings: Warning[];
  /** The bundle. Each source's release stands in `evidence`. */
  reference: { id: string; assembly: Assembly; synthetic: boolean };
}

export interface AcmgJudgement extends JudgementBase {
  classification_type: 'acmg';
  /** A record of three or four stars, where it sets the class. */
  expert_verdict: ExpertVerdict | null;
  /** A record of two stars or more. This and the next two are missing from results that version 0.1.0 stored. */
  reviewed_record?: ExpertVerdict | null;
  conditions?: ConditionOption[];
  risk_allele?: RiskAllele | null;
}

export interface AmpJudgement extends JudgementBase {
  classification_type: 'amp';
  findings: Finding[];
  /** These three are missing from results that version 0.1.0 stored. */
  tumour_type?: EnteredTumourType | null;
  partial_profiles?: PartialProfile[];
  /** Null for an amplification or a fusion, which the procedure does not cover. */
  oncogenicity?: Pick<Oncogenicity, 'criteria'> | null;
}

/** The rules' verdict on every criterion, before any class is drawn from them. */
export type Judgement = AcmgJudgement | AmpJudgement;

/**
 * A model's claim that a criterion is met: one of `CASE_CRITERIA`, or for AMP `TUMOUR_TYPE`, whose `evidence_ids`
 * name findings in the patient's tumour type (one for each disease is enough).
 */
export interface Proposal {
  code: CriterionCode;
  /** Default: the code's own. */
  strength?: Strength | null;
  reason: string;
  evidence_ids: string[];
  /** The user's words that it rests on. */
  quote?: string | null;
}

/** A model's objection to a rule's verdict. The reviewer sees it; it changes no points. */
export interface Dispute {
  code: CriterionCode;
  reason: string;
  evidence_ids: string[];
  quote?: string | null;
}

export interface ReviewerChange {
  code: CriterionCode;
  state: CriterionState;
  /** Default: the strength that it was met at, or else the code's own. */
  strength?: Strength | null;
  reason: string;
  /** Default: those that it cited before. */
  evidence_ids?: string[];
}

export interface Amendments {
  proposals: Proposal[];
  disputes: Dispute[];
  /** In order: the last change to a code stands. */
  changes: ReviewerChange[];
}

interface Outcome {
  criteria_applied: CriterionCode[];
  evidence_summary: string;
  /** Evidence that points both ways, in words. */
  conflicts: string[];
  amendments: Amendments;
  /** Proposals that took no effect, and why. */
  ignored_proposals: { code: CriterionCode; reason: string }[];
  /** Null from `combine`; whoever asked a model names it here. */
  model: string | null;
  disclaimer: string;
}

export interface AcmgResult extends AcmgJudgement, Outcome {
  classification: AcmgClass;
  /** These two are missing from results that version 0.1.0 stored. */
  class_basis?: (typeof CLASS_BASES)[number];
  vus_level?: VusLevel | null;
  points: number;
  /** The class by the combining table of 2015; null where that is the same. */
  classification_2015: AcmgClass | null;
  /** The class with ClinVar's record of this variant left out. */
  classification_without_clinvar: AcmgClass;
  /** Whether that record and the rest of the evidence disagree. */
  clinvar_conflict: boolean;
}

export interface AmpResult extends Omit<AmpJudgement, 'findings'>, Outcome {
  classification: AmpTier;
  oncogenicity?: Oncogenicity | null;
  /** The highest level of evidence met. */
  level: AmpLevel | null;
  /** The rules' match, which `condition` replaces where a model or a reviewer set the tumour type. */
  rule_condition: Condition | null;
  /** Strongest first. */
  findings: GradedFinding[];
}

/** Plain JSON. Whoever stores it adds `classification_id` and `review`. */
export type ClassificationResult = AcmgResult | AmpResult;
