import { canonicalContigName } from '../../genomics/reference/assemblies.js';
import { formatAllele, parseAllele, type PlacedAllele } from '../../genomics/rows/allele-key.js';
import type { StructuralVariant } from '../../genomics/structural/annotation.js';
import type { Statement } from './statement.js';
import type { StoredRow } from './stored-row.js';

/** How far from its left-aligned place a file may spell an insertion or a deletion. */
const SPELLING_RANGE = 10_000;
const SMALLEST_RECIPROCAL_OVERLAP = 0.8;
const BREAKPOINT_TOLERANCE = 50;

/** A normalised allele. `contig` is canonical: `17`, `X`, `MT`. */
export interface ContigAllele extends PlacedAllele {
  contig: string;
}

export function alleleKey(allele: ContigAllele): string {
  return `${allele.contig}:${formatAllele(allele)}`;
}

/** Null for a row that names no allele. */
export function alleleOf({ contig, pos, ref, alt, normalized }: StoredRow): ContigAllele | null {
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
export function readPossibleSpellings(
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

/** The annotated structural rows that are the same event as `row`, within what callers can agree on. */
export async function readSimilarEvents(statement: Statement, row: StoredRow): Promise<StoredRow[]> {
  const [start, end] = [statement.integer(row.pos!), statement.integer(row.sv_end!)];
  const same =
    row.sv_type === 'INS' || row.sv_type === 'BND'
      ? `abs(pos - ${start}) <= ${BREAKPOINT_TOLERANCE}`
      : `least(sv_end, ${end}) - greatest(pos, ${start})
          >= ${SMALLEST_RECIPROCAL_OVERLAP} * greatest(sv_end - pos, ${end} - ${start})`;
  const near = await statement.all<StoredRow>(`FROM ${statement.source}
    WHERE contig = ${statement.text(row.contig!)} AND sv_type = ${statement.text(row.sv_type!)} AND ${same} ORDER BY row_id`);
  return near.filter((other) => isSameChange(statement, JSON.parse(row.sv!), JSON.parse(other.sv!)));
}

function isSameChange({ table }: Statement, first: StructuralVariant, second: StructuralVariant): boolean {
  if (first.dosage_change !== second.dosage_change) return false;
  if (!first.mate || !second.mate) return first.mate === second.mate;
  const [one, other] = [first.mate, second.mate].map(({ chrom }) =>
    canonicalContigName(table.assembly, chrom),
  );
  return one === other && Math.abs(first.mate.pos - second.mate.pos) <= BREAKPOINT_TOLERANCE;
}
