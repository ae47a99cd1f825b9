import { join } from 'node:path';
import type { Allele } from '../../variant/normalize.js';
import type { Genome } from '../genome.js';
import type { Block } from '../table/block.js';
import { TableWriter } from '../table/table-writer.js';
import { Table } from '../table/table.js';
import { alleleAt, type AlleleTable } from './allele-store.js';

const FOLDER = 'rsids';
const COLUMN = { contig: 0, pos: 1 };
const SHAPE = { numberColumns: 2, textColumns: 0, blockRows: 8192 };
const NUMBERS_PER_PARTITION = 2 ** 28;

/** The number of `rs80357906` or `80357906`, or NaN. */
export function rsidNumber(rsid: string): number {
  return Number(/^(?:rs)?(\d{1,12})$/i.exec(rsid)?.[1]);
}

/** Writes where each rsID of a source lies. */
export class RsidIndexWriter {
  private readonly table: TableWriter;

  constructor(sourceDirectory: string) {
    this.table = new TableWriter(join(sourceDirectory, FOLDER), SHAPE);
  }

  add(number: number, { contig, pos }: Allele): void {
    this.table.add(Math.floor(number / NUMBERS_PER_PARTITION), number % NUMBERS_PER_PARTITION);
    this.table.setNumber(COLUMN.contig, contig.index);
    this.table.setNumber(COLUMN.pos, pos);
  }

  finish(signal: AbortSignal): Promise<void> {
    return this.table.finish(signal);
  }
}

export class RsidIndex {
  private readonly indexes = new Map<AlleleTable, Table>();

  constructor(
    private readonly genome: Genome,
    private readonly sources: readonly AlleleTable[],
    private readonly rowHas: (block: Block, row: number, number: number) => boolean,
  ) {}

  /** The alleles that the first source to know the rsID gives it. */
  alleles(rsid: string): Allele[] {
    const number = rsidNumber(rsid);
    if (Number.isNaN(number)) return [];
    for (const source of this.sources) {
      const alleles = this.allelesIn(source, number);
      if (alleles.length > 0) return alleles;
    }
    return [];
  }

  private allelesIn(source: AlleleTable, number: number): Allele[] {
    if (!this.indexes.has(source)) this.indexes.set(source, new Table(join(source.directory, FOLDER)));
    const key = number % NUMBERS_PER_PARTITION;
    const places = this.indexes.get(source)!.rows(Math.floor(number / NUMBERS_PER_PARTITION), key, key);
    const alleles = new Map<string, Allele>();
    for (const [indexBlock, indexRow] of places) {
      const contig = this.genome.contigs[indexBlock.number(COLUMN.contig, indexRow)];
      const pos = indexBlock.number(COLUMN.pos, indexRow);
      for (const [block, row] of source.rows(contig.index, pos, pos)) {
        if (!this.rowHas(block, row, number)) continue;
        const allele = alleleAt(contig, block, row);
        alleles.set(`${contig.index}:${pos}${allele.ref}>${allele.alt}`, allele);
      }
    }
    return [...alleles.values()];
  }
}
