import { attempt } from './candidates.js';
import { parseHgvs } from './hgvs/parse.js';
import { type Coordinates, parseJoinedCoordinates, parseSpdi } from './variant-data.js';

/**
 * The coordinates of a name that spells out its place and both alleles, unchecked and with no reference data.
 * An empty `ref` is an insertion before `pos`, and an empty `alt` a deletion from `pos`.
 */
export function writtenCoordinates(text: string): Coordinates | null {
  const spdi = parseSpdi(text);
  if (spdi) {
    const { sequence: chrom, position, deleted: ref, inserted: alt } = spdi;
    return typeof ref === 'string' ? { chrom, pos: position + 1, ref, alt } : null;
  }
  return parseJoinedCoordinates(text) ?? (/\b[gm]\./i.test(text) ? genomicHgvsCoordinates(text) : null);
}

function genomicHgvsCoordinates(text: string): Coordinates | null {
  const [name] = attempt(() => parseHgvs(text));
  if (name?.change.kind !== 'edit' || name.assembly || (name.system !== 'g' && name.system !== 'm'))
    return null;
  const { start, end, edit } = name.change;
  const [chrom, span] = [name.reference ?? 'MT', (end ?? start).base - start.base + 1];
  if (edit.kind === 'insert')
    return span === 2 ? { chrom, pos: start.base + 1, ref: '', alt: edit.inserted } : null;
  if (edit.kind !== 'replace' || typeof edit.stated !== 'string' || edit.stated.length !== span) return null;
  return { chrom, pos: start.base, ref: edit.stated, alt: edit.inserted };
}
