import type { Assembly } from '../../common/assembly.js';
import { canonicalContigName, PSEUDOAUTOSOMAL_REGIONS } from '../reference/assemblies.js';
import type { Sex } from './assay.js';
import { type Region, subtractSpans } from './reference/layout.js';

/** `x` and `y` are those chromosomes outside the pseudoautosomal regions, which count as autosomal. */
export type Zone = 'autosomal' | 'x' | 'y' | 'mitochondrial';

/** A region cut where its zone changes, in order. */
export function splitByZone(assembly: Assembly, region: Region): (Region & { zone: Zone })[] {
  const { contig } = region;
  const name = canonicalContigName(assembly, contig.name);
  if (name !== 'X' && name !== 'Y')
    return [{ ...region, zone: contig.mitochondrial ? 'mitochondrial' : 'autosomal' }];
  const sexLinked = subtractSpans(region, PSEUDOAUTOSOMAL_REGIONS[assembly][name]);
  const zone: Zone = name === 'X' ? 'x' : 'y';
  return [
    ...sexLinked.map((span) => ({ contig, ...span, zone })),
    ...subtractSpans(region, sexLinked).map((span) => ({ contig, ...span, zone: 'autosomal' as const })),
  ].sort((a, b) => a.start - b.start);
}

/** Two copies hide nothing, so they stand where sex is unknown, and let a mitochondrion be heteroplasmic. */
export function ploidyOf(zone: Zone, sex: Sex | null): 0 | 1 | 2 {
  if (sex === 'male' && (zone === 'x' || zone === 'y')) return 1;
  return sex === 'female' && zone === 'y' ? 0 : 2;
}
