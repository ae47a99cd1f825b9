import { invalidField } from '../common/problem.js';
import type { Warning } from '../common/warning.js';
import type { ParentRole } from '../genomics/inheritance/origin.js';
import { type Family, familyOf, type InheritanceMode } from '../genomics/inheritance/patterns.js';
import { type Pedigree, sequencedPart } from '../genomics/inheritance/pedigree.js';
import { type Case, currentJobs, pedigreeOf } from './case.js';
import { columnsOf } from './case-table.js';
import type { Check } from './checks/check.js';
import { checkCase } from './checks/index.js';
import type { Lab } from './lab.js';

const PARENTS: ParentRole[] = ['mother', 'father'];
const CHECKS_OF_PARENTAGE: Check['check'][] = ['parent_child', 'trio', 'distinct_people', 'same_person'];

/** The people who have calls. Null where the proband has none, or is not known. */
export function sequencedPedigree(ofCase: Case): Pedigree | null {
  const pedigree = pedigreeOf(ofCase);
  return pedigree && sequencedPart(pedigree, new Map(columnsOf(ofCase).map((column) => [column, column])));
}

/** The sequenced family of this patient. Someone outside the pedigree, as in a cohort, stands alone. */
export function familyAround(ofCase: Case, patient: string): Family {
  const pedigree = sequencedPedigree(ofCase);
  if (pedigree?.members.some(({ sample }) => sample === patient)) return familyOf(pedigree, patient, true);
  const sex = ofCase.people.find(({ id }) => id === patient)?.sex ?? null;
  const alone = { sample: patient, father: null, mother: null, sex, affected: null };
  return familyOf({ proband: patient, members: [alone] }, patient, true);
}

/** A parent is in doubt where a check of them with the child, or with the other parent, has failed. */
export function doubtsOf(family: Family, checks: readonly Check[]): Family['doubts'] {
  const trio = [family.patient, family.father, family.mother].map((member) => member?.sample);
  const failed = checks.filter(
    ({ check, verdict, people }) =>
      verdict === 'inconsistent' &&
      CHECKS_OF_PARENTAGE.includes(check) &&
      people.every((id) => trio.includes(id)),
  );
  // Where one parent fails alone, that explains the trio's errors, and the other still stands.
  const telling = failed.some(({ check }) => check === 'parent_child')
    ? failed.filter(({ check }) => check !== 'trio')
    : failed;
  const doubted = PARENTS.filter((role) =>
    telling.some(
      ({ people }) =>
        people.includes(family[role]?.sample as string) || people.every((id) => id === family.patient.sample),
    ),
  );
  return Object.fromEntries(
    doubted.map((role) => [
      role,
      `The ${role}'s sample failed a check of parentage, so inheritance cannot be judged by it.`,
    ]),
  );
}

export interface CheckedFamily {
  family: Family;
  checks: Check[];
  /** Of the failed checks. */
  warnings: Warning[];
}

/** The family as seen from one of its members, with what the checks say of the parents. */
export async function checkedFamily(
  lab: Lab,
  ofCase: Case,
  family: Family,
  signal?: AbortSignal,
): Promise<CheckedFamily> {
  const { checks } = await checkCase(lab, ofCase, signal);
  const warnings = checks.flatMap(({ warning }) => warning ?? []);
  return { family: { ...family, doubts: doubtsOf(family, checks) }, checks, warnings };
}

function unknownStatusWarnings({ relatives }: Family, mode: InheritanceMode): Warning[] {
  const names = relatives.filter(({ affected }) => affected === null).map(({ sample }) => sample);
  if (mode === 'de_novo' || names.length === 0) return [];
  const message = `It is not stated whether ${names.join(' and ')} ${names.length === 1 ? 'is' : 'are'} affected, so a variant is kept although they have the patient's genotype. Mark them as affected or unaffected to narrow the list.`;
  return [{ code: 'affected_status_unknown', message, count: names.length }];
}

function calledApartWarnings(ofCase: Case, { patient, relatives, keepMissingCalls }: Family): Warning[] {
  const jobs = currentJobs(ofCase).filter(({ samples }) =>
    samples.some(({ person }) => person === patient.sample),
  );
  const names = relatives
    .map(({ sample }) => sample)
    .filter((id) => jobs.some(({ samples }) => !samples.some(({ person }) => person === id)));
  if (names.length === 0) return [];
  const outcome = keepMissingCalls
    ? 'Such variants are kept.'
    : 'Such variants are left out. Keep missing calls to list them, or call the family jointly.';
  const message = `Not every file of the patient's has calls for ${names.join(' and ')}. Where their own files have no record of a variant, their genotype is unknown, and not reference. ${outcome}`;
  return [{ code: 'relatives_called_apart', message, count: names.length }];
}

export interface InheritanceQuestion {
  mode: InheritanceMode;
  /** Default: the proband. */
  patient?: string;
  keepMissingCalls?: boolean;
}

/** The family by which a mode of inheritance is judged, and what a reader of the list must know of it. */
export async function familyForMode(
  lab: Lab,
  ofCase: Case,
  pedigree: Pedigree | null,
  { mode, patient, keepMissingCalls = mode !== 'de_novo' }: InheritanceQuestion,
  signal?: AbortSignal,
): Promise<{ family: Family; warnings: Warning[] }> {
  if (pedigree === null) {
    const cure = ofCase.ofJob
      ? `a pedigree. Give one with PUT /jobs/${ofCase.id}/pedigree`
      : 'a sample of the proband';
    throw invalidField('inheritance', `needs ${cure}.`);
  }
  const stated = familyOf(pedigree, patient ?? pedigree.proband, keepMissingCalls);
  const { family, warnings } = await checkedFamily(lab, ofCase, stated, signal);
  return {
    family,
    warnings: [...warnings, ...unknownStatusWarnings(family, mode), ...calledApartWarnings(ofCase, family)],
  };
}
