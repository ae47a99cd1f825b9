import { canonicalContigName } from '../../genomics/reference/assemblies.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { formatAllele } from '../../genomics/rows/allele-key.js';
import type { VariantRow } from '../../genomics/rows/row.js';
import {
  type AlleleCells,
  BREAKPOINT_TOLERANCE,
  SMALLEST_RECIPROCAL_OVERLAP,
  smallAlleleOf,
} from '../variant-tables/alleles.js';
import type { Query } from '../variant-tables/query.js';

// How the index knows a variant. `place` and `stop` are its first and last base as numbers that sort the genome, and
// `allele` is the text that must be equal. A structural event is matched within a tolerance, and sorts after the rest.

const NUMBERED_CONTIGS = [...Array.from({ length: 22 }, (_, index) => String(index + 1)), 'X', 'Y', 'MT'];
const CONTIG_STRIDE = 2 ** 41;
export const EVENT_OFFSET = 2 ** 46;
/** Events are joined by stretches of this many bases, so that each is compared only with its neighbours. */
const EVENT_BIN = 100_000;
const UNANNOTATED_EVENT = '^<(DEL|DUP|INV|INS|CNV)[:>]';
const ALIGNED_AT_ONCE = 2048;

/** Other contigs share the number 0, and are told apart by their names. */
export function placeOf(contig: string, pos: number): number {
  return (NUMBERED_CONTIGS.indexOf(contig) + 1) * CONTIG_STRIDE + pos;
}

const CONTIG_START = `coalesce(TRY_CAST(contig AS ENUM(${NUMBERED_CONTIGS.map((name) => `'${name}'`)})).enum_code()::BIGINT + 1, 0) * ${CONTIG_STRIDE}`;

function normalizedPart(part: number, spelled: string): string {
  return `CASE WHEN normalized IS NULL THEN ${spelled} ELSE split_part(normalized, ':', ${part}) END`;
}

const NORMAL_POS = `coalesce(split_part(normalized, ':', 1)::BIGINT, pos)`;

/** The rows that spell out their bases, with their keys. */
export function exactKeys(rows: string): string {
  const [ref, alt] = [normalizedPart(2, 'ref'), normalizedPart(3, 'alt')];
  return `SELECT *, ${CONTIG_START} + ${NORMAL_POS} AS place, place + strlen(${ref}) - 1 AS stop,
      concat(contig, ':', ${ref}, ':', ${alt}) AS allele
    FROM ${rows} WHERE contig IS NOT NULL AND alt NOT LIKE '<%' AND alt NOT IN ('*', '.')`;
}

/** The structural rows, with their keys. An unannotated one is known by its ALT and END. */
export function eventKeys(rows: string): string {
  const typed = `SELECT *, coalesce(sv_type, regexp_extract(alt, '${UNANNOTATED_EVENT}', 1)) AS event_type
    FROM ${rows} WHERE contig IS NOT NULL AND sv_end IS NOT NULL`;
  const dosage = `CASE WHEN sv IS NOT NULL THEN sv_dosage_change WHEN event_type = 'DEL' THEN 'loss' WHEN event_type = 'DUP' THEN 'gain' END`;
  const start = `coalesce((sv ->> 'start')::BIGINT, least(pos + 1, sv_end))`;
  return `SELECT * EXCLUDE (event_type), ${EVENT_OFFSET} + ${CONTIG_START} + ${start} AS place,
      ${EVENT_OFFSET} + ${CONTIG_START} + sv_end AS stop,
      concat(event_type, ':', contig, ':', ${dosage}, ':', sv_mate_contig) AS allele
    FROM (${typed}) WHERE event_type <> ''`;
}

/** Joins `entries` of the index, as `entry`, with the rows that spell the same allele, as `wanted`. */
export function sameAlleles(entries: string, rows: string): string {
  return `${entries} AS entry JOIN (${exactKeys(rows)}) AS wanted ON entry.place = wanted.place AND entry.allele = wanted.allele`;
}

/** The same for events, by the rule of `isSameEvent`. */
export function sameEvents(entries: string, rows: string): string {
  const reach = `greatest(${BREAKPOINT_TOLERANCE}, ceil((stop - place + 1) * ${1 / SMALLEST_RECIPROCAL_OVERLAP - 1}))::BIGINT`;
  const bins = `range((place - ${reach}) // ${EVENT_BIN}, (place + ${reach}) // ${EVENT_BIN} + 1)`;
  const shared = 'least(entry.stop, wanted.stop) - greatest(entry.place, wanted.place) + 1';
  const longer = 'greatest(entry.stop - entry.place, wanted.stop - wanted.place) + 1';
  return `(FROM ${entries} WHERE place >= ${EVENT_OFFSET}) AS entry
    JOIN (SELECT row_id, place, stop, allele, sv_mate_pos, unnest(${bins}) AS bin FROM (${eventKeys(rows)})) AS wanted
    ON entry.allele = wanted.allele AND entry.place // ${EVENT_BIN} = bin
      AND coalesce(abs(entry.sv_mate_pos - wanted.sv_mate_pos), 0) <= ${BREAKPOINT_TOLERANCE}
      AND CASE WHEN wanted.allele[:3] IN ('INS', 'BND') THEN abs(entry.place - wanted.place) <= ${BREAKPOINT_TOLERANCE}
        ELSE ${shared} >= ${SMALLEST_RECIPROCAL_OVERLAP} * (${longer}) END`;
}

const EVENT_CELLS = {
  sv: 'VARCHAR',
  sv_type: 'VARCHAR',
  sv_end: 'BIGINT',
  sv_dosage_change: 'VARCHAR',
  sv_mate_contig: 'VARCHAR',
  sv_mate_pos: 'BIGINT',
};
const KEY_CELLS = {
  contig: 'VARCHAR',
  pos: 'BIGINT',
  ref: 'VARCHAR',
  alt: 'VARCHAR',
  normalized: 'VARCHAR',
  ...EVENT_CELLS,
};
const LISTED_CELLS = { row_id: 'BIGINT', ...KEY_CELLS };

/** The cells of a stored row that its keys are made from. */
export type KeyCells = AlleleCells & { [Name in keyof typeof EVENT_CELLS]?: string | number | null };

/** The `place` that `exactKeys` gives the row. */
export function placeOfRow({ contig, pos, normalized }: KeyCells): number {
  return placeOf(contig ?? '', Number(normalized?.split(':')[0] ?? pos));
}

/** What the index knows the row by, as one text. */
export function keyText(row: KeyCells): string {
  return JSON.stringify(row, Object.keys(KEY_CELLS));
}

/** Whether the row is an allele or an event to the index. */
export function hasKeys({ contig, alt, sv, sv_end }: KeyCells): boolean {
  if (contig === null || alt === null || alt === '*' || alt === '.') return false;
  return !alt.startsWith('<') || sv != null || (sv_end != null && new RegExp(UNANNOTATED_EVENT).test(alt));
}

/** The cells of a row as the API gives it. The bundle normalises its allele. */
export function keyCellsOf({ chrom, pos, ref, alt, sv }: VariantRow, bundle: Bundle): KeyCells {
  const canonical = (name?: string | null): string | null =>
    name ? canonicalContigName(bundle.assembly, name) : null;
  const spelled = {
    contig: canonical(chrom),
    pos,
    ref: ref?.toUpperCase() ?? null,
    alt: alt?.toUpperCase() ?? null,
    normalized: null,
  };
  const allele = smallAlleleOf(spelled, bundle);
  return {
    ...spelled,
    normalized: allele && formatAllele(allele),
    sv: sv && JSON.stringify({ start: sv.start }),
    sv_type: sv?.type,
    sv_end: sv?.end,
    sv_dosage_change: sv?.dosage_change,
    sv_mate_contig: canonical(sv?.mate?.chrom),
    sv_mate_pos: sv?.mate?.pos,
  };
}

/** Rows that have been read already, as a table. `row_id` is each one's place in the list. */
export function listedRows(query: Query, rows: readonly KeyCells[]): string {
  const cells = JSON.stringify(
    rows.map((row, row_id) => ({ ...row, row_id })),
    Object.keys(LISTED_CELLS),
  );
  return `(SELECT unnest(from_json(${query.text(cells)}, '${JSON.stringify([LISTED_CELLS])}'), recursive := true))`;
}

/** The row with its allele left-aligned, which a job without annotation has not done. */
export function leftAligned<Row extends AlleleCells>(row: Row, bundle: Bundle | null): Row {
  const allele = row.ref?.length === row.alt?.length ? null : smallAlleleOf(row, bundle);
  return allele ? { ...row, normalized: formatAllele(allele) } : row;
}

/** The same for a whole table. Without a bundle it stays as it is. */
export async function leftAlignedTable(query: Query, source: string, bundle: Bundle | null): Promise<string> {
  if (bundle === null) return source;
  const moved = { rowIds: [] as number[], alleles: [] as string[] };
  const indels = `SELECT row_id, contig, pos, ref, alt, normalized FROM ${source} WHERE strlen(ref) <> strlen(alt)`;
  for await (const rows of query.batches<AlleleCells & { row_id: number }>(indels, ALIGNED_AT_ONCE)) {
    for (const row of rows) {
      const { normalized } = leftAligned(row, bundle);
      if (normalized === row.normalized || normalized === `${row.pos}:${row.ref}:${row.alt}`) continue;
      moved.rowIds.push(row.row_id);
      moved.alleles.push(normalized!);
    }
  }
  if (moved.rowIds.length === 0) return source;
  const respelled = `(SELECT unnest(${query.integers(moved.rowIds)}) AS row_id, unnest(${query.texts(moved.alleles)}) AS aligned)`;
  return `(SELECT * EXCLUDE (aligned) REPLACE (coalesce(aligned, normalized) AS normalized)
    FROM ${source} LEFT JOIN ${respelled} USING (row_id))`;
}
