import { SUFFICIENT_EVIDENCE } from '../../reference/layers/dosage/types.js';
import type { RankReason } from '../annotation.js';
import { impliedEvent } from '../../formats/vcf/structural/breakend.js';
import { contains } from '../../formats/vcf/structural/call.js';
import type { GeneEffect } from '../genes/gene-effects.js';
import { commonVariation } from './common-variation.js';
import {
  type Evidence,
  highest,
  isHaploinsufficient,
  isPredictedHaploinsufficient,
  nameList,
  ONE_PREDICTOR,
  PVS1_POINTS,
  reason,
  type Sections,
} from './evidence.js';
import { clinvarNote, genomicContent, NO_CURATION, recessiveNote } from './shared-sections.js';

const OWN_RULE = reason(
  'V',
  null,
  "Ranked by Varloom's own rule: the ACMG/ClinGen standard covers only losses and gains.",
);

/** Insertions, inversions and breakends, on the standard's scale and by analogy with its sections. */
export function scoreRearrangement(evidence: Evidence): Sections {
  const content = genomicContent(evidence);
  return [
    OWN_RULE,
    reason('V1', content.points, content.text),
    evidence.curated === null ? reason('V2', null, NO_CURATION.text) : undefined,
    highest([highest(evidence.effects.map(disruptedGene)), spannedLoci(evidence)]),
    recessiveNote(evidence, 'V'),
    commonVariation(evidence, 'V5'),
    clinvarNote(evidence, 'V'),
  ];
}

function disruptedGene(effect: GeneEffect): RankReason | undefined {
  const { hit, disruption } = effect;
  if (disruption === null) return undefined;
  const what = `${hit.symbol} (${hit.location}): it ${disruption.text}`;
  if (isHaploinsufficient(effect)) {
    return reason('V2', PVS1_POINTS[disruption.strength], `Disrupts haploinsufficient ${what}.`);
  }
  if (!isPredictedHaploinsufficient(effect)) return undefined;
  return reason('V3', 0.15, `Disrupts ${what}. pLI and LOEUF predict haploinsufficiency. ${ONE_PREDICTOR}`);
}

/** A junction that would be a pathogenic loss or gain, if read depth bore it out. */
function spannedLoci({ call, curated }: Evidence): RankReason | undefined {
  const implied = call.type === 'BND' ? impliedEvent(call) : null;
  if (implied?.type !== 'DEL' && implied?.type !== 'DUP') return undefined;
  const [sensitivity, change] =
    implied.type === 'DEL'
      ? (['haploinsufficiency', 'loss'] as const)
      : (['triplosensitivity', 'gain'] as const);
  const spanned = (curated ?? []).filter(
    (locus) => locus[sensitivity] === SUFFICIENT_EVIDENCE && contains(implied, locus),
  );
  if (spanned.length === 0) return undefined;
  const names = nameList(spanned.map(({ name }) => name));
  return reason(
    'V4',
    0.45,
    `Spans ${names}, with established ${sensitivity}. Check the read depth for a ${change}.`,
  );
}
