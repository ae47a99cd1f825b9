import { otherAssembly } from '../../common/assembly.js';
import { Problem } from '../../common/problem.js';
import type { Bundle } from '../reference/bundle.js';
import { chainLayer } from '../reference/layers/chain/index.js';
import { coordinatesOf } from './candidates.js';
import type { Allele } from '../reference/allele.js';
import type { Coordinates } from './variant-data.js';

/**
 * Adds to a refusal that the other assembly would take the variant, and where it lies on this one.
 * `there` is its allele in the other bundle; `written` is used where that bundle cannot tell.
 */
export function withAssemblyHint(
  problem: Problem,
  bundle: Bundle,
  there: Allele | null,
  written: Coordinates | null,
): Problem {
  const coordinates = there ? coordinatesOf(there) : written && withPlainBases(written);
  const lifted = coordinates && bundle.layer(chainLayer)?.lift(coordinates);
  const checked =
    lifted && bundle.genome.hasSequence(lifted.contig, lifted.pos, lifted.pos + lifted.ref.length - 1);
  if (!there && !checked) return problem;

  const other = otherAssembly(bundle.assembly);
  const hint =
    problem.code === 'assembly_mismatch'
      ? ''
      : ` It would match ${other}: if that is meant, set assembly to ${other}.`;
  const candidates = checked ? [coordinatesOf(lifted)] : [];
  const here = checked ? ` The candidate is that variant on ${bundle.assembly}.` : '';
  return new Problem(problem.code, problem.message + hint + here, {
    extensions: { likely_assembly: other, candidates },
  });
}

function withPlainBases(written: Coordinates): Coordinates | null {
  const [ref, alt] = [written.ref.toUpperCase(), written.alt.toUpperCase()];
  return ref !== alt && [ref, alt].every((bases) => /^[ACGT]+$/.test(bases))
    ? { ...written, ref, alt }
    : null;
}
