import type { Allele } from '../../../reference/allele.js';
import type { Genome } from '../../../reference/genome.js';
import type { VcfRecord } from '../record.js';
import { type Shape, skipped, type SkippedStructural } from './call.js';
import { quoted, statedLength, wholeNumber } from './fields.js';
import { intervalShape } from './symbolic.js';

const BASES = /^[ACGTNRYKMSWBDHV]+$/;

/** An allele whose REF and ALT spell out the bases. */
export function sequenceShape(record: VcfRecord, altIndex: number): Shape | SkippedStructural {
  const ref = record.ref.toUpperCase();
  const alt = record.alts[altIndex].toUpperCase();
  if (!BASES.test(ref) || !BASES.test(alt)) {
    return skipped(
      'unknown_sv_type',
      `${quoted(ref)}>${quoted(alt)} is neither bases nor a symbolic allele.`,
    );
  }
  const { pos } = record;
  const isOnlyAlt = record.alts.length === 1;
  const declared = isOnlyAlt ? record.info('SVTYPE') : null;
  const statedEnd = isOnlyAlt ? wholeNumber(record.info('END')) : null;
  const hasExtent = statedEnd !== null && statedEnd > pos;
  if (hasExtent && (declared === 'INV' || declared === 'DUP' || (declared === 'DEL' && ref.length === 1))) {
    return intervalShape(record, altIndex, declared, null);
  }

  if (alt === 'N' && ref.length > 1) return placeholderDeletion(record, altIndex);

  // Where the caller's END agrees with REF, its breakpoints stand, even if they could be trimmed further.
  const keepsEnds = declared !== null && statedEnd === pos + ref.length - 1;
  const prefix = keepsEnds ? 1 : sharedPrefix(ref, alt);
  const suffix = keepsEnds ? 0 : sharedSuffix(ref.slice(prefix), alt.slice(prefix));
  const removed = ref.length - prefix - suffix;
  const inserted = alt.length - prefix - suffix;
  const replaced = { subtype: null, start: pos + prefix, end: pos + prefix + removed - 1, length: removed };

  if (declared === 'INV' && removed > 0) return { type: 'INV', ...replaced };
  const stated = declared === null ? null : statedLength(record, altIndex);
  const spelled = Math.abs(removed - inserted);
  // With `N` for REF, callers differ on whether ALT starts with an anchor base.
  const readings = [spelled, Math.max(removed, inserted), ...(ref === 'N' ? [alt.length] : [])];
  const agrees = stated === null || readings.includes(stated);
  const lengthConflict = agrees
    ? undefined
    : `REF and ALT differ by ${spelled} bases, and SVLEN is ${stated}.`;
  if (removed > inserted) return { type: 'DEL', ...replaced, insertedBases: inserted, lengthConflict };
  if (removed === inserted) {
    return skipped('unknown_sv_type', 'REF and ALT have the same length, and SVTYPE is not INV.');
  }
  const before = Math.max(pos + prefix - 1, 1);
  const length = (ref === 'N' ? statedLength(record, altIndex) : null) ?? spelled;
  return { type: 'INS', subtype: null, start: before, end: before, length, lengthConflict };
}

/**
 * A deletion with `N` for ALT. The N stands for REF's first base, or for nothing where REF holds only the
 * deleted bases, as in older Sniffles. SVLEN and END tell which.
 */
function placeholderDeletion(record: VcfRecord, altIndex: number): Shape {
  const { pos, ref } = record;
  const end = pos + ref.length - 1;
  const byLength = statedLength(record, altIndex);
  const statedEnd = wholeNumber(record.info('END'));
  const isAnchored = /^N/i.test(ref) || (byLength === null ? statedEnd === end : byLength === ref.length - 1);
  const length = ref.length - Number(isAnchored);
  const endAgrees = statedEnd === null || statedEnd === end || statedEnd === pos + length;
  const isStated = byLength !== null || statedEnd !== null || isAnchored;
  const lengthConflict =
    isStated && endAgrees && (byLength ?? length) === length
      ? undefined
      : `REF has ${ref.length} bases, with SVLEN ${byLength ?? 'missing'} and END ${statedEnd ?? 'missing'}.`;
  return {
    type: 'DEL',
    subtype: null,
    start: end - length + 1,
    end,
    length,
    insertedBases: 0,
    lengthConflict,
  };
}

/** The allele with a real base for a deletion's placeholder `N`. Null where the deletion's length is in doubt. */
export function spelledAllele(record: VcfRecord, altIndex: number, genome: Genome): Allele | null {
  const { pos, ref } = record;
  const allele = { contig: genome.contig(record.chrom)!, pos, ref, alt: record.alts[altIndex] };
  if (allele.alt !== 'N' || ref.length === 1 || record.info('SVTYPE') !== 'DEL') return allele;
  const { start, lengthConflict } = placeholderDeletion(record, altIndex);
  if (lengthConflict || start === 1) return null;
  const anchor = String.fromCharCode(genome.baseAt(allele.contig, start - 1));
  return { ...allele, pos: start - 1, ref: anchor + ref.slice(start - pos), alt: anchor };
}

function sharedPrefix(ref: string, alt: string): number {
  let length = ref[0] === 'N' || alt[0] === 'N' ? 1 : 0;
  while (length < ref.length && ref[length] === alt[length]) length++;
  return length;
}

function sharedSuffix(ref: string, alt: string): number {
  let length = 0;
  while (length < ref.length && ref.at(-1 - length) === alt.at(-1 - length)) length++;
  return length;
}
