import type { Warning } from '../../../common/warning.js';
import { met, notAssessed, notMet } from '../assessment.js';
import { MIN_ALLELE_NUMBER } from '../evidence/population.js';
import type { AcmgEvidence, Frequency, Population } from '../evidence/types.js';
import type { Assessment } from '../result.js';
import { percent, plural } from '../wording.js';

/** Where no panel has set one. The most common recessive disease alleles reach about 1.5%. */
const DEFAULTS = {
  ba1: 0.05,
  bs1: { dominant: 0.01, other: 0.02 },
  pm2: { recessive: 0.001, other: 0.00002 },
  bs2Count: { withPanel: 2, withoutPanel: 5 },
};

const EXEMPT = 'The allele is on the list of exceptions: common, and yet not shown benign by that.';

export function whyNoFrequency(population: Population): string {
  if ('why' in population) return `gnomAD cannot be used: ${population.why}.`;
  return population.status === 'not_installed'
    ? 'No population frequency is known, since gnomAD is not installed.'
    : 'No population frequency is known, since the installed gnomAD data do not cover this position.';
}

function limitWords(limit: number, fromPanel: boolean): string {
  return `${fromPanel ? "the expert panel's" : 'the default'} limit of ${percent(limit)}`;
}

function cited(fromPanel: boolean): string[] {
  return fromPanel ? ['gnomad', 'gene_rules'] : ['gnomad'];
}

/** The checks that come before any benign use of a frequency. */
function withFrequency(evidence: AcmgEvidence, assess: (frequency: Frequency) => Assessment): Assessment {
  const { population, isFrequencyException, riskAllele } = evidence;
  if (isFrequencyException) return notMet(EXEMPT, ['ba1_exceptions']);
  if (riskAllele)
    return notMet(`${riskAllele.description} Such alleles are common by nature.`, [riskAllele.evidence_id]);
  if (population.status === 'absent') return notMet('Absent from gnomAD.', ['gnomad']);
  if (population.status !== 'found') return notAssessed(whyNoFrequency(population));
  if (population.alleleNumber !== null && population.alleleNumber < MIN_ALLELE_NUMBER) {
    return notAssessed(`gnomAD's frequency rests on only ${population.alleleNumber} alleles.`, ['gnomad']);
  }
  return assess(population);
}

function compare(frequency: Frequency, limit: number, fromPanel: boolean) {
  const isAbove = frequency.filtering >= limit;
  const relation = isAbove ? 'reaches' : 'is below';
  return {
    isAbove,
    reason: `The filtering frequency, ${percent(frequency.filtering)}, ${relation} ${limitWords(limit, fromPanel)}.`,
  };
}

/** A limit for a dominant disease says nothing of an allele that may cause the gene's other, recessive one. */
function recessiveDoubt({ disease, effect, population }: AcmgEvidence): string | null {
  const { uncuratedRecessive, condition } = disease;
  if (!uncuratedRecessive || effect.kind !== 'missense' || population.status !== 'found') return null;
  return population.highest <= DEFAULTS.pm2.recessive && !population.homozygotes
    ? `The frequency limit is for ${condition!.name}. The frequency is ordinary for an allele of ${uncuratedRecessive}, which is recessive.`
    : null;
}

function unlessRecessive(evidence: AcmgEvidence, common: Assessment): Assessment {
  const doubt = evidence.disease.isDefault && recessiveDoubt(evidence);
  return doubt
    ? notAssessed(`${common.reason} ${doubt} Choose the condition to settle it.`, common.evidence_ids)
    : common;
}

/** Warns where the variant is too common for the disease assumed, but not for another of the gene's. */
export function limitWarnings(evidence: AcmgEvidence): Warning[] {
  const message = recessiveDoubt(evidence);
  const isCommon = message && [BA1, BS1].some((rule) => rule(evidence).state !== 'not_met');
  return isCommon ? [{ code: 'limit_of_other_disease', message }] : [];
}

export function BA1(evidence: AcmgEvidence): Assessment {
  return withFrequency(evidence, (frequency) => {
    const limit = evidence.gene.panel?.ba1 ?? null;
    const { isAbove, reason } = compare(frequency, limit ?? DEFAULTS.ba1, limit !== null);
    return isAbove
      ? unlessRecessive(evidence, met('stand_alone', reason, cited(limit !== null)))
      : notMet(reason, cited(limit !== null));
  });
}

export function BS1(evidence: AcmgEvidence): Assessment {
  if (BA1(evidence).state === 'met') return notMet('BA1 already counts the frequency.', ['gnomad']);
  return withFrequency(evidence, (frequency) => {
    const { gene, disease } = evidence;
    const limit = gene.panel?.bs1 ?? null;
    const isDominant = disease.inheritance === 'autosomal dominant';
    const { isAbove, reason } = compare(
      frequency,
      limit ?? DEFAULTS.bs1[isDominant ? 'dominant' : 'other'],
      limit !== null,
    );
    return isAbove
      ? unlessRecessive(evidence, met(gene.panel?.bs1Strength ?? 'strong', reason, cited(limit !== null)))
      : notMet(reason, cited(limit !== null));
  });
}

export function BS2(evidence: AcmgEvidence): Assessment {
  const { gene, disease } = evidence;
  const isEndorsed = gene.panel?.applies.BS2;
  if (isEndorsed === false) {
    return notAssessed(
      "The expert panel's rules do not take BS2 from gnomAD; it needs healthy adults who were examined.",
      ['gene_rules'],
    );
  }
  return withFrequency(evidence, ({ homozygotes, hemizygotes }) => {
    if (homozygotes === null && hemizygotes === null)
      return notAssessed('The gnomAD record does not count homozygotes.', ['gnomad']);
    const isXLinked = disease.inheritance === 'X-linked';
    const people = (homozygotes ?? 0) + (isXLinked ? (hemizygotes ?? 0) : 0);
    const needed = gene.panel?.bs2Count ?? DEFAULTS.bs2Count[isEndorsed ? 'withPanel' : 'withoutPanel'];
    const seen = `gnomAD has ${plural(people, 'homozygote')}${isXLinked ? ' or hemizygotes' : ''}`;
    if (people < needed) return notMet(`${seen}, and BS2 takes ${needed}.`, cited(!!isEndorsed));
    if (isEndorsed) return met('strong', `${seen}, and the expert panel asks for ${needed}.`, cited(true));
    return met(
      'supporting',
      `${seen}. It is only supporting, since the disease's onset and penetrance are not known.`,
      cited(false),
    );
  });
}

export function PM2(evidence: AcmgEvidence): Assessment {
  const { population, gene, disease } = evidence;
  const strength = gene.panel?.pm2Strength ?? 'supporting';
  const panelLimit = gene.panel?.pm2 ?? null;
  const ids = cited(panelLimit !== null);
  if (population.status === 'absent')
    return met(strength, 'Absent from gnomAD, which covers this position.', ids);
  if (population.status !== 'found') return notAssessed(whyNoFrequency(population));
  if (panelLimit === 0) return notMet('It is in gnomAD, and the expert panel asks for absence.', ids);
  const isRecessive = disease.inheritance === 'autosomal recessive';
  const limit = panelLimit ?? DEFAULTS.pm2[isRecessive ? 'recessive' : 'other'];
  const isRare = population.highest <= limit;
  const reason = `Its highest frequency, ${percent(population.highest)}, is ${isRare ? 'within' : 'above'} ${limitWords(limit, panelLimit !== null)}.`;
  if (!isRare) return notMet(reason, ids);
  // Some panels set a benign limit below the one for PM2, and a frequency cannot count both ways.
  const common = [BA1, BS1].map((rule) => rule(evidence)).find(({ state }) => state === 'met');
  return common ? notMet(common.reason, common.evidence_ids) : met(strength, reason, ids);
}

export function PS4(): Assessment {
  return notAssessed('It needs counts in patients and controls.');
}
