import { describeCall } from '../../inheritance/origin.js';
import { met, notAssessed, notMet } from '../assessment.js';
import type { CaseFacts } from '../case-facts.js';
import { isPathogenicClass } from '../codes.js';
import { describeSecondAllele } from '../evidence/case-items.js';
import { plural } from '../wording.js';
import {
  isProbandAffected,
  isTooCommon,
  HOMOZYGOUS_POINTS,
  OBSERVATION_SCALE,
  PHASE_POINTS,
  strengthOn,
} from './case-points.js';
import { consistencyOf, describeFit } from './phenotype-rules.js';
import { givenCase } from './rule.js';

const CITED = ['case:calls', 'case:alleles'];

interface Observation {
  points: number;
  words: string;
  ids: string[];
}

function bestObservation({ people: [{ call }], second_alleles: others }: CaseFacts): Observation | undefined {
  const observations = others.map((other) => ({
    points: PHASE_POINTS[other.phase][other.classification ?? 'Benign'] ?? 0,
    words: `The proband also carries ${describeSecondAllele(other)}`,
    ids: CITED,
  }));
  if (call!.zygosity === 'homozygous' && !others.some(({ covers_variant }) => covers_variant)) {
    const words = `The proband is homozygous (${describeCall(call)}).`;
    return { points: HOMOZYGOUS_POINTS, words, ids: ['case:calls'] };
  }
  return observations.sort((a, b) => b.points - a.points)[0];
}

export const PM3 = givenCase('a pathogenic variant in trans, in a recessive disease', (evidence, facts) => {
  const { inheritance, curation } = evidence.disease;
  if (inheritance === null)
    return notAssessed('It holds for a recessive disease, and the inheritance is not known.');
  if (inheritance !== 'autosomal recessive' && !curation?.isSemidominant)
    return notMet(`It holds for a recessive disease, and this one is ${inheritance}.`);
  const best = bestObservation(facts);
  if (!best)
    return notAssessed('No second rare allele of the gene was found in the proband.', ['case:calls']);
  const { points, words, ids } = best;
  if (isTooCommon(evidence))
    return notMet(`${words} But this variant is too common to count.`, [...ids, 'gnomad']);
  if (!isProbandAffected(evidence, facts))
    return notAssessed(`${words} But the proband is not known to be affected.`, ids);
  if (consistencyOf(evidence.phenotype) === 'unrelated')
    return notMet(`${words} But the phenotype does not fit. ${describeFit(evidence)}`, [...ids, 'hpo']);
  const { status } = evidence.population;
  const rarity =
    status === 'found' || status === 'absent'
      ? ''
      : ' It takes the variant to be rare, which the installed data do not show.';
  const reason = `${words} That is ${plural(points, 'point')} on ClinGen's scale.`;
  const strength = strengthOn(OBSERVATION_SCALE, points);
  return strength ? met(strength, reason + rarity, ids) : notMet(reason, ids);
});

export const BP2 = givenCase(
  'a pathogenic variant in cis, or in trans in a dominant disease',
  ({ disease }, facts) => {
    const pathogenic = facts.second_alleles.filter(({ classification }) => isPathogenicClass(classification));
    if (pathogenic.length === 0)
      return notAssessed('No pathogenic allele of the gene was found beside it in the proband.', [
        'case:calls',
      ]);
    // Where two altered copies cause a disease of their own, a variant in trans may be the second.
    const countsInTrans = disease.inheritance === 'autosomal dominant' && !disease.hasBiallelicForm;
    const telling = pathogenic.find(({ phase }) => phase === 'cis' || (phase === 'trans' && countsInTrans));
    const words = `The proband also carries ${describeSecondAllele(telling ?? pathogenic[0])}`;
    if (telling) return met('supporting', words, CITED);
    return pathogenic.some(({ phase }) => phase === 'unknown')
      ? notAssessed(words, CITED)
      : notMet(`${words} In trans, that counts only in a gene whose diseases are all dominant.`, CITED);
  },
);
