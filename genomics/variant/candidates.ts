import type { Assembly } from '../../common/assembly.js';
import { isInputProblem, Problem, type ProblemCode } from '../../common/problem.js';
import type { Allele } from '../reference/allele.js';
import { excerpt } from './hgvs/name.js';
import type { Coordinates } from './variant-data.js';

const MAX_CANDIDATES = 50;

export function coordinatesOf({ contig, pos, ref, alt }: Allele): Coordinates {
  return { chrom: contig.name, pos, ref, alt };
}

export function distinctAlleles(alleles: Allele[]): Allele[] {
  const byKey = new Map(alleles.map((allele) => [Object.values(coordinatesOf(allele)).join(' '), allele]));
  return [...byKey.values()];
}

/** A refusal that lists what may have been meant. Each candidate can be sent back as `variant_data`. */
export function withCandidates(
  detail: string,
  alleles: Allele[],
  code: ProblemCode = 'ambiguous_variant',
): Problem {
  const candidates = distinctAlleles(alleles).slice(0, MAX_CANDIDATES).map(coordinatesOf);
  const cure =
    candidates.length > 0
      ? 'Send the candidate that is meant.'
      : "Send the variant's coordinates, or its c. name on an installed transcript.";
  return new Problem(code, `${detail} ${cure}`, { extensions: { candidates } });
}

export function needsReference(name: string, assembly: Assembly): Problem {
  const detail = `Placing ${excerpt(name)} needs ${assembly} reference data. Run "varloom data install", then send the table again.`;
  return new Problem('reference_not_installed', detail);
}

/** The result as a list of one, or an empty list where the attempt ends in a `Problem`. */
export function attempt<Result>(work: () => Result): Result[] {
  try {
    return [work()];
  } catch (error) {
    if (isInputProblem(error)) return [];
    throw error;
  }
}
