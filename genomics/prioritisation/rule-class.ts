import { isInputProblem } from '../../common/problem.js';
import { classifyVariant } from '../classification/classify.js';
import { ACMG_CLASSES, type AcmgClass } from '../classification/codes.js';
import { classificationRequestSchema } from '../classification/request.js';
import type { AcmgResult } from '../classification/result.js';
import type { Bundle } from '../reference/bundle.js';
import type { VariantRow } from '../rows/row.js';

export interface RuleClass {
  /** Null where the rules cannot classify the variant. */
  classification: AcmgClass | null;
  points: number | null;
  criteria_applied: string[];
}

const UNCLASSIFIED: RuleClass = { classification: null, points: null, criteria_applied: [] };

function classOfSequence(bundle: Bundle, { chrom, pos, ref, alt }: VariantRow, terms: string[]): RuleClass {
  const request = classificationRequestSchema.safeParse({
    variant_data: { chrom, pos, ref, alt },
    classification_type: 'acmg',
    assembly: bundle.assembly,
    phenotype_terms: terms,
  });
  if (!request.success) return UNCLASSIFIED;
  try {
    const { classification, points, criteria_applied } = classifyVariant(bundle, request.data) as AcmgResult;
    return { classification, points, criteria_applied };
  } catch (error) {
    if (isInputProblem(error)) return UNCLASSIFIED;
    throw error;
  }
}

/** A row's germline class by the rules alone. A long indel with both annotations gets the more severe of its two. */
export function ruleClassOf(bundle: Bundle, variant: VariantRow, terms: string[]): RuleClass {
  const { sv, gnomad_status } = variant;
  const bySequence = sv && gnomad_status === null ? UNCLASSIFIED : classOfSequence(bundle, variant, terms);
  const { classification } = bySequence;
  if (!sv || (classification && ACMG_CLASSES.indexOf(classification) >= sv.rank - 1)) return bySequence;
  return { ...UNCLASSIFIED, classification: ACMG_CLASSES[sv.rank - 1] };
}
