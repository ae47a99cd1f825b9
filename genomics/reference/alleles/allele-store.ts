import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Allele, MIN_STRUCTURAL_LENGTH } from '../allele.js';
import type { Contig, Genome } from '../genome.js';
import { readStoredJson } from '../json-file.js';
import type { OpenContext } from '../layer.js';
import { Regions, type RegionsData } from '../regions.js';
import type { Block } from '../table/block.js';
import { Table } from '../table/table.js';
import { holdsAllele, readAllele } from './allele-code.js';
import type { AlleleReader, Miss } from './lookup.js';
import { RsidIndex } from './rsid-index.js';

export const SOURCE_FILE = 'source.json';

export interface StoredSource {
  release: string;
  covers: RegionsData | null;
}

/** One source of an allele layer. */
export class AlleleTable extends Table {
  readonly release: string;
  private readonly covers: Regions | null;

  constructor(readonly directory: string) {
    super(directory);
    const { release, covers }: StoredSource = readStoredJson(join(directory, SOURCE_FILE));
    this.release = release;
    this.covers = covers && new Regions(covers);
  }

  /** With no stated regions, a source covers the contigs that it has records on: many come one per contig. */
  coversSpan(contig: Contig, start: number, end: number): boolean {
    return this.covers === null ? this.hasPartition(contig.index) : this.covers.contains(contig, start, end);
  }

  concerns(contig: Contig): boolean {
    return this.hasPartition(contig.index) || this.covers?.overlaps(contig, 1, contig.length) === true;
  }
}

/** Makes the record of an allele whose first row is `row`. It should decode lazily. */
export type RecordMaker<Found> = (block: Block, row: number, table: AlleleTable, allele: Allele) => Found;

/** The sources of an allele layer. The first that holds an allele answers for it. */
export class AlleleStore<Found extends object> implements AlleleReader<Found> {
  private readonly tables: AlleleTable[] = [];
  private readonly genome: Genome;
  private readonly rsids: RsidIndex;
  private readonly tablesByContig: (AlleleTable[] | null)[];

  constructor(
    { directory, genome }: OpenContext,
    private readonly makeRecord: RecordMaker<Found>,
  ) {
    for (let index = 0; existsSync(join(directory, String(index))); index++) {
      this.tables.push(new AlleleTable(join(directory, String(index))));
    }
    this.genome = genome;
    this.rsids = new RsidIndex(
      genome,
      this.tables.map((table) => table.directory),
    );
    this.tablesByContig = genome.contigs.map(() => null);
  }

  lookup(allele: Allele): Found | Miss {
    const { contig, pos, ref, alt } = allele;
    const tables = this.tablesOn(contig);
    for (let at = 0; at < tables.length; at++) {
      const block = tables[at].blockAt(contig.index, pos);
      if (block === null) continue;
      const row = findAllele(block, block.seek(pos), allele);
      if (row >= 0) return this.makeRecord(block, row, tables[at], allele);
    }
    // An unread base may be any, and one of them may be known.
    if (alt.length === 1 ? alt === 'N' : alt.includes('N')) return 'not_covered';
    const end = pos + ref.length - 1;
    // Without sequence an indel cannot be left-aligned, so a source may hold it under another spelling.
    if (ref.length !== alt.length && !this.genome.hasSequence(contig, pos, end)) return 'not_covered';
    // However a source was cut to its regions, it kept the records whose position lies in one.
    return this.covers(contig, pos, ref.length > MIN_STRUCTURAL_LENGTH ? end : pos)
      ? 'absent'
      : 'not_covered';
  }

  /** Whether a source would hold any allele that is known from `start` to `end`. */
  covers(contig: Contig, start: number, end: number): boolean {
    const tables = this.tablesOn(contig);
    for (let at = 0; at < tables.length; at++) if (tables[at].coversSpan(contig, start, end)) return true;
    return false;
  }

  /** The records whose normalised position is from `start` to `end`, by position, one for each allele. */
  inRange(contig: Contig, start: number, end: number): Found[] {
    const records = new Map<string, [pos: number, record: Found]>();
    for (const table of this.tablesOn(contig)) {
      for (const [block, row] of table.rows(contig.index, start, end)) {
        const allele = { contig, pos: block.keys[row], ...readAllele(block, row) };
        const key = `${allele.pos}${allele.ref}>${allele.alt}`;
        if (!records.has(key)) records.set(key, [allele.pos, this.makeRecord(block, row, table, allele)]);
      }
    }
    return [...records.values()].sort((a, b) => a[0] - b[0]).map(([, record]) => record);
  }

  /** The alleles to which this layer gives an rsID. Only dbSNP knows all that it stands for. */
  byRsid(rsid: string): Allele[] {
    return this.rsids.alleles(rsid);
  }

  private tablesOn(contig: Contig): AlleleTable[] {
    return (this.tablesByContig[contig.index] ??= this.tables.filter((table) => table.concerns(contig)));
  }
}

/** The first row from `from` on that holds the allele, or -1. */
function findAllele(block: Block, from: number, allele: Allele): number {
  const { keys } = block;
  for (let row = from; row < keys.length && keys[row] === allele.pos; row++)
    if (holdsAllele(block, row, allele)) return row;
  return -1;
}

/** Every row of an allele, given its first: a source may repeat one, such as once for each transcript. */
export function rowsOfAllele(block: Block, first: number, allele: Allele): number[] {
  const rows: number[] = [];
  for (let row = first; row >= 0; row = findAllele(block, row + 1, allele)) rows.push(row);
  return rows;
}

/** The row of an allele that ranks highest, or the first of them. */
export function bestRow(block: Block, first: number, allele: Allele, rank: (row: number) => number): number {
  if (findAllele(block, first + 1, allele) < 0) return first;
  return rowsOfAllele(block, first, allele).reduce((best, row) => (rank(row) > rank(best) ? row : best));
}
