import type { Transcript } from '../../consequence/transcript.js';
import type { Span } from '../../reference/genome.js';
import { contains, lengthOf, type Shape } from '../../formats/vcf/structural/call.js';
import { breakOutcome } from './breakpoint-outcomes.js';
import { codingBases, codingShare, cutsOf, isCutInExon, placeOf } from './geometry.js';
import {
  alteredProtein,
  nonCodingOutcome,
  type Outcome,
  type StructuralTerm,
  truncation,
} from './outcome.js';

/** How far matching bases on both sides may let a caller shift the loss of a whole intron. */
const MAX_INTRON_SHIFT = 10;

export function deletionOutcome(transcript: Transcript, event: Shape): Outcome {
  const { cds } = transcript;
  if (contains(event, transcript)) return { term: 'transcript_ablation' };
  if (!isInterior(transcript, event)) {
    return codingBases(transcript, event) > 0
      ? { term: 'feature_truncation' }
      : nonCodingOutcome(transcript, event);
  }
  if (removesJustAnIntron(transcript, event)) return { term: 'intron_variant' };

  const lost = withSkippedExons(transcript, event);
  const bases = codingBases(transcript, lost);
  if (cds === null || bases === 0) return nonCodingOutcome(transcript, event);
  const fraction = codingShare(transcript, lost);
  const breaksSplicing = lengthOf(lost) > lengthOf(event);
  if (lost.start <= cds.start + 2 || lost.end >= cds.end - 2) {
    const term = codingBases(transcript, event) === 0 ? 'splice_site_variant' : 'feature_truncation';
    return {
      term,
      disruption: alteredProtein('removes the start or the end of the coding sequence', fraction),
    };
  }

  const isInExon = isCutInExon(transcript, event.start - 1) && !breaksSplicing;
  const keepsFrame = (bases - (isInExon ? (event.insertedBases ?? 0) : 0)) % 3 === 0;
  const cause = breaksSplicing ? 'breaks a splice site; skipping the exon ' : '';
  const disruption = keepsFrame
    ? alteredProtein(`${cause}keeps the frame`, fraction)
    : truncation(transcript, `${cause}shifts the frame`, ...cutsOf(transcript, lost));
  if (breaksSplicing) return { term: 'splice_site_variant', disruption };
  if (!keepsFrame) return { term: 'frameshift_variant', frame: 'frameshift', disruption };
  const isInOneExon = isInExon && bases === lengthOf(event);
  return { term: isInOneExon ? 'inframe_deletion' : 'exon_loss_variant', frame: 'in_frame', disruption };
}

/** Takes the extra copy to lie in tandem, as most do. */
export function duplicationOutcome(transcript: Transcript, event: Shape): Outcome {
  const { cds } = transcript;
  if (contains(event, transcript)) return { term: 'transcript_amplification' };
  const bases = codingBases(transcript, event);
  if (cds === null || bases === 0) return nonCodingOutcome(transcript, event);
  const leavesWholeCopy = event.start <= cds.start || event.end >= cds.end;
  const joinsLikeToLike = isCutInExon(transcript, event.start - 1) === isCutInExon(transcript, event.end);
  if (leavesWholeCopy || !joinsLikeToLike) return { term: 'coding_sequence_variant' };
  if (bases % 3 === 0) return { term: 'inframe_insertion', frame: 'in_frame' };
  const [from, resumes] = cutsOf(transcript, event);
  const disruption = truncation(transcript, 'shifts the frame', resumes, from);
  return { term: 'frameshift_variant', frame: 'frameshift', disruption };
}

export function inversionOutcome(transcript: Transcript, event: Shape): Outcome {
  if (contains(event, transcript)) {
    return { term: transcript.cds ? 'coding_transcript_variant' : 'non_coding_transcript_variant' };
  }
  if (!isInterior(transcript, event)) {
    return breakOutcome(transcript, event.start > transcript.start ? event.start - 1 : event.end);
  }
  if (codingBases(transcript, event) === 0) return nonCodingOutcome(transcript, event);
  const cuts = cutsOf(transcript, event);
  if (cuts.some((cut) => isCutInExon(transcript, cut))) {
    return {
      term: 'feature_truncation',
      disruption: truncation(transcript, 'inverts coding sequence', ...cuts),
    };
  }
  // Whole exons that face the wrong way are spliced out, as if they were deleted.
  const { frame, disruption } = deletionOutcome(transcript, event);
  return { term: 'exon_loss_variant', frame, disruption };
}

/** For an event of which nothing is known but its kind and where it lies. */
export function outcomeNamed(term: StructuralTerm): (transcript: Transcript, event: Shape) => Outcome {
  return (transcript, event) => {
    const matters = contains(event, transcript) || codingBases(transcript, event) > 0;
    return matters || term === 'loss_of_heterozygosity' ? { term } : nonCodingOutcome(transcript, event);
  };
}

/** Whether the transcript keeps both its ends. */
export function isInterior(transcript: Transcript, { start, end }: Span): boolean {
  return start > transcript.start && end < transcript.end;
}

/** That leaves the message as it was, and is how a retrocopy elsewhere in the genome looks to a caller. */
function removesJustAnIntron(transcript: Transcript, event: Span): boolean {
  const { index } = placeOf(transcript, event.start + MAX_INTRON_SHIFT);
  const [before, after] = [transcript.exons[index], transcript.exons[index + 1]];
  if (after === undefined || after.start - before.end - 1 !== lengthOf(event)) return false;
  return Math.abs(event.start - before.end - 1) <= MAX_INTRON_SHIFT;
}

/** A deletion together with any exon that it leaves without a splice site. */
function withSkippedExons(transcript: Transcript, { start, end }: Span): Span {
  const left = placeOf(transcript, start - 1);
  const right = placeOf(transcript, end + 1);
  if (left.exonic && right.exonic) return { start, end };
  const leftExon = transcript.exons[left.index];
  const rightExon = transcript.exons[right.exonic ? right.index : right.index + 1];
  return {
    start: start <= leftExon.end + 2 ? leftExon.start : start,
    end: end >= rightExon.start - 2 ? rightExon.end : end,
  };
}
