import type { Span } from '../../reference/genome.js';
import { SENSITIVITY_UNLIKELY } from '../../reference/layers/dosage/types.js';
import type { PopulationMatch, RankReason } from '../annotation.js';
import { isMostlyWithin } from '../matching/populations.js';
import { percentage } from '../rounding.js';
import { type Evidence, harmsRecessiveGene, isHarmed, reason, type Sections } from './evidence.js';

interface CommonVariant extends Span {
  name: string;
}

/** The standard's line for common variation. */
const COMMON_FREQUENCY = 0.01;

const POPULATION_NAMES = { gnomad_sv: 'gnomAD-SV', dgv: 'DGV' };

/** Section 4O, or our own rule's counterpart. `earlier` are the verdicts of section 2. */
export function commonVariation(
  evidence: Evidence,
  section: string,
  earlier: Sections = [],
): RankReason | undefined {
  const hasBenignLocus = earlier.some((verdict) => (verdict?.points ?? 0) < 0);
  const variants = databaseVariants(evidence);
  if (!hasBenignLocus) variants.push(...populationRegions(evidence));
  if (variants.length === 0) return lowFrequencyVariation(evidence, section);
  const harmed = evidence.effects.filter(isHarmed);
  const explaining = variants.find((variant) => {
    const alsoHarmed = harmed.length === 0 ? [] : evidence.effectsAt(variant).filter(isHarmed);
    return harmed.every(({ gene }) => alsoHarmed.some((effect) => effect.gene === gene));
  });
  const overlaps = `Overlaps a common variant, ${(explaining ?? variants[0]).name}`;
  if (explaining === undefined) return reason(section, 0, `${overlaps}, but harms a gene that it spares.`);
  if (harmed.some(harmsRecessiveGene) || removesDiseaseGene(evidence)) {
    return reason(section, 0, `${overlaps}, but carriers of a recessive disease can be as common.`);
  }
  return reason(section, -1, `${overlaps}.`);
}

/** ClinGen has not curated every recessive gene; pathogenic small variants betray the others. */
function removesDiseaseGene({ call, effects, pathogenicSmallVariantsIn }: Evidence): boolean {
  if (call.type !== 'DEL') return false;
  return effects.some((effect) => isHarmed(effect) && pathogenicSmallVariantsIn(effect.transcript) > 0);
}

/** The section ranges from 0 to -1. Too few samples are behind DGV's low frequencies to use them. */
function lowFrequencyVariation(
  { frequentVariants, effects }: Evidence,
  section: string,
): RankReason | undefined {
  if (frequentVariants === null)
    return reason(section, null, 'Not assessed: no population frequencies cover this event.');
  const variant = frequentVariants.find(({ source }) => source === 'gnomad_sv');
  if (variant === undefined || effects.some(isHarmed)) return undefined;
  return reason(
    section,
    -0.3,
    `Overlaps a variant of low frequency, ${nameOf(variant)}, and harms no protein.`,
  );
}

function databaseVariants({ frequentVariants }: Evidence): CommonVariant[] {
  if (!frequentVariants?.length) return [];
  return frequentVariants
    .filter(({ af }) => af! >= COMMON_FREQUENCY)
    .sort((a, b) => b.af! - a.af!)
    .map((variant) => ({ start: variant.start, end: variant.end, name: nameOf(variant) }));
}

function nameOf({ source, start, end, af }: PopulationMatch): string {
  return `${start}-${end} (${percentage(af!)} in ${POPULATION_NAMES[source]})`;
}

/** ClinGen takes these from the common variants of DGV's gold standard and of gnomAD-SV. */
function populationRegions({ call, curated }: Evidence): CommonVariant[] {
  if (call.type !== 'DEL' && call.type !== 'DUP') return [];
  const sensitivity = call.type === 'DEL' ? 'haploinsufficiency' : 'triplosensitivity';
  return (curated ?? []).filter(
    (locus) =>
      locus[sensitivity] === SENSITIVITY_UNLIKELY &&
      locus.name.includes('population region') &&
      isMostlyWithin(call, locus),
  );
}
