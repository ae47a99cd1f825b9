import type { Region } from '../../genomics/rows/region-text.js';
import { callOf, type Genotype, type StoredRow } from '../../genomics/rows/row.js';
import type { ContigAllele } from '../variant-tables/alleles.js';
import type { Query } from '../variant-tables/query.js';
import { allOf, anyOf } from '../variant-tables/statement.js';
import { EVENT_OFFSET, type KeyCells, listedRows, placeOf, sameAlleles, sameEvents } from './keys.js';
import { CALL_CELLS, entriesOf, maskOf, type ROW_CELLS, SLOTS_PER_WORD } from './segment.js';

/** What to look for. Regions have canonical contigs. */
export type Target =
  | { alleles: ContigAllele[] }
  | { sameAs: KeyCells }
  | { region: Region }
  /** Rows without annotation name no gene, and are found by the genes' spans. */
  | { genes: string[]; spans: Region[] };

export interface Narrowing {
  max_af?: number;
  impact?: string[];
  structural?: boolean;
}

/** Calls are listed along the genome, and the newest sample first. */
export interface CallOrder {
  place: number;
  allele: string;
  stop: number;
  slot: number;
  rowId: number;
}

export interface CallSearch extends Narrowing {
  target: Target;
  paths: readonly string[];
  /** Only these are listed. */
  slots: readonly number[];
  limit: number;
  after?: CallOrder;
}

export type IndexedCells = Pick<StoredRow, (typeof ROW_CELLS)[number]>;

export interface IndexedCall {
  order: CallOrder;
  cells: IndexedCells;
  filter: string | null;
  genotype: Genotype;
}

type Entry = IndexedCells & Pick<CallOrder, 'place' | 'allele' | 'stop'> & { calls: string };

/** A row that is both an allele and an event has an entry for each, of which a list shows one. */
const ONCE = `(sv IS NULL OR place >= ${EVENT_OFFSET})`;

/** Each is a select of its own, since together they would keep row groups from being skipped. */
function overlaps(query: Query, { chrom, start, end }: Region): string[] {
  const within = (offset: number): string =>
    allOf([
      `place BETWEEN ${offset + placeOf(chrom, 0)} AND ${offset + placeOf(chrom, end)}`,
      `stop >= ${offset + placeOf(chrom, start)}`,
      `contig = ${query.text(chrom)}`,
    ]);
  const atMate = `sv_mate_contig = ${query.text(chrom)} AND sv_mate_pos BETWEEN ${start} AND ${end}`;
  return [
    `${within(0)} AND sv IS NULL`,
    `place >= ${EVENT_OFFSET} AND (${within(EVENT_OFFSET)} OR ${atMate})`,
  ];
}

function matchingEntries(query: Query, entries: string, target: Target): string[] {
  const where = (condition: string): string => `FROM ${entries} WHERE ${condition}`;
  if ('region' in target) return overlaps(query, target.region).map(where);
  if ('alleles' in target) {
    return target.alleles.map(({ contig, pos, ref, alt }) =>
      where(`place = ${placeOf(contig, pos)} AND allele = ${query.text(`${contig}:${ref}:${alt}`)}`),
    );
  }
  if ('sameAs' in target) {
    const row = listedRows(query, [target.sameAs]);
    const exact = `SELECT entry.* FROM ${sameAlleles(entries, row)}`;
    if (target.sameAs.sv_end == null) return [exact];
    return [`${exact} WHERE entry.sv IS NULL`, `SELECT entry.* FROM ${sameEvents(entries, row)}`];
  }
  const named = anyOf(
    target.genes.map((gene) => `contains(genes, ${query.text(`;${gene.toUpperCase()};`)})`),
  );
  const spanned = target.spans.flatMap((span) => overlaps(query, span));
  return [`${named} AND ${ONCE}`, ...spanned.map((inSpan) => `genes IS NULL AND ${inSpan}`)].map(where);
}

function narrowed(query: Query, { max_af, impact, structural }: Narrowing): string {
  return allOf([
    max_af !== undefined && `coalesce(gnomad_af, (sv ->> 'gnomad_af')::DOUBLE, 0) <= ${query.number(max_af)}`,
    impact && query.oneOf('impact', impact),
    structural !== undefined && `(sv IS NOT NULL OR place >= ${EVENT_OFFSET}) = ${structural}`,
  ]);
}

function compare(first: CallOrder, second: CallOrder): number {
  return (
    first.place - second.place ||
    Number(first.allele > second.allele) - Number(first.allele < second.allele) ||
    first.stop - second.stop ||
    second.slot - first.slot ||
    first.rowId - second.rowId
  );
}

function unpack(cells: IndexedCells, order: CallOrder, line: string): IndexedCall {
  const [, , zygosity, filter, gt, ...numbers] = line.split('\t');
  const values = [gt, ...numbers.map((text) => (text === '' ? null : Number(text)))];
  const call = Object.fromEntries(CALL_CELLS.map((column, index) => [column, values[index]]));
  return { order, cells, filter: filter || null, genotype: callOf({ ...call, zygosity }) };
}

/** One page of the calls that carry the target, and where the next starts. */
export async function searchCalls(
  query: Query,
  { target, paths, slots, limit, after, ...narrowing }: CallSearch,
): Promise<{ calls: IndexedCall[]; next: CallOrder | null }> {
  const isAhead =
    after &&
    `place >= ${after.place} AND (place, allele, stop, -word) >= (${after.place}, ${query.text(after.allele)}, ${after.stop}, ${-Math.floor(after.slot / SLOTS_PER_WORD)})`;
  // Each entry gives a call, but those of the bookmark's word may have been shown, and the last word may be cut.
  const entries = await query.all<Entry>(`
    FROM (${matchingEntries(query, entriesOf(paths), target).join(' UNION ALL ')})
    WHERE ${allOf([`carriers & ${maskOf(query, slots)} <> 0`, narrowed(query, narrowing), isAhead])}
    ORDER BY place, allele, stop, word DESC LIMIT ${limit + 1 + 2 * SLOTS_PER_WORD}`);
  const listed = new Set(slots);
  const found = entries
    .flatMap((entry) =>
      entry.calls.split('\n').flatMap((line) => {
        const [slot, rowId] = line.split('\t', 2).map(Number);
        const order = { place: entry.place, allele: entry.allele, stop: entry.stop, slot, rowId };
        return listed.has(slot) && (!after || compare(order, after) > 0) ? [{ entry, order, line }] : [];
      }),
    )
    .sort((first, second) => compare(first.order, second.order));
  return {
    calls: found.slice(0, limit).map(({ entry, order, line }) => unpack(entry, order, line)),
    next: found.length > limit ? found[limit - 1].order : null,
  };
}
