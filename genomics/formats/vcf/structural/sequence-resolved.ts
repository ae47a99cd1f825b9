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

  // Where the caller's END agrees with REF, its breakpoints stand, even if they could be trimmed further.
  const keepsEnds = declared !== null && statedEnd === pos + ref.length - 1;
  const prefix = keepsEnds ? 1 : sharedPrefix(ref, alt);
  const suffix = keepsEnds ? 0 : sharedSuffix(ref.slice(prefix), alt.slice(prefix));
  const removed = ref.length - prefix - suffix;
  const inserted = alt.length - prefix - suffix;
  const replaced = { subtype: null, start: pos + prefix, end: pos + prefix + removed - 1, length: removed };

  if (declared === 'INV' && removed > 0) return { type: 'INV', ...replaced };
  if (removed > inserted) return { type: 'DEL', ...replaced, insertedBases: inserted };
  if (removed === inserted) {
    return skipped('unknown_sv_type', 'REF and ALT have the same length, and SVTYPE is not INV.');
  }
  const before = Math.max(pos + prefix - 1, 1);
  // With `N` for REF, callers differ on whether ALT starts with an anchor base.
  const length = (ref === 'N' ? statedLength(record, altIndex) : null) ?? inserted - removed;
  return { type: 'INS', subtype: null, start: before, end: before, length };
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
