import type { AlleleTable } from '../../alleles/allele-store.js';
import type { Block } from '../../table/block.js';
import { decodeCount, decodeFraction } from '../../table/values.js';
import { COLUMN, groupColumn, GROUPS, readAc, readAf, readAn, readHomozygotes } from './columns.js';
import type { GnomadRecord, GroupCounts } from './record.js';

const PASSED: readonly string[] = [];

/** Reads each field from its column when it is asked for. Spreading or serialising it gives nothing. */
export class StoredGnomadRecord implements GnomadRecord {
  /** CSQ and the row both ask for it. */
  private highest: GroupCounts | null = null;

  constructor(
    private readonly block: Block,
    private readonly row: number,
    private readonly table: AlleleTable,
  ) {}

  get af(): number | null {
    return readAf(this.block, COLUMN.overall, this.row);
  }

  get ac(): number | null {
    return readAc(this.block, COLUMN.overall, this.row);
  }

  get an(): number | null {
    return readAn(this.block, COLUMN.overall, this.row);
  }

  get homozygotes(): number | null {
    return readHomozygotes(this.block, COLUMN.overall, this.row);
  }

  get hemizygotes(): number | null {
    return decodeCount(this.number(COLUMN.hemizygotes));
  }

  get highestGroup(): GroupCounts | null {
    if (this.highest) return this.highest;
    const name = this.table.word(this.number(COLUMN.highestGroupName));
    if (name === null) return null;
    const apart = this.number(COLUMN.highestGroup) !== 0;
    return (this.highest = this.counts(
      name,
      apart ? COLUMN.highestGroup : groupColumn(GROUPS.indexOf(name)),
    ));
  }

  get faf95(): number | null {
    return decodeFraction(this.number(COLUMN.faf95));
  }

  get groups(): GroupCounts[] {
    const groups = GROUPS.map((name, group) => this.counts(name, groupColumn(group)));
    return groups.filter(({ af, an }) => af !== null || an !== null);
  }

  get filters(): readonly string[] {
    return this.table.word(this.number(COLUMN.filters))?.split(';') ?? PASSED;
  }

  get siftMax(): number | null {
    return decodeFraction(this.number(COLUMN.siftMax));
  }

  get revelMax(): number | null {
    return decodeFraction(this.number(COLUMN.revelMax));
  }

  get spliceaiMax(): number | null {
    return decodeFraction(this.number(COLUMN.spliceaiMax));
  }

  get release(): string {
    return this.table.release;
  }

  private number(column: number): number {
    return this.block.number(column, this.row);
  }

  private counts(name: string, column: number): GroupCounts {
    const { block, row } = this;
    return {
      name,
      af: readAf(block, column, row),
      ac: readAc(block, column, row),
      an: readAn(block, column, row),
      homozygotes: readHomozygotes(block, column, row),
    };
  }
}
