import type { AmpLevel, AmpResult, GradedFinding } from '../result.js';
import { shortList } from '../wording.js';
import { AMP_LEVELS } from './levels.js';

export const THERAPY_EFFECTS = ['sensitive', 'resistant', 'conflicting'] as const;

/** One of a tumour's variants, under the name that the table shows. */
export interface TumourVariant {
  name: string;
  result: Pick<AmpResult, 'classification' | 'criteria' | 'findings' | 'partial_profiles'>;
}

/** What the evidence on one variant says of a therapy, in one direction. */
export interface TherapyClaim {
  effect: 'sensitive' | 'resistant';
  level: AmpLevel;
  variant: string;
  /** The strongest first. */
  citations: string[];
}

export interface Therapy {
  name: string;
  effect: (typeof THERAPY_EFFECTS)[number];
  level: AmpLevel;
  variants: string[];
  citations: string[];
  /** The evidence that points the other way. */
  contrary: TherapyClaim[];
  /** How evidence in both directions was weighed. */
  note: string | null;
}

interface Claim extends TherapyClaim {
  /** A trial or a cohort in this tumour type supports it. */
  isClinical: boolean;
}

const EFFECTS: Partial<Record<GradedFinding['kind'], TherapyClaim['effect']>> = {
  therapy: 'sensitive',
  resistance: 'resistant',
};

const rankOf = ({ level }: { level: AmpLevel | null }) => AMP_LEVELS.indexOf(level!);
const isStrong = ({ level }: Claim) => level === 'A' || level === 'B';
const distinct = (items: string[]) => [...new Set(items)];

/** A level that a reviewer has struck out takes its findings with it, and a harmless variant guides no therapy. */
function standingFindings({ classification, criteria, findings }: TumourVariant['result']): GradedFinding[] {
  const isMet = (level: AmpLevel | null) =>
    criteria.some(({ code, state }) => code === `LEVEL_${level}` && state === 'met');
  return classification === 'Tier IV' ? [] : findings.filter(({ level }) => isMet(level));
}

/** The profiles of several variants whose every part the tumour has, each named by the variants that meet it. */
function wholeProfiles(variants: TumourVariant[]): { name: string; findings: GradedFinding[] }[] {
  const parts = variants.flatMap(({ name, result }) =>
    (result.partial_profiles ?? []).map((profile) => ({ variant: name, profile })),
  );
  return distinct(parts.map(({ profile }) => profile.name)).flatMap((name) => {
    const own = parts.filter(({ profile }) => profile.name === name);
    const { part_count, findings } = own[0].profile;
    const names = distinct(own.map(({ variant }) => variant));
    const isWhole =
      new Set(own.flatMap(({ profile }) => profile.parts_met)).size === part_count &&
      names.length >= part_count;
    return isWhole ? { name: names.join(' with '), findings: findings.filter(({ level }) => level) } : [];
  });
}

/** Each therapy's claims, the strongest first. */
function claimsByTherapy(variants: TumourVariant[]): Map<string, Claim[]> {
  const sources = [
    ...variants.map(({ name, result }) => ({ name, findings: standingFindings(result) })),
    ...wholeProfiles(variants),
  ];
  const graded = sources.flatMap(({ name, findings }) =>
    findings.map((finding) => ({ ...finding, variant: name })),
  );
  const claims = new Map<string, Claim[]>();
  const spellings = new Map<string, string>();
  for (const { kind, therapies, variant, level, citation, in_tumour_type, civic_level } of graded.sort(
    (a, b) => rankOf(a) - rankOf(b),
  )) {
    const effect = EFFECTS[kind];
    if (!effect) continue;
    for (const spelled of therapies) {
      const name = spellings.get(spelled.toLowerCase()) ?? spelled;
      spellings.set(name.toLowerCase(), name);
      const own = claims.get(name) ?? [];
      claims.set(name, own);
      let claim = own.find((each) => each.effect === effect && each.variant === variant);
      if (!claim) own.push((claim = { effect, level: level!, variant, citations: [], isClinical: false }));
      if (level === claim.level && !claim.citations.includes(citation)) claim.citations.push(citation);
      claim.isClinical ||= in_tumour_type && civic_level === 'B';
    }
  }
  return claims;
}

/** The resistance that is not matched by as good evidence that the same variant responds. */
function prevailingResistance(claims: Claim[]): Claim[] {
  const isMatched = (claim: Claim) =>
    claims.some(
      (other) =>
        other.effect === 'sensitive' && other.variant === claim.variant && rankOf(other) <= rankOf(claim),
    );
  return claims.filter((claim) => claim.effect === 'resistant' && !isMatched(claim));
}

function describe(claims: Claim[]): string {
  return shortList(claims.map(({ variant, level }) => `${variant} (level ${level})`));
}

function weigh(claims: Claim[], resistedParts: [string, Claim][]): Pick<Therapy, 'effect' | 'note'> {
  const sensitive = claims.filter(({ effect }) => effect === 'sensitive');
  const resistant = claims.filter(({ effect }) => effect === 'resistant');
  if (sensitive.length === 0) return { effect: 'resistant', note: null };
  const prevailing = prevailingResistance(claims);
  const responsive = sensitive.filter(
    ({ variant }) => !prevailing.some((claim) => claim.variant === variant),
  );
  if (responsive.length === 0)
    return { effect: 'resistant', note: `Weaker evidence suggests a response: ${describe(sensitive)}.` };
  const overriding = prevailing.filter(isStrong);
  if (overriding.length > 0)
    return {
      effect: 'resistant',
      note: `Resistance from ${describe(overriding)} overrides the sensitivity from ${describe(responsive)}.`,
    };
  const opposing = resistant.filter(
    (claim) => rankOf(claim) <= rankOf(responsive[0]) || (claim.isClinical && prevailing.includes(claim)),
  );
  if (opposing.length > 0)
    return {
      effect: 'conflicting',
      note: `Sensitivity from ${describe(responsive)} stands against resistance from ${describe(opposing)}.`,
    };
  if (resistedParts.length > 0) {
    const parts = resistedParts.map(([drug, claim]) => `${drug}, by ${describe([claim])}`).join('; ');
    return { effect: 'conflicting', note: `A drug of this combination is resisted: ${parts}.` };
  }
  return {
    effect: 'sensitive',
    note: resistant.length > 0 ? `Weaker evidence suggests resistance: ${describe(resistant)}.` : null,
  };
}

/** Strong resistance to a drug of a combination, from a variant other than those for which the combination is meant. */
function resistedPartsOf(name: string, all: Map<string, Claim[]>): [string, Claim][] {
  const meantFor = all
    .get(name)!
    .filter(({ effect }) => effect === 'sensitive')
    .map(({ variant }) => variant);
  return (name.includes(' + ') ? name.split(' + ') : []).flatMap((drug) =>
    prevailingResistance(all.get(drug) ?? [])
      .filter((claim) => isStrong(claim) && !meantFor.includes(claim.variant))
      .map((claim): [string, Claim] => [drug, claim]),
  );
}

/** One entry for each therapy, judged on all of a tumour's variants together. The strongest come first. */
export function judgeTherapies(variants: TumourVariant[]): Therapy[] {
  const all = claimsByTherapy(variants);
  const therapies = [...all].map(([name, claims]): Therapy => {
    const resistedParts = resistedPartsOf(name, all);
    const { effect, note } = weigh(claims, resistedParts);
    const deciding =
      effect === 'conflicting'
        ? claims
        : effect === 'resistant' && note
          ? prevailingResistance(claims)
          : claims.filter((claim) => claim.effect === effect);
    const against = effect === 'sensitive' || effect === 'conflicting' ? 'resistant' : 'sensitive';
    const contrary = [
      ...claims.filter((claim) => claim.effect === against),
      ...(effect === 'conflicting' ? resistedParts.map(([, claim]) => claim) : []),
    ];
    return {
      name,
      effect,
      level: deciding[0].level,
      variants: distinct(deciding.map(({ variant }) => variant)),
      citations: distinct(deciding.flatMap(({ citations }) => citations)),
      contrary: contrary.map(({ isClinical, ...claim }) => claim),
      note,
    };
  });
  return therapies.sort(
    (a, b) =>
      rankOf(a) - rankOf(b) ||
      THERAPY_EFFECTS.indexOf(a.effect) - THERAPY_EFFECTS.indexOf(b.effect) ||
      a.name.localeCompare(b.name, 'en'),
  );
}
