import { type Carriage, carriageOf, describeCall } from '../../inheritance/origin.js';
import type { CaseFacts, CasePerson } from '../case-facts.js';

type Contradiction = (quote: string, facts: CaseFacts) => string | null;

/** How a text names each kind of relative that a case labels. */
const KINSHIP: Record<string, RegExp> = {
  mother: /\b(mother|maternal|parents?)\b/i,
  father: /\b(father|paternal|parents?)\b/i,
  sibling: /\b(sib(ling)?|sister|brother)s?\b/i,
  child: /\b(child(ren)?|sons?|daughters?)\b/i,
};

function describe(people: CasePerson[]): string {
  return people.map(({ label, call }) => `${label} (${describeCall(call)})`).join(' and ');
}

/** The relatives whom the quote names, if every one of them has this call. */
function namedWho(carriage: Carriage, quote: string, { people }: CaseFacts): string {
  const named = people.filter(({ label }) => KINSHIP[label.split(' ')[0]]?.test(quote));
  return named.every(({ call }) => carriageOf(call) === carriage) ? describe(named) : '';
}

const notDeNovo: Contradiction = (_quote, { people, checks }) => {
  const parents = people.filter(({ label }) => label === 'mother' || label === 'father');
  const carriers = parents.filter(({ call }) => ['carries', 'mosaic'].includes(carriageOf(call)));
  if (carriers.length > 0) return `the variant is in the reads of the ${describe(carriers)}`;
  const failed = checks.find(
    ({ check, verdict, people: checked }) =>
      (check === 'parent_child' || check === 'trio') &&
      verdict === 'inconsistent' &&
      checked.at(-1) === 'proband',
  );
  return failed ? `the check of parentage failed (${failed.people.join(', ')})` : null;
};

const CONTRADICTIONS: Partial<Record<string, Contradiction>> = {
  PS2: notDeNovo,
  PM6: notDeNovo,
  PM3(quote, { people: [proband], second_alleles: others }) {
    const zygosity = proband.call?.zygosity;
    if (zygosity !== 'heterozygous') return null;
    if (/\bhomozyg/i.test(quote) && !/\b(trans|compound)\b/i.test(quote))
      return `the ${describe([proband])} is heterozygous`;
    const areAllInCis = others.length > 0 && others.every(({ phase }) => phase === 'cis');
    return areAllInCis ? `${others[0].name} is in cis` : null;
  },
  BP2(quote, { second_alleles: others }) {
    const areAllInTrans = others.length > 0 && others.every(({ phase }) => phase === 'trans');
    return areAllInTrans && /\bcis\b|same (allele|chromosome)/i.test(quote)
      ? `${others[0].name} is in trans`
      : null;
  },
  PP1(quote, facts) {
    const lacking = namedWho('lacks', quote, facts);
    return lacking ? `the variant is absent from the ${lacking}` : null;
  },
  BS4(quote, facts) {
    const carrying = namedWho('carries', quote, facts);
    return carrying ? `the variant is carried by the ${carrying}` : null;
  },
};

/** Why the family's calls refute a claim about this patient, or null where they do not. */
export function contradictionOf(code: string, quote: string, facts: CaseFacts): string | null {
  const [proband] = facts.people;
  const contradiction = CONTRADICTIONS[code];
  const why =
    (contradiction || code === 'PP4') && carriageOf(proband.call) === 'lacks'
      ? `the variant is absent from the ${describe([proband])}`
      : contradiction?.(quote, facts);
  return why ? `The case's genotypes contradict it: ${why}.` : null;
}
