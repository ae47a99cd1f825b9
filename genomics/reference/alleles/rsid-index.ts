import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Allele } from '../allele.js';
import type { Genome } from '../genome.js';
import { type SavedTable, TableWriter } from '../table/table-writer.js';
import { Table } from '../table/table.js';
import { readAllele, writeAllele } from './allele-code.js';
import type { Resumable } from './checkpoint.js';

const FOLDER = 'rsids';
const COLUMN = { contig: 1, pos: 2 };
const SHAPE = { numberColumns: 3, textColumns: 1, blockRows: 8192 };
const NUMBERS_PER_PARTITION = 2 ** 28;

/** The number of `rs80357906` or `80357906`, or NaN. */
export function rsidNumber(rsid: string): number {
  const number = Number(/^(?:rs)?(\d+)$/i.exec(rsid)?.[1]);
  return number < 2 ** 32 ? number : NaN;
}

/** The numbers of the rsIDs in a VCF's ID column. */
export function rsidNumbers(id: string | null): number[] {
  const rsids = id?.split(';').filter((part) => part.startsWith('rs')) ?? [];
  return rsids.map(rsidNumber).filter((number) => number >= 0);
}

/** Writes the alleles of a source by their rsIDs. With more than `limit` of them, it writes no index. */
export class RsidIndexWriter implements Resumable<[number, SavedTable]> {
  private readonly directory: string;
  private readonly table: TableWriter;
  private count = 0;

  constructor(
    sourceDirectory: string,
    private readonly limit = Infinity,
  ) {
    this.directory = join(sourceDirectory, FOLDER);
    this.table = new TableWriter(this.directory, SHAPE);
  }

  get overLimit(): boolean {
    return this.count > this.limit;
  }

  add(number: number, allele: Allele): void {
    this.count++;
    this.table.add(Math.floor(number / NUMBERS_PER_PARTITION), number % NUMBERS_PER_PARTITION);
    this.table.setNumber(COLUMN.contig, allele.contig.index);
    this.table.setNumber(COLUMN.pos, allele.pos);
    writeAllele(this.table, allele);
  }

  save(): [number, SavedTable] {
    return [this.count, this.table.save()];
  }

  restore([count, table]: [number, SavedTable]): void {
    this.count = count;
    this.table.restore(table);
  }

  async finish(signal: AbortSignal): Promise<void> {
    if (this.overLimit) rmSync(this.directory, { recursive: true });
    else await this.table.finish(signal);
  }
}

export class RsidIndex {
  private tables: Table[] | undefined;

  constructor(
    private readonly genome: Genome,
    private readonly sourceDirectories: readonly string[],
  ) {}

  /** Every allele that a source gives the rsID. */
  alleles(rsid: string): Allele[] {
    const number = rsidNumber(rsid);
    if (Number.isNaN(number)) return [];
    this.tables ??= this.sourceDirectories
      .map((directory) => join(directory, FOLDER))
      .filter(existsSync)
      .map((directory) => new Table(directory));
    const key = number % NUMBERS_PER_PARTITION;
    const alleles = new Map<string, Allele>();
    for (const table of this.tables) {
      for (const [block, row] of table.rows(Math.floor(number / NUMBERS_PER_PARTITION), key, key)) {
        const contig = this.genome.contigs[block.number(COLUMN.contig, row)];
        const allele = { contig, pos: block.number(COLUMN.pos, row), ...readAllele(block, row) };
        alleles.set(`${contig.index}:${allele.pos}${allele.ref}>${allele.alt}`, allele);
      }
    }
    return [...alleles.values()];
  }
}
