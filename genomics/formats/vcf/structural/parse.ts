import type { Assembly } from '../../../../common/assembly.js';
import { isBases } from '../alleles.js';
import type { VcfRecord } from '../record.js';
import type { Contig, Genome } from '../../../reference/genome.js';
import { MIN_STRUCTURAL_LENGTH } from '../../../reference/allele.js';
import { breakendShape, isBreakendAllele } from './breakend.js';
import { isSkipped, type Shape, skipped, type SkippedStructural, type StructuralCall } from './call.js';
import { copyNumberOf } from './copy-number.js';
import { alleleInfo, quoted, wholeNumber } from './fields.js';
import { copyNumberKey } from './sample-copies.js';
import { sequenceShape } from './sequence-resolved.js';
import { symbolicShape } from './symbolic.js';

const JUNCTION_INFO = ['PRECISE', 'HOMLEN', 'HOMSEQ'];
const JUNCTION_COUNTS = ['DV', 'PR', 'SR', 'AD'];
const NO_VARIANT = new Set(['<NON_REF>', '<*>', '<X>', '*', '.']);

/** Symbolic alleles, breakends, changes of 50 bases or more, and indels that the caller gave an `SVTYPE`. */
export function isStructural(record: VcfRecord, altIndex: number): boolean {
  const alt = record.alts[altIndex];
  const refLength = record.ref.length;
  if (alt === undefined || (alt.length === 1 && refLength === 1 && alt !== 'N')) return false;
  if (NO_VARIANT.has(alt)) return false;
  if (alt.startsWith('<') || isBreakendAllele(alt)) return true;
  return Math.abs(alt.length - refLength) >= MIN_STRUCTURAL_LENGTH || record.info('SVTYPE') !== null;
}

export function parseCall(
  record: VcfRecord,
  altIndex: number,
  { genome, assembly }: { genome: Genome; assembly: Assembly },
): StructuralCall | SkippedStructural {
  const contig = genome.contig(record.chrom);
  if (contig === null)
    return skipped('unknown_contig', `The reference has no contig ${quoted(record.chrom)}.`);
  const shape = shapeOf(record, altIndex, contig, genome);
  if (isSkipped(shape)) return shape;
  // Breakends at a telomere are written one base past the contig.
  if (shape.start > contig.length + (shape.type === 'BND' ? 1 : 0)) {
    return skipped('invalid_sv_extent', `It starts beyond the end of ${contig.name}. Check the assembly.`);
  }
  const dosage = copyNumberOf(record, altIndex, shape, assembly);
  if (dosage === null) return skipped('no_copy_number_change', 'No sample has this change of copy number.');

  const isPoint = shape.type === 'INS' || shape.type === 'BND';
  const own = confidenceOffsets(record, 'CIPOS', altIndex);
  const ofEnd = isPoint ? null : confidenceOffsets(record, 'CIEND', altIndex);
  // Since VCF 4.4 a missing CIEND is the same as CIPOS.
  const other = ofEnd ?? (!isPoint && Number(record.header.version) >= 4.4 ? own : null);
  const fromDepth = !isPoint && isFromDepth(record, altIndex, shape);
  const isUpperBreakend = !isPoint && shape.mate !== undefined && shape.mate.pos < record.pos;
  return {
    type: dosage.type,
    subtype: shape.subtype,
    contig,
    pos: record.pos,
    start: shape.start,
    end: shape.end,
    length: shape.length,
    insertedBases: shape.insertedBases,
    side: shape.side,
    mate: shape.mate,
    lengthConflict: shape.lengthConflict,
    imprecise: fromDepth || isImprecise(record, altIndex, [...(own ?? []), ...(other ?? [])]),
    fromDepth,
    startRange: rangeAround(shape.start, isUpperBreakend ? other : own, contig),
    endRange: rangeAround(shape.end, isUpperBreakend ? own : other, contig),
    copyNumber: dosage.copyNumber,
    dosageChange: dosage.dosageChange,
  };
}

function shapeOf(
  record: VcfRecord,
  altIndex: number,
  contig: Contig,
  genome: Genome,
): Shape | SkippedStructural {
  const alt = record.alts[altIndex];
  if (alt.startsWith('<') && alt.endsWith('>')) return symbolicShape(record, altIndex, contig, genome);
  if (isBreakendAllele(alt)) return breakendShape(record, altIndex, contig, genome);
  return sequenceShape(record, altIndex);
}

function hasInfo(record: VcfRecord, keys: string[]): boolean {
  return keys.some((key) => record.info(key) !== null);
}

/** The ends of such a call are those of bins, exons or probes. FOLD_CHANGE is CNVkit's. */
function isFromDepth(record: VcfRecord, altIndex: number, { type }: Shape): boolean {
  const claim = alleleInfo(record, 'SVCLAIM', altIndex);
  if (claim !== null && claim !== '.') return claim === 'D';
  const keys = record.formatKeys;
  if (!record.alts[altIndex].startsWith('<') || hasInfo(record, JUNCTION_INFO)) return false;
  if (type === 'CNV' || record.info('SVTYPE') === 'CNV') return true;
  const statesCopies = copyNumberKey(keys) !== undefined || hasInfo(record, ['CN', 'FOLD_CHANGE']);
  return (
    (type === 'DEL' || type === 'DUP') && statesCopies && !JUNCTION_COUNTS.some((key) => keys.includes(key))
  );
}

function isImprecise(record: VcfRecord, altIndex: number, offsets: number[]): boolean {
  if (record.info('IMPRECISE') !== null) return true;
  // Beside a precise call, an interval is the homology along which both breakpoints slide together.
  if (hasInfo(record, JUNCTION_INFO) || isBases(record.alts[altIndex])) return false;
  return [...offsets, ...(confidenceOffsets(record, 'CILEN', altIndex) ?? [])].some(Boolean);
}

/** CNVkit writes `(0,200060)` and `.,145006`; VCF 4.4 gives a pair for each ALT. */
function confidenceOffsets(record: VcfRecord, key: string, altIndex: number): [number, number] | null {
  const values = record.info(key)?.replace(/[()]/g, '').split(',');
  if (values === undefined) return null;
  const first = values.length > 2 ? 2 * altIndex : 0;
  const before = wholeNumber(values[first]);
  const after = wholeNumber(values[first + 1]);
  return before === null && after === null ? null : [Math.abs(before ?? 0), Math.abs(after ?? 0)];
}

function rangeAround(pos: number, offsets: [number, number] | null, contig: Contig): [number, number] | null {
  if (offsets === null) return null;
  const clamp = (value: number): number => Math.min(Math.max(value, 1), contig.length);
  return [clamp(pos - offsets[0]), clamp(pos + offsets[1])];
}
