import { scoreEvidence } from '../../annotation/score-strengths.js';
import { SUFFICIENT_EVIDENCE } from '../../reference/layers/dosage/types.js';
import { met, notAssessed, notMet } from '../assessment.js';
import { STRENGTHS, type Strength, weakerOf } from '../codes.js';
import { isCritical, overlapsAny } from '../evidence/domains.js';
import type { AcmgEvidence, Loss } from '../evidence/types.js';
import { percent, plural } from '../wording.js';
import { mechanismOf } from './mechanism.js';
import { givenEffect } from './rule.js';

const LARGE_SHARE = 0.1;
/** A truncation that this many people carry does not remove anything vital. */
const TOLERATED_FREQUENCY = 0.001;
/** As the panels do for genes such as APC, whose last exon holds much of the protein and many pathogenic stops. */
const PROVEN_LOSS = { share: 0.25, truncations: 10 };
/** A domain's borders are uncertain by a few residues. */
const MIN_DOMAIN_RESIDUES = 5;

interface Branch {
  strength: Strength | null;
  /** Continues the sentence that `Loss.explanation` starts. */
  ending: string;
  evidenceIds: string[];
}

function pathogenicInLostRegion({ neighbourhood }: AcmgEvidence): { names: string; ids: string[] } | null {
  const records = neighbourhood?.inLostRegion ?? [];
  if (records.length === 0) return null;
  return {
    names: [...new Set(records.map(({ name }) => name))].join(', '),
    ids: records.map(({ evidenceId }) => evidenceId),
  };
}

function shorterProtein(evidence: AcmgEvidence, { lost: [first, last] }: Loss): Branch {
  const { effect, gene, neighbourhood, population } = evidence;
  const share = (last - first + 1) / effect.proteinLength;
  const lacks = `. The protein loses residues ${first} to ${last} (${percent(share)})`;
  const pathogenic = pathogenicInLostRegion(evidence);
  const tolerated = neighbourhood?.benignTruncation;
  if (
    population.status === 'found' &&
    population.filtering > TOLERATED_FREQUENCY &&
    !evidence.isFrequencyException &&
    share <= LARGE_SHARE
  ) {
    return { strength: null, ending: `${lacks}, which is common in the population`, evidenceIds: ['gnomad'] };
  }
  if (tolerated && (!pathogenic || share <= LARGE_SHARE)) {
    return {
      strength: null,
      ending: `${lacks}, and ${tolerated.name}, which loses as much, is benign`,
      evidenceIds: [tolerated.evidenceId],
    };
  }
  const later = neighbourhood?.laterTruncations ?? 0;
  if (share >= PROVEN_LOSS.share && later >= PROVEN_LOSS.truncations) {
    return {
      strength: 'very_strong',
      ending: `${lacks}, and ${later} truncations that lose no more are pathogenic`,
      evidenceIds: pathogenic!.ids,
    };
  }
  if (gene.criticalRegions?.some(({ ranges }) => overlapsAny(ranges, [first, last]))) {
    return {
      strength: 'strong',
      ending: `${lacks}, with residues that the expert panel holds critical`,
      evidenceIds: ['gene_rules'],
    };
  }
  if (pathogenic) {
    return {
      strength: 'strong',
      ending: `${lacks}, where pathogenic variants lie, such as ${pathogenic.names}`,
      evidenceIds: pathogenic.ids,
    };
  }
  const domain = gene.domains?.find(
    (each) =>
      isCritical(each) && Math.min(last, each.last) - Math.max(first, each.first) + 1 >= MIN_DOMAIN_RESIDUES,
  );
  if (domain) {
    return {
      strength: 'strong',
      ending: `${lacks}, with part of the domain "${domain.name}", in which missense changes are pathogenic`,
      evidenceIds: ['domains'],
    };
  }
  return {
    strength: share > LARGE_SHARE ? 'strong' : 'moderate',
    ending: `${lacks}, of no known function`,
    evidenceIds: [],
  };
}

function laterStart(evidence: AcmgEvidence): Branch {
  const pathogenic = pathogenicInLostRegion(evidence);
  return pathogenic
    ? {
        strength: 'moderate',
        ending: `, with pathogenic variants before it, such as ${pathogenic.names}`,
        evidenceIds: pathogenic.ids,
      }
    : { strength: 'supporting', ending: ', with no pathogenic variant known before it', evidenceIds: [] };
}

/** Where a cryptic site could rescue the frame, ClinGen takes the milder outcome. */
function branchOf(evidence: AcmgEvidence, loss: Loss): Branch {
  const skipping = outcomeOf(evidence, loss);
  const { crypticSite } = evidence;
  if (!crypticSite || !skipping.strength) return skipping;
  const { score, shift, gained } = crypticSite;
  const site = `. A cryptic site ${plural(Math.abs(shift), 'base')} away (MaxEntScan ${score}) would`;
  const mayAddStop = /TAA|TAG|TGA/.test(gained);
  const evidenceIds = [...skipping.evidenceIds, 'maxentscan'];
  if (shift % 3 !== 0 || mayAddStop)
    return {
      ...skipping,
      ending: `${skipping.ending}${site} ${shift % 3 === 0 ? 'add bases that may hold a stop' : 'shift the frame'}`,
      evidenceIds,
    };
  return {
    strength: weakerOf(skipping.strength, 'strong'),
    ending: `${skipping.ending}${site} keep the frame, so it counts as strong at most until RNA is studied`,
    evidenceIds,
  };
}

function outcomeOf(evidence: AcmgEvidence, loss: Loss): Branch {
  if (loss.outcome === 'shorter_protein') return shorterProtein(evidence, loss);
  if (loss.outcome === 'later_start') return laterStart(evidence);
  return { strength: loss.outcome === 'no_product' ? 'very_strong' : null, ending: '', evidenceIds: [] };
}

/** ClinGen's decision tree (Abou Tayoun 2018). */
export const PVS1 = givenEffect((evidence) => {
  const { effect, gene, variant, disease } = evidence;
  if (!effect.loss) {
    const reason = effect.nullOnlyIn
      ? `It is a null variant only in ${effect.nullOnlyIn}, not in the clinically relevant ${variant.transcript}.`
      : 'It is not a nonsense, frameshift, canonical splice or start-loss variant.';
    return notMet(reason, ['consequence']);
  }
  if (disease.diseaseOfLoss)
    return notAssessed(
      `Loss of function causes ${disease.diseaseOfLoss}, and is not known to cause ${disease.condition!.name}.`,
      ['dosage'],
    );
  const { lossOfFunction, why, evidenceIds } = mechanismOf(gene, disease);
  const mechanism = `the mechanism of disease in ${variant.gene}: ${why}`;
  if (lossOfFunction === 'no') {
    if (gene.haploinsufficiency !== SUFFICIENT_EVIDENCE)
      return notMet(`Loss of function is not ${mechanism}.`, evidenceIds);
    const other =
      "ClinGen finds the gene haploinsufficient, though, so it may cause a disease outside that panel's scope.";
    return notMet(`Loss of function is not ${mechanism}. ${other}`, [...evidenceIds, 'dosage']);
  }
  const branch = branchOf(evidence, effect.loss);
  const prediction = `${effect.loss.explanation}${branch.ending}.`;
  const ids = [...new Set(['consequence', ...branch.evidenceIds, ...evidenceIds])];
  if (!branch.strength) return notMet(prediction, ids);
  if (lossOfFunction === 'unknown')
    return notAssessed(`Loss of function is not known to be ${mechanism}.`, ids);
  if (effect.duplicatesSpliceSite)
    return notAssessed(
      `${prediction} But the duplication leaves a whole splice site beside the usual exon. RNA would settle it.`,
      ids,
    );
  const { spliceai } = evidence.predictions;
  if (
    effect.kind === 'splice_site' &&
    spliceai !== null &&
    scoreEvidence('spliceai', spliceai)?.criterion === 'BP4'
  ) {
    return notAssessed(
      `It lies in a splice site, but SpliceAI ${spliceai} predicts no effect. RNA would settle it.`,
      ['consequence', 'spliceai'],
    );
  }
  if (lossOfFunction === 'established')
    return met(branch.strength, `${prediction} Loss of function is ${mechanism}.`, ids);
  const lowered = STRENGTHS[Math.max(0, STRENGTHS.indexOf(branch.strength) - 1)];
  return met(
    lowered,
    `${prediction} It counts a step less, since loss of function is only probably ${mechanism}.`,
    ids,
  );
});
