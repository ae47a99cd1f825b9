import { type DosageLocus, SENSITIVITY_UNLIKELY } from '../../reference/layers/dosage/types.js';
import { contains } from '../calls/call.js';
import type { GeneEffect } from '../genes/gene-effects.js';
import { commonVariation } from './common-variation.js';
import {
  type Evidence,
  highest,
  isHaploinsufficient,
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

/** Table 2 of Riggs et al. 2020, at its suggested points. */
export function scoreGain(evidence: Evidence): Scored[] {
  const dosage = dosageSensitivity(evidence);
  return [
    genomicContent(evidence),
    ...dosage,
    geneNumber(evidence, [35, 50]),
    ...commonVariation(evidence, '4O', dosage),
    ...notes(evidence, '2', '4'),
    FAMILY_HISTORY,
  ];
}

function dosageSensitivity(evidence: Evidence): Scored[] {
  const region = establishedOverlap(evidence, 'triplosensitivity');
  if (region?.hundredths) return [region];
  const isTandem = evidence.call.subtype === 'TANDEM';
  const gene = highest(
    evidence.effects.filter(isHaploinsufficient).map((effect) => inGene(effect, isTandem)),
  );
  const benign = gene?.hundredths ? undefined : benignOverlap(evidence);
  return [evidence.curated === null ? NO_CURATION : region, benign, gene].filter(
    (section) => section !== undefined,
  );
}

/** Sections 2H to 2J. */
function inGene({ hit, disruption }: GeneEffect, isTandem: boolean): Scored {
  const gene = `haploinsufficient ${hit.symbol} (${hit.location})`;
  if (hit.overlap === 'whole') return scored('2H', 0, `Contains ${gene}, which a gain does not harm.`);
  if (hit.overlap !== 'within')
    return scored('2J', 0, `Has one breakpoint in ${gene}; 2K depends on the phenotype.`);
  if (disruption?.strength !== 'very_strong') {
    return scored('2I', 0, `Lies within ${gene}, but is not expected to cause nonsense-mediated decay.`);
  }
  return isTandem
    ? scored('2I', PVS1_HUNDREDTHS.very_strong, `Lies in tandem within ${gene} and ${disruption.text}.`)
    : scored('2I', PVS1_HUNDREDTHS.strong, `Lies within ${gene}; if in tandem, it ${disruption.text}.`);
}

/** Sections 2C to 2G: the most benign that applies. */
function benignOverlap(evidence: Evidence): Scored | undefined {
  const benign = (evidence.curated ?? []).filter((locus) => locus.triplosensitivity === SENSITIVITY_UNLIKELY);
  if (evidence.codingGenes === null) return undefined;
  return benign
    .map((locus) => besideBenign(locus, evidence))
    .sort((a, b) => a.hundredths! - b.hundredths!)[0];
}

function besideBenign(locus: DosageLocus, { call, effects, codingGenesIn }: Evidence): Scored {
  const name = `${locus.name}, whose gain is established as benign`;
  const coding = effects.filter(({ gene }) => gene.proteinCoding);
  const benignGenes = codingGenesIn(locus);
  const addsNoGene = coding.every(({ gene }) => benignGenes.includes(gene));
  const wholeGenes = benignGenes.filter((gene) => contains(locus, gene));
  const isSameContent =
    addsNoGene &&
    wholeGenes.length > 0 &&
    benignGenes.every((gene) => contains(call, gene) === contains(locus, gene));
  if (isSameContent || (contains(call, locus) && contains(locus, call))) {
    return scored('2C', -100, `Has the same genes as ${name}.`);
  }
  if (contains(locus, call)) {
    return coding.every(({ hit }) => hit.overlap === 'whole')
      ? scored('2D', -100, `Lies within ${name}, and interrupts no gene.`)
      : scored('2E', 0, `Lies within ${name}, but may interrupt a gene.`);
  }
  const addsNoCoding = coding.every(
    ({ gene, hit }) => contains(locus, gene) || (benignGenes.includes(gene) && !hit.coding_fraction),
  );
  if (contains(call, locus) && addsNoCoding)
    return scored('2F', -90, `Contains ${name}, and no further gene.`);
  return scored('2G', 0, 'Overlaps a locus whose gain is benign, but reaches beyond it.');
}
