import type { Genome } from '../../reference/genome.js';
import { type Allele, normalizeAllele } from '../../reference/allele.js';

const MAX_COPIES = 30;

/**
 * The single substitutions and indels that a called haplotype is made of, normalised. Databases list
 * these, so a known variant would go unrecognised inside a longer allele. `cigar` aligns ALT to REF with
 * `M`, `X`, `I` and `D`; without one the haplotype is taken as one change.
 */
export function splitHaplotype(genome: Genome, haplotype: Allele, cigar: string | undefined): Allele[] {
  const { contig, pos, ref, alt } = haplotype;
  const changes: Allele[] = [];
  let inRef = 0;
  let inAlt = 0;
  const take = (refLength: number, altLength: number): void => {
    const change = {
      contig,
      pos: pos + inRef,
      ref: ref.slice(inRef, inRef + refLength),
      alt: alt.slice(inAlt, inAlt + altLength),
    };
    if (change.ref !== change.alt) changes.push(change);
    inRef += refLength;
    inAlt += altLength;
  };
  for (const [, digits, operation] of cigar?.matchAll(/(\d+)([MXID])/g) ?? []) {
    const length = Number(digits);
    if (operation === 'I') take(0, length);
    else if (operation === 'D') take(length, 0);
    else for (let step = 0; step < length; step++) take(1, 1);
  }
  const aligned = inRef === ref.length && inAlt === alt.length;
  return (aligned ? changes : [haplotype]).map((change) => normalizeAllele(genome, change));
}

/** How often the unit that a left-aligned indel adds or removes stands in a row in the reference. */
export function repeatCopies(genome: Genome, { contig, pos, ref, alt }: Allele): number {
  const changed = (ref.length > alt.length ? ref : alt).slice(1);
  const unit = changed.slice(0, (changed + changed).indexOf(changed, 1));
  const following = genome.bases(contig, pos + 1, pos + unit.length * MAX_COPIES);
  let copies = 0;
  while (copies < MAX_COPIES && following.startsWith(unit, copies * unit.length)) copies++;
  return copies;
}
