import { classifyVariant } from '../../genomics/classification/classify.js';
import { classificationRequestSchema } from '../../genomics/classification/request.js';

/** A variant is its HGVS name or its `variant_data`. */
export function amp(bundle, variant, tumour?, options = {}) {
  const request = classificationRequestSchema.parse({
    variant_data: typeof variant === 'string' ? { hgvs: variant } : variant,
    classification_type: 'amp',
    phenotype_terms: tumour ? [tumour] : [],
  });
  const result = classifyVariant(bundle, request, options);
  return { ...result, codes: result.warnings.map(({ code }) => code) };
}

export const amplification = (gene) => ({ gene, alteration: 'amplification' });
export const deletion = (gene) => ({ gene, alteration: 'deletion' });
export const fusion = (name) => ({ fusion: name.split('::') });
