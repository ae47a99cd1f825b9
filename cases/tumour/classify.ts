import { classifyVariant } from '../../genomics/classification/classify.js';
import type { GatherOptions } from '../../genomics/classification/gather.js';
import type { ClassificationRequest } from '../../genomics/classification/request.js';
import type { ClassificationResult } from '../../genomics/classification/result.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { assemblyOf, type Case, currentJobs } from '../case.js';
import { queryCase } from '../case-table.js';
import type { Lab } from '../lab.js';
import { alleleOfResult } from '../reviews/classified-allele.js';
import { joiningOf } from './joined-allele.js';
import { tumourNames, tumourSamples } from './samples.js';

/** A call that lies in cis with others in its codon is tiered as the allele that they make together. */
export async function tierInTumour(
  lab: Lab,
  { ofCase, bundle, options }: { ofCase: Case; bundle: Bundle; options: GatherOptions },
  request: ClassificationRequest,
  alone: ClassificationResult,
): Promise<ClassificationResult> {
  const allele = alleleOfResult(alone);
  if (allele === null || currentJobs(ofCase).length === 0 || assemblyOf(ofCase) !== bundle.assembly)
    return alone;
  const names = tumourNames(ofCase, tumourSamples(ofCase).tumour);
  const joining = await queryCase(lab, ofCase, (statement) => joiningOf(statement, bundle, allele, names));
  if (joining === null) return alone;
  const result = joining.allele
    ? classifyVariant(bundle, { ...request, variant_data: joining.allele }, options)
    : alone;
  const { chrom, pos, ref, alt } = alone.variant_info;
  return {
    ...result,
    variant_info: { ...result.variant_info, chrom, pos, ref, alt },
    warnings: [joining.warning, ...result.warnings],
  };
}
