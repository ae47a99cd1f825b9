import type { Transcript } from '../../consequence/transcript.js';
import type { Shape } from '../../formats/vcf/structural/call.js';
import { codingBases, codingShare, downstreamOf, exonicBases, isCutInExon, isCutInside } from './geometry.js';
import { alteredProtein, nonCodingOutcome, type Outcome, truncation } from './outcome.js';

/** Longer insertions are all but sure to bring a stop codon, whatever their frame. */
const MAX_OPEN_INSERTION = 200;
const SPLICE_SITE_LENGTH = 2;
const SPLICE_REGION_LENGTH = 8;

/** The gene is parted after `pos`. */
export function breakOutcome(transcript: Transcript, pos: number): Outcome {
  const rest = downstreamOf(transcript, pos);
  if (transcript.cds === null) return { term: 'non_coding_transcript_variant' };
  if (codingBases(transcript, rest) === 0) return { term: '3_prime_UTR_variant' };
  const fraction = codingShare(transcript, rest);
  const byShare = alteredProtein('parts the gene', fraction);
  const disruption =
    byShare.strength === 'strong' ? { ...byShare, strength: 'very_strong' as const } : byShare;
  return { term: 'feature_truncation', disruption };
}

export function insertionOutcome(transcript: Transcript, { start: pos, length, subtype }: Shape): Outcome {
  const isCoding = transcript.cds !== null && isCutInside(transcript.cds, pos);
  if (!isCoding) return nonCodingOutcome(transcript, { start: pos, end: pos + 1 });
  if (!isCutInExon(transcript, pos)) {
    const isNearExon = (reach: number): boolean =>
      exonicBases(transcript, { start: pos + 1 - reach, end: pos + reach }) > 0;
    if (!isNearExon(SPLICE_SITE_LENGTH))
      return { term: isNearExon(SPLICE_REGION_LENGTH) ? 'splice_region_variant' : 'intron_variant' };
    return {
      term: 'splice_site_variant',
      disruption: { strength: 'strong', text: 'falls in a splice site' },
    };
  }
  if (length === null || length > MAX_OPEN_INSERTION || subtype?.startsWith('ME')) {
    return {
      term: 'feature_elongation',
      disruption: truncation(transcript, 'interrupts coding sequence', pos),
    };
  }
  if (length % 3 === 0) return { term: 'inframe_insertion', frame: 'in_frame' };
  return {
    term: 'frameshift_variant',
    frame: 'frameshift',
    disruption: truncation(transcript, 'shifts the frame', pos),
  };
}

/** For a junction that may well leave the gene whole: only one inside coding sequence is of note. */
export function uncertainBreakOutcome(transcript: Transcript, pos: number, isSingle: boolean): Outcome {
  const isCoding =
    transcript.cds !== null && isCutInside(transcript.cds, pos) && isCutInExon(transcript, pos);
  if (!isCoding) return nonCodingOutcome(transcript, { start: pos, end: pos + 1 });
  if (!isSingle) return { term: 'coding_sequence_variant' };
  const fraction = codingShare(transcript, downstreamOf(transcript, pos));
  return {
    term: 'feature_truncation',
    disruption: alteredProtein('joins coding sequence to an unknown place', fraction),
  };
}
