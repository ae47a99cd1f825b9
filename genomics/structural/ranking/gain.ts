import { type DosageLocus, SENSITIVITY_UNLIKELY } from '../../reference/layers/dosage/types.js';
import type { RankReason } from '../annotation.js';
import { contains } from '../../formats/vcf/structural/call.js';
import type { GeneEffect } from '../genes/gene-effects.js';
import {
  type Evidence,
  highest,
  isHaploinsufficient,
  PVS1_POINTS,
  reason,
  type Sections,
} from './evidence.js';
import { copyNumberSections, establishedOverlap, NO_CURATION } from './shared-sections.js';

/** Table 2 of Riggs et al. 2020, at its suggested points. */
export function scoreGain(evidence: Evidence): Sections {
  return copyNumberSections(evidence, dosageSensitivity(evidence), [35, 50]);
}

function dosageSensitivity(evidence: Evidence): Sections {
  const region = establishedOverlap(evidence, 'triplosensitivity');
  if (region?.points) return [region];
  const isTandem = evidence.call.subtype === 'TANDEM';
  const gene = highest(
    evidence.effects.filter(isHaploinsufficient).map((effect) => inGene(effect, isTandem)),
  );
  const benign = gene?.points ? undefined : benignOverlap(evidence);
  return [evidence.curated === null ? NO_CURATION : region, benign, gene];
}

/** Sections 2H to 2J. */
function inGene({ hit, disruption }: GeneEffect, isTandem: boolean): RankReason {
  const gene = `haploinsufficient ${hit.symbol} (${hit.location})`;
  if (hit.overlap === 'whole') return reason('2H', 0, `Contains ${gene}, which a gain does not harm.`);
  if (hit.overlap !== 'within')
    return reason('2J', 0, `Has one breakpoint in ${gene}; 2K depends on the phenotype.`);
  if (disruption?.strength !== 'very_strong') {
    return reason('2I', 0, `Lies within ${gene}, but is not expected to cause nonsense-mediated decay.`);
  }
  return isTandem
    ? reason('2I', PVS1_POINTS.very_strong, `Lies in tandem within ${gene} and ${disruption.text}.`)
    : reason('2I', PVS1_POINTS.strong, `Lies within ${gene}; if in tandem, it ${disruption.text}.`);
}

/** Sections 2C to 2G: the most benign that applies. */
function benignOverlap(evidence: Evidence): RankReason | undefined {
  const benign = (evidence.curated ?? []).filter((locus) => locus.triplosensitivity === SENSITIVITY_UNLIKELY);
  if (evidence.codingGenes === null) return undefined;
  return benign.map((locus) => besideBenign(locus, evidence)).sort((a, b) => a.points! - b.points!)[0];
}

function besideBenign(locus: DosageLocus, { call, effects, codingGenesIn }: Evidence): RankReason {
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
    return reason('2C', -1, `Has the same genes as ${name}.`);
  }
  if (contains(locus, call)) {
    return coding.every(({ hit }) => hit.overlap === 'whole')
      ? reason('2D', -1, `Lies within ${name}, and interrupts no gene.`)
      : reason('2E', 0, `Lies within ${name}, but may interrupt a gene.`);
  }
  const addsNoCoding = coding.every(
    ({ gene, hit }) => contains(locus, gene) || (benignGenes.includes(gene) && !hit.coding_fraction),
  );
  if (contains(call, locus) && addsNoCoding)
    return reason('2F', -0.9, `Contains ${name}, and no further gene.`);
  return reason('2G', 0, 'Overlaps a locus whose gain is benign, but reaches beyond it.');
}
