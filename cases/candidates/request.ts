import type { VariantFilter } from '../../storage/variant-tables/filter.js';
import type { Case } from '../case.js';

export const MOST_CLASSIFIED = 200;
export const DEFAULT_MAX_AF = 0.01;

export interface CandidateRequest {
  ofCase: Case;
  /** Its `sample` is the patient. */
  filter: VariantFilter;
  /** In place of the case's terms. */
  phenotype?: string[];
  limit: number;
}
