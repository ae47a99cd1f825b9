import { classifyVariant } from '../../genomics/classification/classify.js';
import { isPathogenic } from '../../genomics/classification/evidence/known-variants.js';
import { classificationRequestSchema } from '../../genomics/classification/request.js';
import type { AcmgResult } from '../../genomics/classification/result.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { clinvarLayer } from '../../genomics/reference/layers/clinvar/index.js';

/** Classifies every `step`th variant that ClinVar calls pathogenic with two stars or more, with its record visible. */
export function classifyEstablished(bundle: Bundle, step: number): AcmgResult[] {
  const { genome } = bundle;
  return genome.contigs
    .flatMap((contig) => [...bundle.layer(clinvarLayer)!.inRange(contig, 1, contig.length)])
    .filter(({ stars, classification }) => stars >= 2 && isPathogenic(classification))
    .filter(
      ({ allele: { contig, pos, ref } }, at) =>
        at % step === 0 && genome.hasSequence(contig, pos, pos + ref.length),
    )
    .map(({ allele: { contig, pos, ref, alt } }) => {
      const request = { variant_data: { chrom: contig.name, pos, ref, alt }, classification_type: 'acmg' };
      return classifyVariant(bundle, classificationRequestSchema.parse(request)) as AcmgResult;
    });
}
