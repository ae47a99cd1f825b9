import type { VcfRecord } from '../record.js';
import type { Contig, Genome } from '../../../reference/genome.js';
import { symbolicBreakendShape } from './breakend.js';
import {
  isSkipped,
  type Shape,
  STRUCTURAL_TYPES,
  skipped,
  type SkippedStructural,
  type StructuralType,
} from './call.js';
import { quoted, statedLength, wholeNumber } from './fields.js';

type Kind = [type: StructuralType, subtype: string | null];

const KINDS = new Map<string, Kind>([
  ['DEL', ['DEL', null]],
  ['LOSS', ['DEL', null]],
  ['DUP', ['DUP', null]],
  ['GAIN', ['DUP', null]],
  ['TDUP', ['DUP', 'TANDEM']],
  ['INVDUP', ['DUP', 'INVERTED']],
  ['DUP/INS', ['INS', 'DUP']],
  ['INS', ['INS', null]],
  ['ALU', ['INS', 'ME:ALU']],
  ['LINE1', ['INS', 'ME:LINE1']],
  ['SVA', ['INS', 'ME:SVA']],
  ['INV', ['INV', null]],
  ['CNV', ['CNV', null]],
  ['LOH', ['LOH', null]],
  ['CNLOH', ['LOH', null]],
  ['ROH', ['LOH', 'ROH']],
  ['CPX', ['CPX', null]],
  ['COMPLEX', ['CPX', null]],
  ['BND', ['BND', null]],
  ['TRA', ['BND', null]],
  ['CTX', ['BND', null]],
]);

/** `<DEL>`, `<DUP:TANDEM>`, `<INS:ME:ALU>`, `<CN0>` and the like. */
export function symbolicShape(
  record: VcfRecord,
  altIndex: number,
  contig: Contig,
  genome: Genome,
): Shape | SkippedStructural {
  const alt = record.alts[altIndex];
  const name = alt.slice(1, -1).toUpperCase();
  // Beside other alleles <CN1> is one haplotype's normal count. Alone, it may as well count both haplotypes.
  const isOneCopy = name === 'CN1' && record.alts.length === 1;
  if ((name === 'CN1' && !isOneCopy) || name === 'CN=2') {
    return skipped('no_copy_number_change', `${alt} is the reference copy number.`);
  }
  // A tandem repeat's extent is that of the reference repeat, and says nothing of what was lost or gained.
  const kind = name === 'CNV:TR' ? null : kindOf(record, isOneCopy ? ['CNV', name] : kindNamed(name));
  if (kind === null) {
    return skipped('unknown_sv_type', `${quoted(alt)} is none of ${STRUCTURAL_TYPES.join(', ')}.`);
  }
  const [type, subtype] = kind;
  if (type === 'CPX') return complexShape(record, altIndex, subtype);
  if (type === 'BND' || (type !== 'INS' && endsOnAnotherContig(record, contig, genome)))
    return symbolicBreakendShape(record, contig, genome);
  if (type !== 'INS') return intervalShape(record, altIndex, type, subtype);
  const length = statedLength(record, altIndex) ?? (wholeNumber(record.info('INSLEN')) || null);
  const pos = Math.max(record.pos, 1);
  return { type, subtype, start: pos, end: pos, length };
}

/** A dispersed duplication spans only the place where it is inserted, and its SVLEN is that of the copy. */
function complexShape(record: VcfRecord, altIndex: number, subtype: string | null): Shape {
  const end = wholeNumber(record.info('END'));
  const length = statedLength(record, altIndex);
  const last = Math.max(record.pos, 1, end ?? record.pos + (length ?? 0));
  const start = Math.min(record.pos + 1, last);
  return {
    type: 'CPX',
    subtype: record.info('CPX_TYPE') ?? subtype,
    start,
    end: last,
    length: length ?? last - start + 1,
  };
}

/** `SVTYPE` speaks where the allele does not, and gives a `<CNV>` its direction. */
function kindOf(record: VcfRecord, ofAllele: Kind | null): Kind | null {
  if (ofAllele !== null && (ofAllele[0] !== 'CNV' || record.alts.length > 1)) return ofAllele;
  const declared = kindNamed(record.info('SVTYPE')?.toUpperCase() ?? '');
  return ofAllele === null || ['DEL', 'DUP', 'LOH'].includes(declared?.[0] ?? '') ? declared : ofAllele;
}

/** `END` is then a place on `CHR2`, and makes no interval. */
function endsOnAnotherContig(record: VcfRecord, contig: Contig, genome: Genome): boolean {
  const other = genome.contig(record.info('CHR2') ?? record.chrom);
  return other !== null && other !== contig;
}

/** The bases after POS, up to `END` or for `SVLEN`. */
export function intervalShape(
  record: VcfRecord,
  altIndex: number,
  type: StructuralType,
  subtype: string | null,
): Shape | SkippedStructural {
  const { pos } = record;
  const statedEnd = wholeNumber(record.info('END'));
  const length = statedLength(record, altIndex);
  // END is shared by all alleles, so it is only the longest one's.
  const hasOwnLength = length !== null && record.alts.length > 1 && record.info('SVLEN')!.includes(',');
  const end = statedEnd !== null && statedEnd > pos && !hasOwnLength ? statedEnd : pos + (length ?? 0);
  if (statedEnd !== null && statedEnd < pos) {
    return skipped('invalid_sv_extent', `END (${statedEnd}) lies before POS (${pos}).`);
  }
  if (end === pos) return skipped('invalid_sv_extent', `A ${type} needs an END after its POS, or an SVLEN.`);
  // Manta's bases at the junction, which decide the frame of a deletion within an exon.
  const insertedBases = wholeNumber(record.info('SVINSLEN')) ?? undefined;
  const spanned = end - pos;
  const agrees = length === null || length === spanned || length === spanned - (insertedBases ?? 0);
  const lengthConflict = agrees ? undefined : `END gives ${spanned} bases and SVLEN ${length}. END was used.`;
  return { type, subtype, start: pos + 1, end, length: spanned, insertedBases, lengthConflict };
}

/** A symbolic allele that spans bases, read without a bundle. Null for any other allele. */
export function calledInterval(record: VcfRecord, altIndex: number): Shape | null {
  const alt = record.alts[altIndex];
  const named = alt.startsWith('<') && alt !== '<CNV:TR>' ? kindNamed(alt.slice(1, -1).toUpperCase()) : null;
  if (named === null) return null;
  const [type, subtype] = kindOf(record, alt === '<CN1>' ? ['CNV', null] : named)!;
  if (type === 'INS' || type === 'BND') return null;
  const shape =
    type === 'CPX' ? complexShape(record, altIndex, subtype) : intervalShape(record, altIndex, type, subtype);
  return isSkipped(shape) ? null : shape;
}

export function calledEnd(record: VcfRecord, altIndex: number): number | null {
  return calledInterval(record, altIndex)?.end ?? null;
}

function kindNamed(name: string): Kind | null {
  const whole = KINDS.get(name);
  if (whole) return whole;
  const [, isTotal, copies] = /^CN(=?)(\d+)$/.exec(name) ?? [];
  // `<CN2>` counts the copies on one haplotype, `<CN=2>` those on both.
  if (copies !== undefined) return [Number(copies) < (isTotal ? 2 : 1) ? 'DEL' : 'DUP', name];
  const [, head, rest] = /^([A-Z]+)[:_](.+)$/.exec(name) ?? [];
  const kind = KINDS.get(head);
  return kind ? [kind[0], rest] : null;
}
