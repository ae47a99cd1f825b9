import type { Assembly } from '../../../common/assembly.js';
import type { Warning } from '../../../common/warning.js';
import type { AnnotatedAllele } from '../../annotation/allele-annotation.js';
import type { TranscriptConsequence } from '../../consequence/transcript-consequence.js';
import type { Bundle } from '../../reference/bundle.js';
import type { ClassificationRequest } from '../request.js';
import type { VariantInfo } from '../result.js';

/** Clinical reports use RefSeq's accessions, so those are given wherever MANE pairs them. */
function namesOn(
  consequence: TranscriptConsequence | null,
): Pick<VariantInfo, 'transcript' | 'hgvsc' | 'hgvsp'> {
  if (!consequence) return { transcript: null, hgvsc: null, hgvsp: null };
  const { id, partnerId } = consequence.transcript;
  return partnerId?.startsWith('N')
    ? {
        transcript: partnerId,
        hgvsc: consequence.partnerHgvsc,
        hgvsp: consequence.partnerHgvsp ?? consequence.hgvsp,
      }
    : { transcript: id, hgvsc: consequence.hgvsc, hgvsp: consequence.hgvsp };
}

export function variantInfo(
  sent: ClassificationRequest['variant_data'],
  assembly: Assembly,
  annotation: AnnotatedAllele,
  consequence: TranscriptConsequence | null,
): VariantInfo {
  const { contig, pos, ref, alt } = annotation.allele;
  const normalized = { chrom: contig.name, pos, ref, alt };
  const echoed = 'chrom' in sent ? sent : normalized;
  return {
    chrom: echoed.chrom,
    pos: echoed.pos,
    ref: echoed.ref,
    alt: echoed.alt,
    gene: consequence?.transcript.symbol ?? '',
    assembly,
    normalized,
    ...namesOn(consequence),
    consequence: [...(consequence?.terms ?? annotation.terms)],
  };
}

export function variantWarnings(
  bundle: Bundle,
  annotation: AnnotatedAllele,
  consequence: TranscriptConsequence | null,
  named: string | null,
): Warning[] {
  const warnings: Warning[] = [];
  if (bundle.synthetic) {
    warnings.push({
      code: 'synthetic_reference',
      message: 'The reference data are synthetic. This result says nothing of a real variant.',
    });
  }
  if (annotation.contig.mitochondrial) {
    warnings.push({
      code: 'mitochondrial_variant',
      message: 'The rules are those for nuclear genes: heteroplasmy and haplogroups are not weighed.',
    });
  }
  if (
    named !== null &&
    consequence &&
    named !== consequence.transcript.id &&
    named !== consequence.transcript.partnerId
  ) {
    const message = `It was named on ${named}, and is classified on the clinically relevant ${namesOn(consequence).transcript}.`;
    warnings.push({ code: 'classified_on_other_transcript', message });
  }
  return warnings;
}
