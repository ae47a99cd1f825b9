import { carriageOf, describeCall } from '../../inheritance/origin.js';
import { met, notAssessed, notMet } from '../assessment.js';
import type { CaseFacts, CasePerson } from '../case-facts.js';
import type { AcmgEvidence } from '../evidence/types.js';
import { plural } from '../wording.js';
import { isProbandAffected, isTooCommon, SEGREGATION_SCALE, strengthOn } from './case-points.js';
import { consistencyOf, describeFit } from './phenotype-rules.js';
import { givenCase } from './rule.js';

const HEALTHY_SIBLING_POINTS = 0.4;
const CALLS = ['case:calls'];

interface Segregation {
  /** The relatives who speak for it, each with their points. */
  agreeing: [CasePerson, number][];
  /** Affected, and without the proband's genotype. */
  disagreeing: CasePerson[];
}

/** The person and all their ancestors in the case. */
function lineOf(person: CasePerson, people: CasePerson[]): Set<string> {
  const line = new Set([person.label]);
  for (const label of line) {
    const { mother, father } = people.find((each) => each.label === label) ?? {};
    for (const parent of [mother, father]) if (parent) line.add(parent);
  }
  return line;
}

/** Blood relatives, but for those whose sample a failed check has put in doubt. */
function relativesOf({ people, checks }: CaseFacts): CasePerson[] {
  const doubted = checks.filter(({ verdict }) => verdict === 'inconsistent').flatMap((check) => check.people);
  const line = lineOf(people[0], people);
  return people
    .slice(1)
    .filter(({ label }) => !doubted.includes(label))
    .filter(
      (person) =>
        person.label.startsWith('sibling') || [...lineOf(person, people)].some((label) => line.has(label)),
    );
}

/** Healthy relatives are left out, since the disease's penetrance is not known. */
function dominantSegregation(facts: CaseFacts): Segregation {
  const { people } = facts;
  const affected = relativesOf(facts).filter((person) => person.affected);
  const carriers = affected.filter(({ call }) => carriageOf(call) === 'carries');
  // Where the allele came from an affected parent, the other parent's family has its own cause.
  const source = carriers.find(({ label }) => label === people[0].mother || label === people[0].father);
  const isOnItsSide = (person: CasePerson) =>
    !source || [...lineOf(person, people)].some((label) => lineOf(source, people).has(label));
  return {
    agreeing: carriers.map((person) => [person, 1]),
    disagreeing: affected.filter((person) => carriageOf(person.call) === 'lacks' && isOnItsSide(person)),
  };
}

/** Only siblings tell. In a compound heterozygote, this allele alone is one of the two meioses. */
function recessiveSegregation(facts: CaseFacts): Segregation {
  const [proband] = facts.people;
  const isHomozygous = proband.call!.zygosity === 'homozygous';
  const siblings = relativesOf(facts).filter(
    ({ label, mother, father }) =>
      label.startsWith('sibling') && mother === proband.mother && father === proband.father,
  );
  const shares = ({ call }: CasePerson) =>
    isHomozygous ? call?.zygosity === 'homozygous' : carriageOf(call) === 'carries';
  const differs = ({ call }: CasePerson) =>
    carriageOf(call) === 'lacks' || (isHomozygous && call?.zygosity === 'heterozygous');
  const hasTwoAlleles = isHomozygous || facts.second_alleles.some(({ phase }) => phase !== 'cis');
  const pointsOf = (sibling: CasePerson) => {
    if (sibling.affected) return shares(sibling) ? (isHomozygous ? 2 : 1) : 0;
    return sibling.affected === false && differs(sibling) ? HEALTHY_SIBLING_POINTS : 0;
  };
  return {
    agreeing: siblings.flatMap((sibling) =>
      hasTwoAlleles && pointsOf(sibling) > 0 ? [[sibling, pointsOf(sibling)]] : [],
    ),
    disagreeing: siblings.filter((sibling) => hasTwoAlleles && sibling.affected && differs(sibling)),
  };
}

/** Gives the reason where the family cannot tell. */
function segregationIn(evidence: AcmgEvidence, facts: CaseFacts): Segregation | string {
  const { inheritance } = evidence.disease;
  if (!isProbandAffected(evidence, facts)) return 'The proband is not known to be affected.';
  if (consistencyOf(evidence.phenotype) === 'unrelated')
    return `The family does not have this gene's disease. ${describeFit(evidence)}`;
  if (inheritance === 'autosomal recessive') return recessiveSegregation(facts);
  if (inheritance === 'autosomal dominant' || inheritance === 'X-linked') return dominantSegregation(facts);
  return `Segregation is not counted where the inheritance is ${inheritance ?? 'unknown'}.`;
}

function describe(people: CasePerson[]): string {
  return people
    .map(
      ({ label, affected, call }) =>
        `${label} (${affected ? 'affected' : 'unaffected'}, ${describeCall(call)})`,
    )
    .join(', ');
}

export const PP1 = givenCase('segregation with the disease in a family', (evidence, facts) => {
  const segregation = segregationIn(evidence, facts);
  if (typeof segregation === 'string') return notAssessed(segregation);
  const { agreeing, disagreeing } = segregation;
  if (disagreeing.length > 0)
    return notMet(`It does not segregate with the disease in ${describe(disagreeing)}.`, CALLS);
  if (agreeing.length === 0)
    return notAssessed("No relative's call and health tell whether it segregates.", CALLS);
  const points = Number(agreeing.reduce((sum, [, each]) => sum + each, 0).toFixed(1));
  const reason = `It segregates with the disease in ${describe(agreeing.map(([person]) => person))}. That is ${plural(points, 'point')} on ClinGen's scale.`;
  if (isTooCommon(evidence))
    return notMet(`${reason} But it is common enough for that to be chance.`, [...CALLS, 'gnomad']);
  const strength = strengthOn(SEGREGATION_SCALE, points);
  return strength ? met(strength, reason, CALLS) : notAssessed(reason, CALLS);
});

export const BS4 = givenCase('affected relatives who lack the variant', (evidence, facts) => {
  const segregation = segregationIn(evidence, facts);
  if (typeof segregation === 'string') return notAssessed(segregation);
  const { agreeing, disagreeing } = segregation;
  if (disagreeing.length > 0)
    return met(
      'strong',
      `It does not segregate with the disease in ${describe(disagreeing)}. Rule out a phenocopy.`,
      CALLS,
    );
  return agreeing.some(([{ affected }]) => affected)
    ? notMet('Every affected relative with a reliable call has it.', CALLS)
    : notAssessed('No affected relative has a call that could show it.', CALLS);
});
