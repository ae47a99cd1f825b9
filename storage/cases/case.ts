import type { Sex } from '../../genomics/inheritance/pedigree.js';

export const CASE_TYPES = ['germline', 'somatic'] as const;
export const CASE_STATUSES = ['open', 'in_review', 'reported', 'closed'] as const;
export const SAMPLE_ROLES = ['tumor', 'normal'] as const;

export type CaseType = (typeof CASE_TYPES)[number];
export type CaseStatus = (typeof CASE_STATUSES)[number];
export type SampleRole = (typeof SAMPLE_ROLES)[number];

export interface Person {
  /** Local to the case. */
  id: string;
  /** The laboratory's own, which names the same person in every case. */
  patient_id: string | null;
  proband: boolean;
  sex: Sex | null;
  affected: boolean | null;
  mother: string | null;
  father: string | null;
  phenotype_terms: string[];
  excluded_terms: string[];
  /** What the person is called in variant files, where that is neither id. */
  sample_names: string[];
}

/** The people who are tested and the question asked, under the API's names. */
export interface CaseDetails {
  name: string;
  type: CaseType;
  /** Exactly one is the proband, unless a job that stands for its own case does not say who that is. */
  people: Person[];
  /** The reason for the test, in the referrer's words. */
  indication: string | null;
  indication_genes: string[];
  /** The gene panels that were ordered, as they were then. Their genes are among `indication_genes`. */
  panels: { name: string; version: string | null; genes: string[] }[];
  /** Null where the patient's choice has not been recorded. */
  secondary_findings: boolean | null;
  parentage_confirmed: boolean;
  tumour_type: string | null;
  /** The megabases of coding sequence in which a tumour's small variants were sought. */
  tested_coding_mb: number | null;
}

export interface SampleLink {
  /** Null stands for the variants of a file that has no sample columns. */
  sample: string | null;
  person: string;
  role: SampleRole | null;
}

export interface CaseRecord extends CaseDetails {
  id: string;
  accountId: string;
  revision: number;
  status: CaseStatus;
  assignee: string | null;
  createdAt: Date;
  updatedAt: Date;
  /** When it was last reported or closed; null while it is being worked on. */
  closedAt: Date | null;
}

/** A job of a case. Null `samples` links each sample to the person of the same name. */
export interface JobLink {
  jobId: string;
  samples: SampleLink[] | null;
}
