import type { Assembly } from '../../common/assembly.js';
import { invalidField } from '../../common/problem.js';
import { canonicalContigName, isPseudoautosomal } from '../reference/assemblies.js';
import { ZYGOSITIES, type Zygosity } from '../rows/zygosity.js';
import type { FamilyMember, Pedigree } from './pedigree.js';

export const INHERITANCE_MODES = [
  'de_novo',
  'homozygous_recessive',
  'x_linked',
  'compound_heterozygous',
  'dominant',
] as const;

export type InheritanceMode = (typeof INHERITANCE_MODES)[number];

/** The pseudoautosomal regions count as `autosomal`. */
export type Compartment = 'autosomal' | 'x' | 'y' | 'mitochondrial';

export function compartmentOf(assembly: Assembly, chrom: string, pos: number): Compartment {
  const contig = canonicalContigName(assembly, chrom);
  if (contig === 'MT') return 'mitochondrial';
  if ((contig !== 'X' && contig !== 'Y') || isPseudoautosomal(assembly, contig, pos)) return 'autosomal';
  return contig === 'X' ? 'x' : 'y';
}

/** An allele fits if it lies in the compartment and every requirement holds. */
export interface Pattern {
  compartment: Compartment;
  requirements: Requirement[];
}

export interface Requirement {
  sample: string;
  allowed: readonly Zygosity[];
  /** The conclusion rests on this call, so it must pass the depth and quality filters too. */
  decisive?: boolean;
  /** A call on every copy will do where the sample has lost the other copy. */
  orHemizygous?: boolean;
}

/** A family as seen from the member whose disease is to be explained. */
export interface Family {
  patient: FamilyMember;
  father: FamilyMember | null;
  mother: FamilyMember | null;
  /** Everyone but the patient, the parents included. */
  relatives: FamilyMember[];
  /** Whether a relative's missing call may stand for the call that the mode needs. */
  keepMissingCalls: boolean;
  /** For a parent whom a failed check puts in doubt, a sentence that says so. */
  doubts: { father?: string; mother?: string };
}

export const CARRYING: readonly Zygosity[] = ['heterozygous', 'homozygous', 'haploid', 'half_call'];
export const LACKING: readonly Zygosity[] = ['reference', 'other_allele'];
const UNCALLED: readonly Zygosity[] = ['no_call', 'not_genotyped'];
/** Many callers write a man's one X as two equal copies. */
export const EVERY_COPY: readonly Zygosity[] = ['homozygous', 'haploid'];
const NOT_CARRYING = [...LACKING, ...UNCALLED];
const NOT_EVERY_COPY = ZYGOSITIES.filter((zygosity) => !EVERY_COPY.includes(zygosity));

export function familyOf(pedigree: Pedigree, patientName: string, keepMissingCalls: boolean): Family {
  const member = (name: string | null): FamilyMember | null =>
    pedigree.members.find(({ sample }) => sample === name) ?? null;
  const patient = member(patientName);
  if (!patient) throw invalidField('sample', `"${patientName}" is not in the pedigree.`);
  const relatives = pedigree.members.filter((other) => other !== patient);
  return {
    patient,
    father: member(patient.father),
    mother: member(patient.mother),
    relatives,
    keepMissingCalls,
    doubts: {},
  };
}

function needs(family: Family, member: FamilyMember | null, allowed: readonly Zygosity[]): Requirement[] {
  if (!member) return [];
  if (!family.keepMissingCalls || member === family.patient) return [{ sample: member.sample, allowed }];
  const halfCall: Zygosity[] = allowed.some((zygosity) => CARRYING.includes(zygosity)) ? ['half_call'] : [];
  return [{ sample: member.sample, allowed: [...allowed, ...UNCALLED, ...halfCall] }];
}

function ofAffected(family: Family, allowed: readonly Zygosity[]): Requirement[] {
  const affected = [family.patient, ...family.relatives.filter((relative) => relative.affected)];
  return affected.flatMap((member) => needs(family, member, allowed));
}

function ofUnaffected(family: Family, allowed: (member: FamilyMember) => readonly Zygosity[]): Requirement[] {
  const unaffected = family.relatives.filter((relative) => relative.affected === false);
  return unaffected.map((member) => ({ sample: member.sample, allowed: allowed(member) }));
}

function deNovo(family: Family): Pattern[] {
  const { patient, father, mother } = family;
  if (!father || !mother) {
    throw invalidField(
      'inheritance',
      `de_novo needs both parents of "${patient.sample}" in the pedigree, each with a sample.`,
    );
  }
  const sources: [Compartment, FamilyMember[]][] = [
    ['autosomal', [father, mother]],
    ['x', patient.sex === 'male' ? [mother] : [father, mother]],
    ['mitochondrial', [mother]],
  ];
  if (patient.sex !== 'female') sources.push(['y', [father]]);
  return sources.map(([compartment, parents]) => ({
    compartment,
    requirements: [
      ...needs(family, patient, CARRYING),
      ...parents
        .flatMap((parent) => needs(family, parent, LACKING))
        .map((requirement) => ({ ...requirement, decisive: !family.keepMissingCalls })),
    ],
  }));
}

function homozygousRecessive(family: Family): Pattern[] {
  const requirements = [
    ...ofAffected(family, ['homozygous']),
    ...needs(family, family.father, CARRYING),
    ...needs(family, family.mother, CARRYING),
    ...ofUnaffected(family, () => NOT_EVERY_COPY),
  ];
  return [{ compartment: 'autosomal', requirements }];
}

function xLinked(family: Family): Pattern[] {
  const requirements = [
    ...ofAffected(family, EVERY_COPY),
    ...needs(family, family.mother, CARRYING),
    ...needs(family, family.patient.sex === 'female' ? family.father : null, CARRYING),
    ...ofUnaffected(family, ({ sex }) => (sex === 'male' ? NOT_CARRYING : NOT_EVERY_COPY)),
  ];
  return [{ compartment: 'x', requirements }];
}

/** What each allele of a pair must show by itself; `couldBeInTrans` judges the pair. */
function compoundHeterozygous(family: Family): Pattern[] {
  const requirements = [
    { sample: family.patient.sample, allowed: ['heterozygous', 'half_call'] as const, orHemizygous: true },
    ...ofAffected(family, CARRYING),
    ...ofUnaffected(family, () => NOT_EVERY_COPY),
    ...[family.father, family.mother].flatMap((parent) => needs(family, parent, [...CARRYING, ...LACKING])),
  ];
  const compartments: Compartment[] = family.patient.sex === 'male' ? ['autosomal'] : ['autosomal', 'x'];
  return compartments.map((compartment) => ({ compartment, requirements }));
}

function dominant(family: Family): Pattern[] {
  const requirements = [...ofAffected(family, CARRYING), ...ofUnaffected(family, () => NOT_CARRYING)];
  return (['autosomal', 'x'] as const).map((compartment) => ({ compartment, requirements }));
}

const PATTERNS: Record<InheritanceMode, (family: Family) => Pattern[]> = {
  de_novo: deNovo,
  homozygous_recessive: homozygousRecessive,
  x_linked: xLinked,
  compound_heterozygous: compoundHeterozygous,
  dominant,
};

/** An allele fits the mode if it fits any of these. */
export function patternsOf(mode: InheritanceMode, family: Family): Pattern[] {
  return PATTERNS[mode](family);
}
