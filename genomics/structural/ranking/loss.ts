import { SENSITIVITY_UNLIKELY } from '../../reference/layers/dosage/types.js';
import type { RankReason } from '../annotation.js';
import { contains } from '../../formats/vcf/structural/call.js';
import type { GeneEffect } from '../genes/gene-effects.js';
import { lastExonOf } from '../genes/geometry.js';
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
import { copyNumberSections, establishedOverlap, NO_CURATION } from './shared-sections.js';

/** Table 1 of Riggs et al. 2020, at its suggested points. */
export function scoreLoss(evidence: Evidence): Sections {
  return copyNumberSections(evidence, dosageSensitivity(evidence), [25, 35]);
}

function dosageSensitivity(evidence: Evidence): Sections {
  const region = establishedOverlap(evidence, 'haploinsufficiency');
  if (region?.points) return [region];
  const gene = highest(
    evidence.effects.filter(isHaploinsufficient).map((effect) => partOfGene(effect, evidence)),
  );
  const found = [evidence.curated === null ? NO_CURATION : region, gene];
  if (!gene?.points) {
    const benign = benignOverlap(evidence);
    found.push(benign, benign?.points ? undefined : predictedSensitivity(evidence));
  }
  return found;
}

/** Sections 2C to 2E. */
function partOfGene({ hit, transcript, disruption }: GeneEffect, evidence: Evidence): RankReason {
  const gene = `haploinsufficient ${hit.symbol} (${hit.location})`;
  if (hit.overlap === 'five_prime') {
    return hit.coding_fraction
      ? reason('2C-1', 0.9, `Removes the 5' end of ${gene}, with coding sequence.`)
      : reason('2C-2', 0, `Removes the 5' end of ${gene}, without coding sequence.`);
  }
  if (hit.overlap === 'within') {
    return disruption
      ? reason('2E', PVS1_POINTS[disruption.strength], `Lies within ${gene} and ${disruption.text}.`)
      : reason('2E', 0, `Lies within ${gene}, without coding sequence.`);
  }
  if (!hit.coding_fraction)
    return reason('2D-1', 0, `Removes the 3' end of ${gene}, without coding sequence.`);
  if (hit.first_exon !== hit.last_exon)
    return reason('2D-4', 0.9, `Removes the last and further exons of ${gene}.`);
  const { start, end } = lastExonOf(transcript);
  const removed = { start: Math.max(start, evidence.call.start), end: Math.min(end, evidence.call.end) };
  const known = evidence.pathogenicSmallVariantsIn(removed);
  return known > 0
    ? reason(
        '2D-2',
        0.9,
        `Removes only the last exon of ${gene}; reviewed pathogenic variants there: ${known}.`,
      )
    : reason(
        '2D-3',
        0.3,
        `Removes only the last exon of ${gene}; the installed data has no pathogenic variant there.`,
      );
}

/** Sections 2F and 2G. */
function benignOverlap({ call, curated }: Evidence): RankReason | undefined {
  const benign = (curated ?? []).filter((locus) => locus.haploinsufficiency === SENSITIVITY_UNLIKELY);
  const around = benign.find((locus) => contains(locus, call));
  if (around) return reason('2F', -1, `Lies within ${around.name}, whose loss is established as benign.`);
  if (benign.length === 0) return undefined;
  return reason('2G', 0, 'Overlaps a locus whose loss is benign, but reaches beyond it.');
}

/** Section 2H. */
function predictedSensitivity({ effects }: Evidence): RankReason | undefined {
  const genes = effects.filter(
    (effect) => effect.hit.impact === 'HIGH' && isPredictedHaploinsufficient(effect),
  );
  if (genes.length === 0) return undefined;
  return reason(
    '2H',
    0.15,
    `pLI and LOEUF predict haploinsufficiency of ${nameList(genes.map(({ hit }) => hit.symbol))}. ${ONE_PREDICTOR}`,
  );
}
