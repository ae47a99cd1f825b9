import { scoreEvidence } from '../../annotation/score-strengths.js';
import type { PanelRules } from '../../reference/layers/gene-rules/types.js';
import { met, notAssessed, notMet } from '../assessment.js';
import { type Strength, weakerOf } from '../codes.js';
import type { AcmgEvidence, Predictor } from '../evidence/types.js';
import type { Assessment } from '../result.js';
import { givenEffect } from './rule.js';

export const PREDICTOR_NAMES: Record<Predictor, string> = {
  revel: 'REVEL',
  alphamissense: 'AlphaMissense',
  sift: 'SIFT',
  spliceai: 'SpliceAI',
};

/** The first that has a score is used, whatever the others say. */
const MISSENSE_PREDICTORS = ['revel', 'alphamissense', 'sift'] as const;

/** Pejaver 2022. Scores come rounded to two places, so a 0 need not be the true zero that PP3 at moderate takes. */
const SIFT_LIMITS = { damaging: 0.001, tolerated: 0.08, wellTolerated: 0.327 };

interface Prediction {
  criterion: 'PP3' | 'BP4' | null;
  strength: Strength;
  reason: string;
  evidenceIds: string[];
}

type Band = Pick<Prediction, 'criterion' | 'strength'>;

const NO_BAND: Band = { criterion: null, strength: 'supporting' };

function describe(tool: Predictor, score: number, band: Band, fromPanel: boolean): Prediction {
  const subject =
    tool === 'spliceai' ? ['an effect on splicing', 'no effect on splicing'] : ['damage', 'no damage'];
  const meaning = band.criterion
    ? `predicts ${subject[band.criterion === 'PP3' ? 0 : 1]}`
    : 'lies between the limits';
  return {
    criterion: band.criterion,
    // A prediction alone must not make a variant Benign.
    strength: weakerOf(band.strength, 'strong'),
    reason: `${PREDICTOR_NAMES[tool]} ${score} ${meaning}, by ${fromPanel ? "the expert panel's" : "ClinGen's"} calibration.`,
    evidenceIds: fromPanel ? [tool, 'gene_rules'] : [tool],
  };
}

/**
 * Most published specifications give REVEL one limit, from before ClinGen calibrated it (Pejaver 2022). That limit
 * decides whether PP3 is met, and the calibration may raise it by one step.
 */
function calibrated(prediction: Prediction, revel: number, { url, revelPathogenic }: PanelRules): Prediction {
  const band = scoreEvidence('revel', revel);
  const isUngraded = url !== null && revelPathogenic.every(([, strength]) => strength === 'supporting');
  if (!isUngraded || band?.criterion !== 'PP3' || band.strength === 'supporting') return prediction;
  const reason = `${prediction.reason} The panel counts that as supporting. It is moderate here, by ClinGen's calibration of REVEL.`;
  return { ...prediction, strength: 'moderate', reason };
}

function missensePrediction({ effect, predictions, gene }: AcmgEvidence): Prediction | null {
  const tool = MISSENSE_PREDICTORS.find((name) => predictions[name] !== null);
  if (effect.kind !== 'missense' || !tool) return null;
  const score = predictions[tool]!;
  if (tool === 'sift') {
    const criterion = score <= SIFT_LIMITS.damaging ? 'PP3' : score >= SIFT_LIMITS.tolerated ? 'BP4' : null;
    const strength = score >= SIFT_LIMITS.wellTolerated ? 'moderate' : 'supporting';
    return describe(tool, score, { criterion, strength }, false);
  }
  const { revelPathogenic = [], revelBenign = [] } = gene.panel ?? {};
  if (tool !== 'revel' || revelPathogenic.length + revelBenign.length === 0) {
    return describe(tool, score, scoreEvidence(tool, score) ?? NO_BAND, false);
  }
  const damaging = revelPathogenic.find(([limit]) => score >= limit);
  if (damaging)
    return calibrated(
      describe(tool, score, { criterion: 'PP3', strength: damaging[1] }, true),
      score,
      gene.panel!,
    );
  const tolerated = revelBenign.find(([limit]) => score <= limit);
  return describe(tool, score, tolerated ? { criterion: 'BP4', strength: tolerated[1] } : NO_BAND, true);
}

function maxentscanPrediction({ splicing }: AcmgEvidence): Prediction | null {
  if (!splicing) return null;
  const criterion = scoreEvidence('maxentscan', splicing.score)?.criterion ?? null;
  const meaning = criterion
    ? `predicts ${criterion === 'PP3' ? 'an' : 'no'} effect on splicing`
    : 'lies between the limits';
  const reason = `The splice score from MaxEntScan, ${splicing.score}, ${meaning}.`;
  return { criterion, strength: 'supporting', reason, evidenceIds: ['maxentscan'] };
}

/** SpliceAI is the better predictor, so MaxEntScan speaks only where that has no score. */
export function splicePrediction(
  evidence: AcmgEvidence,
  panelLimit: number | null | undefined,
): Prediction | null {
  const score = evidence.predictions.spliceai;
  if (score === null) return maxentscanPrediction(evidence);
  const band = scoreEvidence('spliceai', score) ?? NO_BAND;
  if (panelLimit == null) return describe('spliceai', score, band, false);
  if (score <= panelLimit)
    return describe('spliceai', score, { criterion: 'BP4', strength: 'supporting' }, true);
  return describe('spliceai', score, band.criterion === 'PP3' ? band : NO_BAND, true);
}

function predictionsOf(evidence: AcmgEvidence) {
  return {
    missense: missensePrediction(evidence),
    splicing: splicePrediction(evidence, evidence.gene.panel?.bp4Splice),
  };
}

/** Whether a predictor expects an effect on splicing, or the variant lies in a splice motif and none rules that out. */
export function maySplice(evidence: AcmgEvidence): boolean {
  const criterion = splicePrediction(evidence, evidence.gene.panel?.bp4Splice)?.criterion;
  return criterion === 'PP3' || (evidence.effect.nearSpliceSite && criterion !== 'BP4');
}

function assess(
  criterion: 'PP3' | 'BP4',
  { criterion: predicted, strength, reason, evidenceIds }: Prediction,
): Assessment {
  return predicted === criterion ? met(strength, reason, evidenceIds) : notMet(reason, evidenceIds);
}

function noScore({ effect }: AcmgEvidence): Assessment {
  const tools = effect.kind === 'missense' ? 'REVEL, AlphaMissense or SIFT' : 'SpliceAI or MaxEntScan';
  return notAssessed(`No ${tools} score is installed for this variant.`);
}

function isIntronic({ effect, variant }: AcmgEvidence): boolean {
  return effect.kind === 'noncoding' && variant.consequence.includes('intron_variant');
}

export const PP3 = givenEffect((evidence) => {
  const { kind, loss } = evidence.effect;
  if (loss && loss.outcome !== 'none')
    return notMet('PVS1 weighs what a null variant does.', ['consequence']);
  const { missense, splicing } = predictionsOf(evidence);
  const damaging = [missense, splicing].find((prediction) => prediction?.criterion === 'PP3');
  const deciding = damaging ?? (kind === 'missense' ? missense : splicing);
  return deciding ? assess('PP3', deciding) : noScore(evidence);
});

export const BP4 = givenEffect((evidence) => {
  const { kind } = evidence.effect;
  if (kind !== 'missense' && kind !== 'synonymous' && kind !== 'noncoding') {
    return notMet('No calibrated predictor speaks for this kind of change.', ['consequence']);
  }
  const { missense, splicing } = predictionsOf(evidence);
  if (kind === 'noncoding' && !isIntronic(evidence) && splicing?.criterion === 'BP4') {
    return notAssessed(
      `${splicing.reason} But a UTR, a promoter or an RNA gene can be harmed in other ways.`,
      splicing.evidenceIds,
    );
  }
  if (kind !== 'missense') return splicing ? assess('BP4', splicing) : noScore(evidence);
  if (splicing?.criterion === 'PP3') return assess('BP4', splicing);
  if (!missense) return noScore(evidence);
  if (missense.criterion === 'BP4' && maySplice(evidence)) {
    return notAssessed(
      `${missense.reason} But it lies in a splice motif, and no score rules out an effect on splicing.`,
      missense.evidenceIds,
    );
  }
  return assess('BP4', missense);
});

export const BP7 = givenEffect((evidence) => {
  const { effect, gene } = evidence;
  if (effect.kind !== 'synonymous' && !isIntronic(evidence))
    return notMet('It is neither synonymous nor intronic.', ['consequence']);
  if (effect.nearSpliceSite && !(gene.panel?.bp7InMotifs && isIntronic(evidence)))
    return notMet('It lies in a splice motif.', ['consequence']);
  const splicing = splicePrediction(evidence, gene.panel?.bp7Splice ?? gene.panel?.bp4Splice);
  if (!splicing)
    return notAssessed(
      'BP7 needs splice evidence, and no SpliceAI or MaxEntScan score is installed for this variant.',
    );
  if (splicing.criterion !== 'BP4') return notMet(splicing.reason, splicing.evidenceIds);
  const place = `It is ${isIntronic(evidence) ? 'intronic' : 'synonymous'}${effect.nearSpliceSite ? '' : ' and outside the splice motifs'}.`;
  return met('supporting', `${place} ${splicing.reason}`, ['consequence', ...splicing.evidenceIds]);
});
