import type { Rank, StructuralVariant } from '../annotation.js';
import type { Evidence, Scored } from './evidence.js';
import { scored } from './evidence.js';
import { scoreGain } from './gain.js';
import { scoreLoss } from './loss.js';
import { scoreRearrangement } from './rearrangement.js';

export type Ranking = Pick<StructuralVariant, 'rank' | 'rank_method' | 'score' | 'reasons'>;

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
  return ranking('varloom', scoreRearrangement(evidence));
}

/** For a copy-number variant that is a loss in some samples and a gain in others, or whose direction is not stated. */
export function rankEitherWay(asLoss: Evidence, asGain: Evidence, isMixed: boolean): Ranking {
  const [loss, gain] = [rank(asLoss), rank(asGain)];
  const both = `as a loss it ranks ${loss.rank}, as a gain ${gain.rank}`;
  if (!isMixed && loss.rank !== gain.rank) {
    return ranking('varloom', [
      scored('V', null, `The record does not say whether copies are lost or gained: ${both}.`),
    ]);
  }
  const [graver, name] = loss.score >= gain.score ? [loss, 'loss'] : [gain, 'gain'];
  const cause = isMixed ? 'Samples differ in direction' : 'The direction is not stated';
  const note = {
    section: 'V',
    points: null,
    text: `${cause}: ${both}. The sections are those of the ${name}.`,
  };
  return { ...graver, reasons: [note, ...graver.reasons] };
}

function ranking(method: Ranking['rank_method'], sections: Scored[]): Ranking {
  const total = sections.reduce((sum, { hundredths }) => sum + (hundredths ?? 0), 0);
  return {
    rank: rankOf(total),
    rank_method: method,
    score: total / 100,
    reasons: sections.map(({ section, hundredths, text }) => ({
      section,
      points: hundredths === null ? null : hundredths / 100,
      text,
    })),
  };
}
