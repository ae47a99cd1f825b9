import type { Assembly } from '../../common/assembly.js';
import { canonicalContigName } from '../reference/assemblies.js';
import type { VariantRow } from '../rows/row.js';
import { calledPhase } from './compound.js';
import { callOfParent, carriageOf, describeCall, type FamilyCalls, type ParentRole } from './origin.js';
import { EVERY_COPY, type Family } from './patterns.js';

export type PhasedRow = FamilyCalls & Pick<VariantRow, 'sv'> & { job_id?: string };

export interface Phase {
  phase: 'trans' | 'cis' | 'unknown';
  /** A sentence that names the calls. Null where the phase is unknown. */
  basis: string | null;
}

const UNKNOWN: Phase = { phase: 'unknown', basis: null };
const PARENTS: ParentRole[] = ['mother', 'father'];

/** Whether the patient's small variant is called on every copy only because this deletion took the other. */
export function isUnderDeletion(
  assembly: Assembly,
  patient: string,
  variant: PhasedRow,
  other: PhasedRow,
): boolean {
  const { sv } = other;
  const [call, ofDeletion] = [variant.genotypes[patient], other.genotypes[patient]];
  return (
    variant.sv === null &&
    sv?.dosage_change === 'loss' &&
    EVERY_COPY.includes(call?.zygosity) &&
    carriageOf(ofDeletion ?? null) === 'carries' &&
    !EVERY_COPY.includes(ofDeletion.zygosity) &&
    canonicalContigName(assembly, variant.chrom!) === canonicalContigName(assembly, other.chrom!) &&
    variant.pos! >= sv.start &&
    variant.pos! <= sv.end
  );
}

function phaseByParents(family: Family, rows: PhasedRow[]): Phase {
  const parents = PARENTS.filter((role) => family.doubts[role] === undefined).map((role) => {
    const calls = rows.map(({ genotypes }) => callOfParent(family, role, genotypes));
    return { role, calls: calls.map(describeCall), has: calls.map(carriageOf) };
  });
  const lackedByBoth = (allele: number): boolean =>
    parents.length === 2 && parents.every(({ has }) => has[allele] === 'lacks' || has[allele] === 'mosaic');
  // A new mutation may have arisen on either chromosome.
  if (lackedByBoth(0) || lackedByBoth(1)) return UNKNOWN;

  const withOne = parents.filter(({ has }) => has.includes('carries') && has.includes('lacks'));
  if (withOne.length > 0) {
    const seen = withOne.map(({ role, calls, has }) => {
      const carried = has.indexOf('carries');
      return `the ${role} carries one (${calls[carried]}) and lacks the other (${calls[1 - carried]})`;
    });
    return { phase: 'trans', basis: `Of the two alleles, ${seen.join(', and ')}.` };
  }
  const withBoth = parents.find(({ has }) => has.every((carriage) => carriage === 'carries'));
  const withNeither = parents.find(({ has }) => has.every((carriage) => carriage === 'lacks'));
  if (!withNeither) return UNKNOWN;
  const source = withBoth
    ? `The ${withBoth.role} carries both (${withBoth.calls.join('; ')}), and the`
    : 'The';
  return {
    phase: 'cis',
    basis: `${source} ${withNeither.role} has neither allele (${withNeither.calls.join('; ')}).`,
  };
}

/** Whether two of the patient's alleles lie on one chromosome: by a deletion, by the reads, or by the parents. */
export function phaseOf(assembly: Assembly, family: Family, first: PhasedRow, second: PhasedRow): Phase {
  const patient = family.patient.sample;
  if (isUnderDeletion(assembly, patient, first, second) || isUnderDeletion(assembly, patient, second, first))
    return { phase: 'trans', basis: 'The variant lies within the deletion, so it is on the remaining copy.' };
  const [one, other] = [first.genotypes[patient], second.genotypes[patient]];
  if (!one || !other) return UNKNOWN;
  // Phase sets are numbered within one file.
  const called = first.job_id === second.job_id && calledPhase(one, other);
  if (called) return { phase: called, basis: `The calls are ${one.gt} and ${other.gt} in one phase set.` };
  if (EVERY_COPY.includes(one.zygosity) || EVERY_COPY.includes(other.zygosity)) return UNKNOWN;
  return phaseByParents(family, [first, second]);
}
