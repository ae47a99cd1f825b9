import type { Assembly } from '../../common/assembly.js';
import type { Warning } from '../../common/warning.js';
import type { ExonCoverage, GeneCoverage } from '../../genomics/calling/qc/gene-coverage.js';
import type { ClassificationType } from '../../genomics/classification/codes.js';
import type { Origin } from '../../genomics/inheritance/origin.js';
import type { Sex } from '../../genomics/inheritance/pedigree.js';
import type { NamedTerm } from '../../genomics/phenotype/ontology.js';
import type { Genotype } from '../../genomics/rows/row.js';
import type { StructuralVariant } from '../../genomics/structural/annotation.js';
import type { CaseType } from '../../storage/cases/case.js';
import type { Section, VerdictOwner } from '../../storage/reviews/verdict.js';
import type { StructuralReview } from '../reviews/structural-view.js';
import type { SomaticDetails, TumourParts } from '../tumour/report-parts.js';

export const REPORT_FORMAT_VERSION = 1;

export const ALLELIC_STATES = [
  'heterozygous',
  'homozygous',
  'hemizygous',
  'heteroplasmic',
  'homoplasmic',
] as const;
export const OUTCOMES = ['positive', 'inconclusive', 'negative', 'no_result', 'incomplete'] as const;
export const LEFT_OUT_CODES = [
  'withdrawn',
  'superseded',
  'earlier_analysis',
  'not_in_data',
  'not_carried',
  'no_consent',
  'not_reportable',
] as const;

export type AllelicState = (typeof ALLELIC_STATES)[number];
export type Outcome = (typeof OUTCOMES)[number];

export interface SourceRelease {
  name: string;
  release: string | null;
}

export interface ReportedCriterion {
  code: string;
  strength: string | null;
  source: string;
  reason: string;
}

/** What the case's data say of a variant. All of it is null where they say nothing. */
export interface FindingCalls {
  row_id: number | null;
  filter: string | null;
  low_confidence: true | null;
  /** By person; in a job's report, by sample. */
  genotypes: Record<string, Genotype> | null;
  /** These three are the patient's, and in a somatic case the tumour's. */
  zygosity: AllelicState | null;
  call: Genotype | null;
  inheritance: Origin | null;
  /** Null for a tumour without a normal sample to tell. */
  origin: 'germline' | 'somatic' | null;
}

export interface FindingBase extends VerdictOwner, FindingCalls {
  finding_id: string;
  section: Section;
  /** For a reader, such as `CFTR c.1521_1523del p.Phe508del`. */
  name: string;
  gene: string | null;
  gene_id: string | null;
  genes: string[];
  /** Null for an alteration that is known only by name. */
  chrom: string | null;
  pos: number | null;
  ref: string | null;
  alt: string | null;
  consequence: string[];
  classification: string;
  condition: { name: string; id: string | null; inheritance: string | null } | null;
  /** Of a secondary finding: the disease that the gene is listed for, and what else the list asks for. */
  listed_for: string | null;
  reporting_condition: string | null;
  interpretation: string;
  /** Null while the interpretation is the generated one. */
  interpretation_by: string | null;
  interpretation_is_draft: boolean;
  status: 'approved' | 'overridden';
  reviewer: string;
  reviewed_at: string;
  /** The last comment that anyone made. */
  comment: string | null;
  reviewers: { reviewer: string; comment: string | null; classification: string; reviewed_at: string }[];
  signers: string[];
  /** What this verdict rested on, which may be newer than what annotated the job. */
  sources: SourceRelease[];
}

export interface SmallFinding extends FindingBase {
  classification_type: ClassificationType;
  classification_id: string;
  transcript: string | null;
  hgvsc: string | null;
  hgvsp: string | null;
  criteria: ReportedCriterion[];
  /** Those that a reviewer set aside. */
  criteria_removed: ReportedCriterion[];
  evidence_summary: string;
  model: string | null;
  /** Null unless it has a tier. */
  somatic: SomaticDetails | null;
}

export interface SvFinding
  extends FindingBase, Pick<StructuralReview, 'revision' | 'class' | 'reason' | 'engine' | 'format_version'> {
  classification_type: 'sv';
  /** Null for a record that the annotator could not rank. */
  sv: StructuralVariant | null;
}

export type Finding = SmallFinding | SvFinding;

/** A verdict that the report does not print. It is for the laboratory, and never for the patient. */
export interface LeftOut {
  finding_id: string;
  gene: string | null;
  name: string | null;
  classification: string;
  code: (typeof LEFT_OUT_CODES)[number];
  reason: string;
}

export interface ReportedPerson {
  id: string;
  patient_id: string | null;
  relationship: 'proband' | 'mother' | 'father' | 'relative';
  sex: Sex | null;
  affected: boolean | null;
  samples: string[];
}

export interface UncoveredRegions {
  sample: string;
  below_depth: number;
  bases: number;
  region_count: number;
  regions: { chrom: string; start: number; end: number; mean_depth: number | null }[];
}

/** One sample's coverage of the genes that were asked about, or that have a finding. */
export interface ReportedCoverage {
  sample: string;
  below_depth: number;
  genes: (Omit<GeneCoverage, 'exons'> & { exons_with_gaps: ExonCoverage[] })[];
  unknown_genes: string[];
}

export interface Methods {
  methods: string[];
  limitations: string[];
  /** What the jobs were annotated with. */
  sources: (SourceRelease & { layer: string })[];
  uncovered_regions: UncoveredRegions[] | null;
  synthetic: boolean;
}

export interface ReportResult {
  outcome: Outcome;
  headline: string;
  conclusion: string;
  /** Null while the conclusion is the generated one. */
  conclusion_by: string | null;
}

/** All that is printed. */
export interface ReportContent extends Methods, TumourParts {
  gene_coverage: ReportedCoverage[] | null;
  case_id: string;
  case_name: string;
  type: CaseType;
  assembly: Assembly | null;
  laboratory: { name: string; letterhead: string[] };
  /** Null, with no `people`, for a job of several samples that does not say who the patient is. */
  patient: ReportedPerson | null;
  people: ReportedPerson[];
  indication: string | null;
  indication_genes: string[];
  panels: { name: string; version: string | null }[];
  phenotype_terms: string[];
  hpo_terms: NamedTerm[];
  excluded_terms: string[];
  excluded_hpo_terms: NamedTerm[];
  tumour_type: string | null;
  secondary: { consent: boolean | null; gene_list: string };
  result: ReportResult;
  findings: Finding[];
  failed_checks: Warning[];
  /** Why the report cannot be issued yet. */
  incomplete: Warning[];
  reviewers: string[];
  disclaimer: string;
}

export interface Draft extends ReportContent {
  job_ids: string[];
  left_out: LeftOut[];
  warnings: Warning[];
  created_at: string;
}

export interface CaseDraft extends Draft {
  /** The version that issuing it would give. */
  version: number;
  /** The id of the version before, and how this one differs from it. */
  amends: string | null;
  changes: string[];
  /** Changes whenever anything that is printed does. */
  fingerprint: string;
}

export interface IssuedReport extends CaseDraft {
  format_version: number;
  report_id: string;
  number: string;
  reason: string | null;
  issued_by: string;
  issued_at: string;
}

export function isPathogenic({ classification }: Pick<Finding, 'classification'>): boolean {
  return classification.endsWith('Pathogenic');
}
