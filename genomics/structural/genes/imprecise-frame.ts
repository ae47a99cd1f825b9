import type { Transcript } from '../../consequence/transcript.js';
import type { Shape } from '../../formats/vcf/structural/call.js';
import { codingShare, exonicBases, isCutInExon } from './geometry.js';
import { alteredProtein, type Outcome } from './outcome.js';

/** Takes the reading frame out of an outcome where the call is too imprecise to give one. */
export function withoutDoubtfulFrame(transcript: Transcript, event: Shape, outcome: Outcome): Outcome {
  if (!outcome.frame || !(event.imprecise || event.lengthConflict)) return outcome;
  const { type, start, end, startRange, endRange } = event;
  const mayCutExon = (cut: number, range: Shape['startRange']): boolean =>
    isCutInExon(transcript, cut) ||
    (!!range && exonicBases(transcript, { start: range[0] + 1, end: range[1] - 1 }) > 0);

  if (type === 'INS' || mayCutExon(start - 1, startRange) || mayCutExon(end, endRange)) {
    const fraction = type === 'INS' ? 0 : codingShare(transcript, event);
    return {
      term: type === 'DEL' || type === 'INV' ? 'feature_truncation' : 'feature_elongation',
      disruption: alteredProtein('changes coding sequence in an unknown frame', fraction),
      frameIsInDoubt: true,
    };
  }
  // Whole exons have one frame, wherever in the introns the breakpoints lie.
  if (!event.imprecise || (startRange && endRange)) return outcome;
  const { disruption } = outcome;
  return {
    term: type === 'DUP' ? 'feature_elongation' : 'exon_loss_variant',
    disruption: disruption && { ...disruption, text: `${disruption.text}, if its exons are those called` },
    frameIsInDoubt: true,
  };
}
