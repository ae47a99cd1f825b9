import type { Rank, RankReason, StructuralVariant } from '../annotation.js';
import type { StructuralCall } from '../../formats/vcf/structural/call.js';
import { type Evidence, reason, type Sections } from './evidence.js';
import { scoreGain } from './gain.js';
import { scoreLoss } from './loss.js';
import { scoreRearrangement } from './rearrangement.js';

export type Ranking = Pick<StructuralVariant, 'rank' | 'rank_method' | 'score' | 'reasons'>;

const COPY_NEUTRAL = reason(
  'V',
  null,
  'One haplotype has replaced the other, so no dosage points apply. Check for imprinted genes and for homozygous variants in the region.',
);

export function rankOf(hundredths: number): Rank {
  if (hundredths >= 99) return 5;
  if (hundredths >= 90) return 4;
  if (hundredths <= -99) return 1;
  return hundredths <= -90 ? 2 : 3;
}

export function rank(evidence: Evidence): Ranking {
  const { type } = evidence.call;
  if (type === 'DEL') return ranking('acmg_clingen', scoreLoss(evidence));
  if (type === 'DUP') return ranking('acmg_clingen', scoreGain(evidence));
  if (type === 'LOH') return ranking('varloom', [COPY_NEUTRAL]);
  return ranking('varloom', scoreRearrangement(evidence));
}

/** For a copy-number variant that is a loss in some samples and a gain in others, or whose direction is not stated. */
export function rankEitherWay(asLoss: Evidence, asGain: Evidence, isMixed: boolean): Ranking {
  const [loss, gain] = [rank(asLoss), rank(asGain)];
  const both = `as a loss it ranks ${loss.rank}, as a gain ${gain.rank}`;
  if (!isMixed && loss.rank !== gain.rank) {
    return ranking('varloom', [
      reason('V', null, `The record does not say whether copies are lost or gained: ${both}.`),
    ]);
  }
  const [graver, name] = loss.score >= gain.score ? [loss, 'loss'] : [gain, 'gain'];
  const cause = isMixed ? 'Samples differ in direction' : 'The direction is not stated';
  const note = reason('V', null, `${cause}: ${both}. The sections are those of the ${name}.`);
  return { ...graver, reasons: [note, ...graver.reasons] };
}

/** An event that is judged in parts has the rank of its most harmful part. */
export function rankByParts(whole: Ranking, parts: { call: StructuralCall; ranking: Ranking }[]): Ranking {
  const [worst] = parts.toSorted((a, b) => b.ranking.score - a.ranking.score);
  if (!worst || worst.ranking.score <= whole.score) return whole;
  const { type, contig, start, end } = worst.call;
  const note = reason(
    'V',
    null,
    `The sections are those of its part ${type} ${contig.name}:${start}-${end}.`,
  );
  return { ...worst.ranking, reasons: [note, ...worst.ranking.reasons] };
}

/** Points are added in whole hundredths, which keeps floating point off the class boundaries. */
function ranking(method: Ranking['rank_method'], sections: Sections): Ranking {
  const reasons: RankReason[] = [];
  let hundredths = 0;
  for (const section of sections) {
    if (section === undefined) continue;
    reasons.push(section);
    hundredths += Math.round(100 * (section.points ?? 0));
  }
  return { rank: rankOf(hundredths), rank_method: method, score: hundredths / 100, reasons };
}
