import type { ClassificationRequest } from '../../genomics/classification/request.js';
import { type Case, phenotypeTermsOf } from '../case.js';

type Asked = Partial<Pick<ClassificationRequest, 'classification_type' | 'phenotype_terms'>>;

/** A request that names no phenotype or tumour type gets the case's. */
export function termsFor(
  ofCase: Case | null,
  { classification_type, phenotype_terms = [] }: Asked,
): string[] {
  if (ofCase === null || phenotype_terms.length > 0) return phenotype_terms;
  if (classification_type === 'amp') return ofCase.tumour_type ? [ofCase.tumour_type] : [];
  return phenotypeTermsOf(ofCase);
}
