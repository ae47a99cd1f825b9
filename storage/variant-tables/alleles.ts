import type { Assembly } from '../../common/assembly.js';
import { normalizeAllele } from '../../genomics/reference/allele.js';
import { canonicalContigName } from '../../genomics/reference/assemblies.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { formatAllele, isSequence, parseAllele, type PlacedAllele } from '../../genomics/rows/allele-key.js';
import type { StructuralVariant } from '../../genomics/structural/annotation.js';
import type { Statement } from './statement.js';
import type { StoredRow } from './stored-row.js';

/** How far from its left-aligned place a file may spell an insertion or a deletion. */
const SPELLING_RANGE = 10_000;
export const SMALLEST_RECIPROCAL_OVERLAP = 0.8;
export const BREAKPOINT_TOLERANCE = 50;

/** A normalised allele. `contig` is canonical: `17`, `X`, `MT`. */
export interface ContigAllele extends PlacedAllele {
  contig: string;
}

export function alleleKey(allele: ContigAllele): string {
  return `${allele.contig}:${formatAllele(allele)}`;
}

export type AlleleCells = Pick<StoredRow, 'contig' | 'pos' | 'ref' | 'alt' | 'normalized'>;

/** Null for a row that names no allele. */
export function alleleOf({ contig, pos, ref, alt, normalized }: AlleleCells): ContigAllele | null {
  if (contig === null || pos === null || ref === null || alt === null) return null;
  return { contig, ...(normalized === null ? { pos, ref, alt } : parseAllele(normalized)) };
}

/** The ids of the rows that hold any of the alleles. */
export async function findAlleles(statement: Statement, alleles: readonly ContigAllele[]): Promise<number[]> {
  if (alleles.length === 0) return [];
  const key = `contig || ':' || coalesce(normalized, concat_ws(':', pos, ref, alt))`;
  const near = `normalized IS NOT NULL OR ${statement.amongIntegers(
    'pos',
    alleles.map(({ pos }) => pos),
  )}`;
  const found = await statement.all<{ row_id: number }>(`
    WITH near AS MATERIALIZED (SELECT row_id, ${key} AS allele FROM ${statement.source} WHERE ${near})
    SELECT row_id FROM near WHERE ${statement.among('allele', alleles.map(alleleKey))} ORDER BY row_id`);
  return found.map(({ row_id }) => row_id);
}

/** The rows that may be this allele under another spelling. Normalise them to be sure. */
function readPossibleSpellings(
  statement: Statement,
  { contig, pos, ref, alt }: ContigAllele,
): Promise<StoredRow[]> {
  const place = statement.integer(pos);
  const growth = alt.length - ref.length;
  const reaches = growth === 0 ? `pos <= ${place} AND pos + strlen(ref) > ${place}` : 'true';
  return statement.all<StoredRow>(`FROM ${statement.source}
    WHERE contig = ${statement.text(contig)} AND pos BETWEEN ${place} - ${SPELLING_RANGE} AND ${place} + ${SPELLING_RANGE}
      AND strlen(alt) - strlen(ref) = ${statement.integer(growth)} AND ${reaches} ORDER BY row_id`);
}

/** An unannotated job's alleles were only trimmed, so they are left-aligned here. */
export function smallAlleleOf(row: AlleleCells, bundle: Bundle | null): ContigAllele | null {
  const allele = alleleOf(row);
  if (!allele || !isSequence(allele.ref) || !isSequence(allele.alt)) return null;
  const contig = bundle?.genome.contig(allele.contig);
  return contig
    ? { ...normalizeAllele(bundle!.genome, { ...allele, contig }), contig: allele.contig }
    : allele;
}

/** The rows that are this normalised allele, however their file spells it. */
export async function readSameAlleles(
  statement: Statement,
  allele: ContigAllele,
  bundle: Bundle | null,
): Promise<StoredRow[]> {
  const isSame = (other: ContigAllele | null): boolean =>
    other !== null && alleleKey(other) === alleleKey(allele);
  const spellings = await readPossibleSpellings(statement, allele);
  return spellings.filter((row) => isSame(alleleOf(row)) || isSame(smallAlleleOf(row, bundle)));
}

/** An annotated structural variant on a canonical contig. */
export interface PlacedEvent {
  contig: string;
  sv: StructuralVariant;
}

/** Null unless the row is an annotated structural variant. */
export function eventOf({ contig, sv }: StoredRow): PlacedEvent | null {
  return contig === null || sv === null ? null : { contig, sv: JSON.parse(sv) };
}

function isSamePlace(first: StructuralVariant, second: StructuralVariant): boolean {
  if (first.type === 'INS' || first.type === 'BND')
    return Math.abs(first.start - second.start) <= BREAKPOINT_TOLERANCE;
  const shared = Math.min(first.end, second.end) - Math.max(first.start, second.start) + 1;
  const longer = Math.max(first.end - first.start, second.end - second.start) + 1;
  return shared >= SMALLEST_RECIPROCAL_OVERLAP * longer;
}

function isSameMate(assembly: Assembly, first: StructuralVariant, second: StructuralVariant): boolean {
  if (!first.mate || !second.mate) return first.mate === second.mate;
  const [one, other] = [first.mate, second.mate].map(({ chrom }) => canonicalContigName(assembly, chrom));
  return one === other && Math.abs(first.mate.pos - second.mate.pos) <= BREAKPOINT_TOLERANCE;
}

/** Whether two calls are the same event, within what callers can agree on. */
export function isSameEvent(assembly: Assembly, first: PlacedEvent, second: PlacedEvent): boolean {
  const [one, other] = [first.sv, second.sv];
  return (
    first.contig === second.contig &&
    one.type === other.type &&
    one.dosage_change === other.dosage_change &&
    isSamePlace(one, other) &&
    isSameMate(assembly, one, other)
  );
}

/** The rows that are the same event. */
export async function readSimilarEvents(statement: Statement, event: PlacedEvent): Promise<StoredRow[]> {
  const { contig, sv } = event;
  const near = await statement.all<StoredRow>(`FROM ${statement.source}
    WHERE contig = ${statement.text(contig)} AND sv_type = ${statement.text(sv.type)}
      AND pos <= ${statement.integer(sv.end + BREAKPOINT_TOLERANCE)}
      AND sv_end >= ${statement.integer(sv.start - BREAKPOINT_TOLERANCE)} ORDER BY row_id`);
  return near.filter((row) => isSameEvent(statement.table.assembly, event, eventOf(row)!));
}

/** The same for one call in every annotation of its file. */
export function eventKey({ contig, sv }: PlacedEvent): string {
  return [contig, sv.type, sv.start, sv.end, sv.length, sv.mate?.chrom, sv.mate?.pos].join(':');
}
