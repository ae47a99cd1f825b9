import { Problem } from '../../../common/problem.js';
import type { Allele } from '../../reference/allele.js';
import type { Bundle } from '../../reference/bundle.js';
import { coordinatesOf } from '../../variant/candidates.js';
import { excerpt } from '../../variant/hgvs/name.js';
import { lookUpRsid, resolveRsid } from '../../variant/resolve-rsid.js';
import type { Role } from './headers.js';
import type { Site } from './site.js';

/** An array's genotype: `AC`, `A/C`, or `DI` with `D` for the shorter allele and `I` for the longer. */
export const ARRAY_GENOTYPE = /^(?:[ACGTDI](?:[/| ]?[ACGTDI])?|--|00|NC|no ?call)$/i;
const NOT_SEEN = /^(0|-|N|\.|)$/;

export class NoVariantInRow extends Problem {
  constructor(cause: string) {
    super('variant_not_found', `${cause}, so the row names a place that was tested and no variant.`);
  }
}

/**
 * An rsID names a place, which may have been tested and found normal. So where the row states alleles of its own,
 * as a genotype or as PLINK's two columns, they decide whether it has a variant and which.
 */
export function siteOfRsid(bundle: Bundle, rsid: string, cell: (role: Role) => string): Site {
  const seen = seenAlleles(cell);
  const [ref, alt] = [cell('ref').toUpperCase(), cell('alt').toUpperCase()];
  const statesAlt = /^[ACGT]+$/.test(alt) || (alt === '-' && /^[ACGT]+$/.test(ref));
  if (seen === null && !statesAlt) {
    const { allele, warnings } = resolveRsid(bundle, rsid);
    return { ...coordinatesOf(allele), warnings };
  }
  if (seen?.length === 0) throw new NoVariantInRow(`${rsid} has no call`);
  const { alleles } = lookUpRsid(bundle, rsid);
  const choose = (written: string, fitting: Allele[]): Allele => {
    if (fitting.length === 1) return fitting[0];
    const known = alleles.map((allele) => `${excerpt(allele.ref)}>${excerpt(allele.alt)}`).join(' or ');
    throw new Problem(
      'ambiguous_variant',
      `${rsid} is ${known}, but the row's allele is ${excerpt(written)}. Check its strand, or give coordinates.`,
    );
  };
  const siteOf = (allele: Allele): Site => ({ ...coordinatesOf(allele), warnings: [] });
  if (statesAlt)
    return siteOf(
      choose(
        alt,
        alleles.filter((allele) => hasAlleles(allele, ref, alt)),
      ),
    );

  const changed = [...new Set(seen)].filter((code) => !isReference(code, alleles));
  if (changed.length === 0)
    throw new NoVariantInRow(`${rsid} has only the reference allele (${excerpt(seen!.join('/'))})`);
  // Where an rsID has both an insertion and a deletion, D and I may each be the reference.
  const isUnclear = /^[DI]$/.test(changed[0]) && ['D', 'I'].every((code) => !isReference(code, alleles));
  const fitting =
    changed.length === 1 && !isUnclear ? alleles.filter((allele) => isAlternate(changed[0], allele)) : [];
  const genotype = seen!
    .map((code) => Number(code === changed[0]))
    .sort()
    .join('/');
  return { ...siteOf(choose(changed.join('/'), fitting)), genotype };
}

/** Null where the row states none. PLINK writes 0 for an allele that was not seen. */
function seenAlleles(cell: (role: Role) => string): string[] | null {
  const pair = [cell('allele_1'), cell('allele_2')].map((code) => code.toUpperCase());
  if (pair.some((code) => code !== '')) return pair.filter((code) => !NOT_SEEN.test(code));
  const genotype = cell('array_genotype').toUpperCase();
  if (!ARRAY_GENOTYPE.test(genotype)) return null;
  return /^[ACGTDI]/.test(genotype) ? genotype.match(/[ACGTDI]/g) : [];
}

function growthOf({ ref, alt }: Pick<Allele, 'ref' | 'alt'>): number {
  return alt.replace('-', '').length - ref.replace('-', '').length;
}

/** Tables spell one insertion or deletion in many ways, so only its length is compared. */
function hasAlleles(allele: Allele, ref: string, alt: string): boolean {
  if (growthOf(allele) === 0) return allele.alt === alt;
  return /^([ACGT]+|-)$/.test(ref) ? growthOf({ ref, alt }) === growthOf(allele) : allele.alt === alt;
}

function isReference(code: string, alleles: Allele[]): boolean {
  if (code !== 'D' && code !== 'I') return alleles.some(({ ref }) => ref === code);
  const growths = alleles.map(growthOf).filter((growth) => growth !== 0);
  return growths.length > 0 && growths.every((growth) => growth > 0 === (code === 'D'));
}

function isAlternate(code: string, allele: Allele): boolean {
  return code === 'D' || code === 'I' ? growthOf(allele) * (code === 'I' ? 1 : -1) > 0 : allele.alt === code;
}
