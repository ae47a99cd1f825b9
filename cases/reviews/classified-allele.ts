import type { ClassificationResult } from '../../genomics/classification/result.js';
import { canonicalContigName } from '../../genomics/reference/assemblies.js';
import type { ContigAllele } from '../../storage/variant-tables/alleles.js';

/** The allele that was classified, as variant tables know it. Null for an alteration that is known only by name. */
export function alleleOfResult({
  variant_info,
}: Pick<ClassificationResult, 'variant_info'>): ContigAllele | null {
  if (variant_info.alteration) return null;
  const { chrom, pos, ref, alt } = variant_info.normalized;
  return { contig: canonicalContigName(variant_info.assembly, chrom), pos, ref, alt };
}
