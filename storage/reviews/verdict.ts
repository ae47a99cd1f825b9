import type { Assembly } from '../../common/assembly.js';
import type { ClassificationType } from '../../genomics/classification/codes.js';
import type { ClassificationResult, ReviewerChange } from '../../genomics/classification/result.js';
import type { StructuralVariant } from '../../genomics/structural/annotation.js';
import type { ContigAllele } from '../variant-tables/alleles.js';

export const SECTIONS = ['primary', 'secondary', 'carrier'] as const;
export const VERDICT_STATUSES = ['approved', 'overridden', 'withdrawn'] as const;
export const STRUCTURAL_FORMAT_VERSION = 1;

export type Section = (typeof SECTIONS)[number];
export type VerdictStatus = (typeof VERDICT_STATUSES)[number];

/** What a review says, and what therefore stands until the next one. */
interface Signed {
  revision: number;
  status: VerdictStatus;
  reviewer: string;
  comment: string | null;
  /** Null leaves it to the report's rules. */
  section: Section | null;
  /** The id of the disease that was chosen. Null where it was left to the rules. */
  condition: string | null;
  reviewed_at: Date;
}

/** One entry of a verdict's history, under the API's names. */
export interface Review extends Signed {
  via: 'http' | 'signal';
  changes: ReviewerChange[];
  /** These two are null where a structural variant had no class. */
  classification_before: string | null;
  classification: string | null;
}

/** Whose variant it is. */
export interface VerdictOwner {
  job_id: string | null;
  case_id: string | null;
}

interface Subject extends VerdictOwner {
  id: string;
  assembly: Assembly;
}

export interface ClassifiedSubject extends Subject {
  classification_type: ClassificationType;
  classification_id: string;
  /** Null for an alteration that is known only by name. */
  allele: ContigAllele | null;
  result: ClassificationResult;
}

export interface StructuralSubject extends Subject {
  classification_type: 'sv';
  job_id: string;
  row_id: number;
  contig: string;
  /** What the reviewer was shown. A record that the annotator skipped has no `sv`, and is known by its `record`. */
  result: { format_version: number; sv: StructuralVariant | null; record?: string };
}

export type VerdictSubject = ClassifiedSubject | StructuralSubject;

export interface Interpretation {
  text: string;
  author: string;
  /** What the text was written about. If that changes, someone has to read the text again. */
  written_for: string;
  /** The author is a model, and no reviewer has accepted the text. */
  is_draft?: true;
}

/** The variant's genes that the indication covers. It is kept so that it outlives the bundle that told it. */
export interface IndicationFit {
  indication: string;
  genes: string[];
}

interface Standing extends Signed {
  /** After a withdrawal, the class that was withdrawn. */
  classification: string;
  interpretation: Interpretation | null;
  indication_fit: IndicationFit | null;
}

export type ClassifiedVerdict = ClassifiedSubject & Standing;
export type StructuralVerdict = StructuralSubject & Standing;
export type Verdict = ClassifiedVerdict | StructuralVerdict;

export function isStructural(verdict: Verdict): verdict is StructuralVerdict {
  return verdict.classification_type === 'sv';
}

export function isClassified(verdict: Verdict): verdict is ClassifiedVerdict {
  return !isStructural(verdict);
}
