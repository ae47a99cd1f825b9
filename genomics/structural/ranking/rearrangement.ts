import { SUFFICIENT_EVIDENCE } from '../../reference/layers/dosage/types.js';
import { impliedEvent } from '../calls/breakend.js';
import { contains } from '../calls/call.js';
import { commonVariation } from './common-variation.js';
import {
  type Evidence,
  highest,
  isHaploinsufficient,
  isPredictedHaploinsufficient,
  nameList,
  PVS1_HUNDREDTHS,
  type Scored,
  scored,
} from './evidence.js';
import { genomicContent, NO_CURATION, notes } from './shared-sections.js';

const OWN_RULE = scored(
  'V',
  null,
  "Ranked by Varloom's own rule: the ACMG/ClinGen standard covers only losses and gains.",
);

/** Insertions, inversions and breakends, on the standard's scale and by analogy with its sections. */
export function scoreRearrangement(evidence: Evidence): Scored[] {
  return [
    OWN_RULE,
    { ...genomicContent(evidence), section: 'V1' },
    ...(evidence.curated === null ? [{ ...NO_CURATION, section: 'V2' }] : []),
    ...[highest([...disruptedGenes(evidence), ...spannedLoci(evidence)])].filter(
      (rule) => rule !== undefined,
    ),
    ...commonVariation(evidence, 'V5'),
    ...notes(evidence, 'V', 'V'),
  ];
}

function disruptedGenes({ effects }: Evidence): Scored[] {
  return effects.flatMap((effect) => {
    const { hit, disruption } = effect;
    if (disruption === null) return [];
    const what = `${hit.symbol} (${hit.location}): it ${disruption.text}`;
    if (isHaploinsufficient(effect)) {
      return [scored('V2', PVS1_HUNDREDTHS[disruption.strength], `Disrupts haploinsufficient ${what}.`)];
    }
    if (!isPredictedHaploinsufficient(effect)) return [];
    return [scored('V3', 15, `Disrupts ${what}. pLI and LOEUF predict haploinsufficiency.`)];
  });
}

/** A junction that would be a pathogenic loss or gain, if read depth bore it out. */
function spannedLoci({ call, curated }: Evidence): Scored[] {
  const implied = call.type === 'BND' ? impliedEvent(call) : null;
  if (implied?.type !== 'DEL' && implied?.type !== 'DUP') return [];
  const [sensitivity, change] =
    implied.type === 'DEL'
      ? (['haploinsufficiency', 'loss'] as const)
      : (['triplosensitivity', 'gain'] as const);
  const spanned = (curated ?? []).filter(
    (locus) => locus[sensitivity] === SUFFICIENT_EVIDENCE && contains(implied, locus),
  );
  if (spanned.length === 0) return [];
  const names = nameList(spanned.map(({ name }) => name));
  return [
    scored(
      'V4',
      45,
      `Spans ${names}, with established ${sensitivity}. Check the read depth for a ${change}.`,
    ),
  ];
}
