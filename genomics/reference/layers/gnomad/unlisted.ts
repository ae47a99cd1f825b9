import { found } from '../../alleles/lookup.js';
import { knownChromosome } from '../../assemblies.js';
import type { Genome } from '../../genome.js';
import type { GnomadReader } from './index.js';
import { type Allele, MIN_STRUCTURAL_LENGTH, normalizeAllele } from '../../allele.js';

/** KCNE1, and CBS to CRYAA. GRCh38 has a false copy of each on 21p, which takes their reads and so their calls. */
const FALSELY_DUPLICATED = [
  { start: 34_446_690, end: 34_512_210 },
  { start: 43_053_191, end: 43_172_805 },
];

function isFalselyDuplicated({ contig, pos }: Allele): boolean {
  return (
    FALSELY_DUPLICATED.some(({ start, end }) => pos >= start && pos <= end) &&
    contig.length === knownChromosome('GRCh38', '21')!.length
  );
}

/** Whether substitutions, insertions and deletions that gnomAD has, taken together, turn `ref` into `alt`. */
function isSpelledByParts(genome: Genome, gnomad: GnomadReader, { contig, pos, ref, alt }: Allele): boolean {
  const isListed = (at: number, removed: string, added: string): boolean => {
    const anchor = genome.bases(contig, at - 1, at - 1);
    const part = normalizeAllele(genome, { contig, pos: at - 1, ref: anchor + removed, alt: anchor + added });
    const record = found(gnomad.lookup(part));
    return record !== null && record.ac !== 0;
  };
  const tried = new Set<string>();
  const spellsRest = (used: number, spelled: number): boolean => {
    if (used === ref.length && spelled === alt.length) return true;
    if (used > ref.length || spelled > alt.length || tried.has(`${used} ${spelled}`)) return false;
    tried.add(`${used} ${spelled}`);
    const steps = [[1, 1]];
    for (let length = 1; used + length <= ref.length; length++) steps.push([length, 0]);
    for (let length = 1; spelled + length <= alt.length; length++) steps.push([0, length]);
    return steps.some(([removes, adds]) => {
      const [removed, added] = [ref.slice(used, used + removes), alt.slice(spelled, spelled + adds)];
      return (
        (removed === added || isListed(pos + used, removed, added)) &&
        spellsRest(used + removes, spelled + adds)
      );
    });
  };
  return spellsRest(0, 0);
}

/** Why gnomAD would have no record of this allele even if people carried it, or null where it would have one. */
export function whyUnlisted(genome: Genome, gnomad: GnomadReader, allele: Allele): string | null {
  const { pos, ref, alt } = allele;
  if (Math.max(ref.length, alt.length) > MIN_STRUCTURAL_LENGTH)
    return `its small-variant files leave out most changes of ${MIN_STRUCTURAL_LENGTH} bases or more`;
  if (isFalselyDuplicated(allele))
    return 'GRCh38 holds a false copy of this gene, so its calls here may be missing';
  const isComplex = ref.length + alt.length > 2 && ref[0] !== alt[0] && pos > 1;
  return isComplex && isSpelledByParts(genome, gnomad, allele)
    ? 'it lists this change as several smaller ones, and does not say who carries them all'
    : null;
}
