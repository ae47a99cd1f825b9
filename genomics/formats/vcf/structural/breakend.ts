import type { VcfRecord } from '../record.js';
import type { Contig, Genome } from '../../../reference/genome.js';
import { type Mate, type Shape, type Side, skipped, type SkippedStructural } from './call.js';
import { alleleInfo, quoted, statedLength, wholeNumber } from './fields.js';

const PAIRED_BREAKEND = /^([A-Za-z.]*)([[\]])([^[\]]+):(\d+)\2([A-Za-z.]*)$/;
const SINGLE_BREAKEND = /^(?:\.[A-Za-z]+|[A-Za-z]+\.)$/;

/** Delly's `CT` and the `STRANDS` of LUMPY, Sniffles and gnomAD. */
const SIDES: Record<string, [Side, Side] | undefined> = {
  '3to5': ['left', 'right'],
  '3to3': ['left', 'left'],
  '5to5': ['right', 'right'],
  '5to3': ['right', 'left'],
  '+-': ['left', 'right'],
  '++': ['left', 'left'],
  '--': ['right', 'right'],
  '-+': ['right', 'left'],
};

export function isBreakendAllele(alt: string): boolean {
  if (alt.length < 2) return false;
  return alt.includes('[') || alt.includes(']') || alt.startsWith('.') || alt.endsWith('.');
}

/** `G]17:198982]` and its three relatives, or a single breakend such as `G.`. */
export function breakendShape(
  record: VcfRecord,
  altIndex: number,
  contig: Contig,
  genome: Genome,
): Shape | SkippedStructural {
  const alt = record.alts[altIndex];
  const pos = Math.max(record.pos, 1);
  if (SINGLE_BREAKEND.test(alt)) {
    const side = alt.endsWith('.') ? 'left' : 'right';
    return { type: 'BND', subtype: 'single', start: pos, end: pos, length: null, side };
  }
  const [, before, bracket, chrom, matePos, after] = PAIRED_BREAKEND.exec(alt) ?? [];
  if (bracket === undefined || (before === '') === (after === '')) {
    return skipped('invalid_breakend', `${quoted(alt)} is not a breakend. Write it as in G]17:198982] or G.`);
  }
  const mate = mateAt(genome, chrom, Number(matePos), bracket === '[' ? 'right' : 'left');
  const shape = junctionShape(contig, pos, before === '' ? 'right' : 'left', mate);
  shape.insertedBases = before.length + after.length - 1;
  return declaredEvent(record, altIndex, shape, mate) ?? shape;
}

/** `<TRA>`, `<BND>` or `<CTX>`, whose other end is in INFO. */
export function symbolicBreakendShape(record: VcfRecord, contig: Contig, genome: Genome): Shape {
  const pos = Math.max(record.pos, 1);
  const chrom = record.info('CHR2');
  const matePos = wholeNumber(record.info('POS2') ?? record.info('END2') ?? record.info('END'));
  const [side, mateSide] = SIDES[record.info('CT') ?? record.info('STRANDS')?.slice(0, 2) ?? ''] ?? [];
  if (!chrom || matePos === null)
    return { type: 'BND', subtype: 'single', start: pos, end: pos, length: null, side };
  return junctionShape(contig, pos, side ?? null, mateAt(genome, chrom, matePos, mateSide ?? null));
}

function mateAt(genome: Genome, chrom: string, pos: number, side: Side | null): Mate {
  return { chrom, contig: genome.contig(chrom), pos, side };
}

function junctionShape(contig: Contig, pos: number, side: Side | null, mate: Mate): Shape {
  const subtype = mate.contig === contig ? likeness(pos, side, mate) : 'translocation';
  return { type: 'BND', subtype, start: pos, end: pos, length: null, side, mate };
}

/** The simple event that would make this junction within one contig. */
function likeness(pos: number, side: Side | null, mate: Mate): string | null {
  if (side === null || mate.side === null) return null;
  if (side === mate.side) return 'inversion_like';
  const lowerSide = pos <= mate.pos ? side : mate.side;
  return lowerSide === 'left' ? 'deletion_like' : 'duplication_like';
}

/** The event that a junction within one contig would be, if it stands alone. */
export function impliedEvent({ subtype, start: pos, mate, insertedBases, imprecise }: Shape): Shape | null {
  if (mate === undefined) return null;
  const low = Math.max(Math.min(pos, mate.pos), 1);
  const high = Math.max(pos, mate.pos);
  const interval = (
    type: Shape['type'],
    start: number,
    end: number,
    kind: string | null = null,
  ): Shape | null =>
    end < start
      ? null
      : { type, subtype: kind, start, end, length: end - start + 1, insertedBases, mate, imprecise };

  switch (subtype) {
    case 'deletion_like':
      return interval('DEL', low + 1, high - 1) ?? insertionAfter(low, insertedBases || null, mate);
    case 'duplication_like':
      return interval('DUP', low, high, 'TANDEM');
    case 'inversion_like':
      return mate.side === 'left' ? interval('INV', low + 1, high) : interval('INV', low, high - 1);
    default:
      return null;
  }
}

/** A junction alone proves no change of copy number: it becomes an interval only where the caller says so. */
function declaredEvent(record: VcfRecord, altIndex: number, junction: Shape, mate: Mate): Shape | null {
  const declared = (alleleInfo(record, 'EVENTTYPE', altIndex) ?? record.info('SVTYPE'))?.split(':')[0];
  if (declared === 'INS' && junction.subtype === 'deletion_like') {
    return insertionAfter(
      Math.max(Math.min(junction.start, mate.pos), 1),
      statedLength(record, altIndex),
      mate,
    );
  }
  const implied = impliedEvent(junction);
  return implied !== null && implied.type === declared ? implied : null;
}

function insertionAfter(pos: number, length: number | null, mate: Mate): Shape {
  return { type: 'INS', subtype: null, start: pos, end: pos, length, mate };
}
