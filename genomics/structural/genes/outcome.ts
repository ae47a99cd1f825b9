import type { Impact } from '../../consequence/terms.js';
import type { Transcript } from '../../consequence/transcript.js';
import type { Span } from '../../reference/genome.js';
import { percentage } from '../rounding.js';
import { codingShare, downstreamOf, expectsDecay, exonicBases } from './geometry.js';

/** The Sequence Ontology terms of structural variants, the gravest first. */
export const IMPACT_OF = {
  transcript_ablation: 'HIGH',
  gene_fusion: 'HIGH',
  feature_truncation: 'HIGH',
  frameshift_variant: 'HIGH',
  exon_loss_variant: 'HIGH',
  splice_site_variant: 'HIGH',
  feature_elongation: 'HIGH',
  transcript_amplification: 'HIGH',
  inframe_insertion: 'MODERATE',
  inframe_deletion: 'MODERATE',
  copy_number_change: 'MODERATE',
  complex_structural_alteration: 'MODERATE',
  splice_region_variant: 'LOW',
  loss_of_heterozygosity: 'MODIFIER',
  coding_sequence_variant: 'MODIFIER',
  '5_prime_UTR_variant': 'MODIFIER',
  '3_prime_UTR_variant': 'MODIFIER',
  non_coding_transcript_exon_variant: 'MODIFIER',
  intron_variant: 'MODIFIER',
  coding_transcript_variant: 'MODIFIER',
  non_coding_transcript_variant: 'MODIFIER',
  regulatory_region_variant: 'MODIFIER',
  intergenic_variant: 'MODIFIER',
} as const satisfies Record<string, Impact>;

export type StructuralTerm = keyof typeof IMPACT_OF;

/** How surely a gene is lost, at the strengths of ClinGen's PVS1 decision tree (Abou Tayoun 2018). */
export interface Disruption {
  strength: 'very_strong' | 'strong' | 'moderate';
  /** A clause, such as `shifts the frame, and decay is expected`. */
  text: string;
}

/** What an event does to one transcript. */
export interface Outcome {
  term: StructuralTerm;
  frame?: 'in_frame' | 'frameshift';
  disruption?: Disruption;
  /** There would be a frame, if the call were exact. */
  frameIsInDoubt?: boolean;
}

const LARGE_SHARE_OF_PROTEIN = 0.1;

export function alteredProtein(what: string, fraction: number): Disruption {
  const strength = fraction > LARGE_SHARE_OF_PROTEIN ? 'strong' : 'moderate';
  return { strength, text: `${what}, altering ${percentage(fraction)} of the protein` };
}

/** The protein is wrong from the cut `from`, and the transcript goes on from the cut `resumes`. */
export function truncation(transcript: Transcript, what: string, from: number, resumes = from): Disruption {
  if (expectsDecay(transcript, resumes)) {
    return { strength: 'very_strong', text: `${what}, and nonsense-mediated decay is expected` };
  }
  return alteredProtein(
    `${what} without nonsense-mediated decay`,
    codingShare(transcript, downstreamOf(transcript, from)),
  );
}

/** For a span that touches no coding base. */
export function nonCodingOutcome(transcript: Transcript, span: Span): Outcome {
  const { cds, strand } = transcript;
  if (exonicBases(transcript, span) === 0) return { term: 'intron_variant' };
  if (cds === null) return { term: 'non_coding_transcript_exon_variant' };
  return { term: span.start < cds.start === (strand === 1) ? '5_prime_UTR_variant' : '3_prime_UTR_variant' };
}
