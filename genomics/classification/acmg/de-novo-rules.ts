import { met, notAssessed, notMet } from '../assessment.js';
import type { CaseFacts } from '../case-facts.js';
import { isPathogenicClass } from '../codes.js';
import type { AcmgEvidence } from '../evidence/types.js';
import type { Assessment } from '../result.js';
import { plural } from '../wording.js';
import { isProbandAffected, isTooCommon, OBSERVATION_SCALE, strengthOn } from './case-points.js';
import { consistencyOf, describeFit } from './phenotype-rules.js';
import { givenCase } from './rule.js';

/** ClinGen's points for one proband with confirmed parents. With assumed parents they are halved. */
const POINTS = { specific: 2, consistent: 1, heterogeneous: 0.5, unrelated: 0 };
const CALLS = ['case:calls'];

/** Why the calls do not show a de novo variant, or null where they do. */
function notDeNovo(
  { disease }: AcmgEvidence,
  { origin, checks, people: [proband] }: CaseFacts,
): Assessment | null {
  if (origin.kind === 'de_novo') {
    const isTwice = proband.call!.zygosity === 'homozygous' && disease.inheritance?.startsWith('autosomal');
    return isTwice
      ? notAssessed(`${origin.reason} But a homozygous call cannot be one new mutation.`, CALLS)
      : null;
  }
  const hasWrongParent = checks.some(
    ({ check, verdict, people }) =>
      (check === 'parent_child' || check === 'trio') &&
      verdict === 'inconsistent' &&
      people.at(-1) === proband.label,
  );
  const isOpen = origin.kind === 'possible_parental_mosaic' || (origin.kind === 'unknown' && !hasWrongParent);
  return (isOpen ? notAssessed : notMet)(`It is not shown to be de novo. ${origin.reason}`, CALLS);
}

function deNovo(evidence: AcmgEvidence, facts: CaseFacts): Assessment {
  const found = `It is de novo, with the parents ${facts.parentage_confirmed ? 'confirmed' : 'assumed'}. ${facts.origin.reason}`;
  if (isTooCommon(evidence))
    return notMet(`${found} But it is too common to cause the disease.`, [...CALLS, 'gnomad']);
  if (facts.people[0].affected === false) return notMet(`${found} But the proband is unaffected.`, CALLS);
  const consistency = consistencyOf(evidence.phenotype);
  if (consistency === 'unknown' || !isProbandAffected(evidence, facts))
    return notAssessed(`${found} It counts only in a phenotype that fits. ${describeFit(evidence)}`, CALLS);
  const isLoneRecessive =
    evidence.disease.inheritance === 'autosomal recessive' &&
    !facts.second_alleles.some(
      ({ phase, classification }) => phase !== 'cis' && isPathogenicClass(classification),
    );
  const points = POINTS[consistency] / (facts.parentage_confirmed ? 1 : 2) / (isLoneRecessive ? 2 : 1);
  const lone = isLoneRecessive ? ' The disease is recessive, and no second pathogenic allele was found.' : '';
  const reason = `${found} ${describeFit(evidence)}${lone} That is ${plural(points, 'point')} on ClinGen's scale.`;
  const strength = strengthOn(OBSERVATION_SCALE, points);
  return strength ? met(strength, reason, [...CALLS, 'hpo']) : notMet(reason, [...CALLS, 'hpo']);
}

export const PS2 = givenCase('a de novo finding, with both parents confirmed', (evidence, facts) => {
  const obstacle = notDeNovo(evidence, facts);
  if (obstacle) return obstacle;
  return facts.parentage_confirmed
    ? deNovo(evidence, facts)
    : notAssessed(
        `${facts.origin.reason} The case does not say that both parents are confirmed, so PM6 judges it.`,
        CALLS,
      );
});

export const PM6 = givenCase('a de novo finding, with the parents assumed', (evidence, facts) => {
  const obstacle = notDeNovo(evidence, facts);
  if (obstacle) return obstacle;
  return facts.parentage_confirmed
    ? notMet('Both parents are confirmed, so PS2 judges it.', CALLS)
    : deNovo(evidence, facts);
});
