import { SENSITIVITY_UNLIKELY } from '../../reference/layers/dosage/types.js';
import { contains } from '../calls/call.js';
import type { GeneEffect } from '../genes/gene-effects.js';
import { lastExonOf } from '../genes/geometry.js';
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
import {
  establishedOverlap,
  FAMILY_HISTORY,
  geneNumber,
  genomicContent,
  NO_CURATION,
  notes,
} from './shared-sections.js';

/** Table 1 of Riggs et al. 2020, at its suggested points. */
export function scoreLoss(evidence: Evidence): Scored[] {
  const dosage = dosageSensitivity(evidence);
  return [
    genomicContent(evidence),
    ...dosage,
    geneNumber(evidence, [25, 35]),
    ...commonVariation(evidence, '4O', dosage),
    ...notes(evidence, '2', '4'),
    FAMILY_HISTORY,
  ];
}

function dosageSensitivity(evidence: Evidence): Scored[] {
  const region = establishedOverlap(evidence, 'haploinsufficiency');
  if (region?.hundredths) return [region];
  const gene = highest(
    evidence.effects.filter(isHaploinsufficient).map((effect) => partOfGene(effect, evidence)),
  );
  const found = [evidence.curated === null ? NO_CURATION : region, gene];
  if (!gene?.hundredths) {
    const benign = benignOverlap(evidence);
    found.push(benign, benign?.hundredths ? undefined : predictedSensitivity(evidence));
  }
  return found.filter((section) => section !== undefined);
}

/** Sections 2C to 2E. */
function partOfGene({ hit, transcript, disruption }: GeneEffect, evidence: Evidence): Scored {
  const gene = `haploinsufficient ${hit.symbol} (${hit.location})`;
  if (hit.overlap === 'five_prime') {
    return hit.coding_fraction
      ? scored('2C-1', 90, `Removes the 5' end of ${gene}, with coding sequence.`)
      : scored('2C-2', 0, `Removes the 5' end of ${gene}, without coding sequence.`);
  }
  if (hit.overlap === 'within') {
    return disruption
      ? scored('2E', PVS1_HUNDREDTHS[disruption.strength], `Lies within ${gene} and ${disruption.text}.`)
      : scored('2E', 0, `Lies within ${gene}, without coding sequence.`);
  }
  if (!hit.coding_fraction)
    return scored('2D-1', 0, `Removes the 3' end of ${gene}, without coding sequence.`);
  if (hit.first_exon !== hit.last_exon)
    return scored('2D-4', 90, `Removes the last and further exons of ${gene}.`);
  const { start, end } = lastExonOf(transcript);
  const removed = { start: Math.max(start, evidence.call.start), end: Math.min(end, evidence.call.end) };
  const known = evidence.pathogenicSmallVariantsIn(removed);
  return known > 0
    ? scored(
        '2D-2',
        90,
        `Removes only the last exon of ${gene}; reviewed pathogenic variants there: ${known}.`,
      )
    : scored(
        '2D-3',
        30,
        `Removes only the last exon of ${gene}; the installed data has no pathogenic variant there.`,
      );
}

/** Sections 2F and 2G. */
function benignOverlap({ call, curated }: Evidence): Scored | undefined {
  const benign = (curated ?? []).filter((locus) => locus.haploinsufficiency === SENSITIVITY_UNLIKELY);
  const around = benign.find((locus) => contains(locus, call));
  if (around) return scored('2F', -100, `Lies within ${around.name}, whose loss is established as benign.`);
  if (benign.length === 0) return undefined;
  return scored('2G', 0, 'Overlaps a locus whose loss is benign, but reaches beyond it.');
}

/** Section 2H. */
function predictedSensitivity({ effects }: Evidence): Scored | undefined {
  const genes = effects.filter(
    (effect) => effect.hit.impact === 'HIGH' && isPredictedHaploinsufficient(effect),
  );
  if (genes.length === 0) return undefined;
  return scored(
    '2H',
    15,
    `pLI and LOEUF predict haploinsufficiency of ${nameList(genes.map(({ hit }) => hit.symbol))}.`,
  );
}
