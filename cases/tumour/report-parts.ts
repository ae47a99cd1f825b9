import type { Therapy } from '../../genomics/classification/amp/therapies.js';
import type { OncogenicityClass } from '../../genomics/classification/codes.js';
import type { AmpLevel, EnteredTumourType } from '../../genomics/classification/result.js';
import type { ReportedCriterion } from '../reports/report.js';

export interface Burden {
  status: 'assessed' | 'not_assessed';
  mutations_per_mb: number | null;
  mutations: number | null;
  territory_mb: number | null;
  /** How it was measured, or why it was not. */
  method: string;
}

/** What a finding has beside its tier. */
export interface SomaticDetails {
  level: AmpLevel | null;
  tumour_type: EnteredTumourType | null;
  oncogenicity: {
    classification: OncogenicityClass;
    points: number;
    /** Those that are met. */
    criteria: ReportedCriterion[];
  } | null;
  /** What it means for the diagnosis and the prognosis, in this tumour type. */
  implications: {
    kind: string;
    significance: string;
    disease: string;
    level: AmpLevel;
    citations: string[];
  }[];
  notes: string[];
}

/** All null in a report without a tumour. */
export interface TumourParts {
  tumour_type_match: EnteredTumourType | null;
  /** Judged on the signed findings together. */
  therapies: Therapy[] | null;
  mutational_burden: Burden | null;
}
