import { type Contig, type Genome, UNKNOWN_BASE } from './genome.js';

/** The field's customary line between an indel and a structural variant. */
export const MIN_STRUCTURAL_LENGTH = 50;

/** One alternate allele as a VCF writes it, in upper case. */
export interface Allele {
  contig: Contig;
  pos: number;
  ref: string;
  alt: string;
}

/**
 * The one spelling that all spellings of a change share: trimmed, moved as far left as the sequence allows,
 * and, for an insertion or deletion, anchored on the base before it (at a contig's start, the base after).
 *
 * `ref` or `alt` may be empty: then `pos` is the first deleted base, or the base after the insertion.
 * REF is not checked against the genome. Where the genome has no sequence, the allele's own bases are used.
 */
export function normalizeAllele(genome: Genome, allele: Allele): Allele {
  const { contig, pos, ref, alt } = allele;
  if ((ref.length === 1 && alt.length === 1) || ref === alt) return allele;

  const shorter = Math.min(ref.length, alt.length);
  let suffix = 0;
  while (suffix < shorter && ref[ref.length - 1 - suffix] === alt[alt.length - 1 - suffix]) suffix++;
  let prefix = 0;
  while (prefix < shorter - suffix && ref[prefix] === alt[prefix]) prefix++;
  const deleted = ref.slice(prefix, ref.length - suffix);
  const inserted = alt.slice(prefix, alt.length - suffix);
  if (deleted !== '' && inserted !== '') return { contig, pos: pos + prefix, ref: deleted, alt: inserted };

  const unit = deleted || inserted;
  let start = pos + prefix;
  let last = unit.length - 1;
  while (start > 1 && baseAt(genome, allele, start - 1) === unit.charCodeAt(last)) {
    if (baseAt(genome, allele, start - 2) === UNKNOWN_BASE && start > 2) break;
    start--;
    last = (last === 0 ? unit.length : last) - 1;
  }
  const moved = unit.slice(last + 1) + unit.slice(0, last + 1);

  const anchor = String.fromCharCode(baseAt(genome, allele, start > 1 ? start - 1 : deleted.length + 1));
  const longer = start > 1 ? anchor + moved : moved + anchor;
  const anchoredPos = Math.max(1, start - 1);
  return deleted === ''
    ? { contig, pos: anchoredPos, ref: anchor, alt: longer }
    : { contig, pos: anchoredPos, ref: longer, alt: anchor };
}

function baseAt(genome: Genome, { contig, pos, ref }: Allele, at: number): number {
  return at >= pos && at < pos + ref.length ? ref.charCodeAt(at - pos) : genome.baseAt(contig, at);
}
