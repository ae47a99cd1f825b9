import type { Allele } from '../../../variant/normalize.js';
import { AlleleStore, rowsOfAllele } from '../../alleles/allele-store.js';
import { type AlleleWriter, buildAlleleTables } from '../../alleles/allele-writer.js';
import { InfoFields } from '../../alleles/info-fields.js';
import { RsidIndex, RsidIndexWriter, rsidNumber } from '../../alleles/rsid-index.js';
import { importVcf } from '../../alleles/vcf-source.js';
import type { BuildContext, Layer, Source } from '../../layer.js';

export interface DbsnpRecord {
  /** Such as `rs80357906`, oldest first. Usually one. */
  readonly rsids: readonly string[];
}

const NUMBER_COLUMN = 1;
const SHAPE = { numberColumns: 2, textColumns: 1, blockRows: 8192 };

export class DbsnpReader extends AlleleStore<DbsnpRecord> {
  private readonly rsids = new RsidIndex(
    this.genome,
    this.tables,
    (block, row, number) => block.number(NUMBER_COLUMN, row) === number,
  );

  byRsid(rsid: string): Allele[] {
    return this.rsids.alleles(rsid);
  }
}

export const dbsnpLayer: Layer<DbsnpReader> = {
  name: 'dbsnp',
  version: 1,
  resumable: true,
  build: (context) =>
    buildAlleleTables(context, SHAPE, (source, writer) => importDbsnp(context, source, writer)),
  open: (context) =>
    new DbsnpReader(context, (block, first, _table, allele) => {
      const numbers = new Set(
        rowsOfAllele(block, first, allele).map((row) => block.number(NUMBER_COLUMN, row)),
      );
      return { rsids: [...numbers].sort((a, b) => a - b).map((number) => `rs${number}`) };
    }),
};

async function importDbsnp(
  { genome, signal }: BuildContext,
  source: Source,
  writer: AlleleWriter,
): Promise<string | null> {
  const rsids = new RsidIndexWriter(writer.directory);
  const header = await importVcf({
    source,
    genome,
    writer,
    info: new InfoFields(),
    keeps: (record) => numbersOf(record.id).length > 0,
    onAllele(record, _altIndex, allele) {
      numbersOf(record.id).forEach((number, at) => {
        if (at > 0) writer.add(allele.contig, allele.pos, allele.ref, allele.alt);
        writer.table.setNumber(NUMBER_COLUMN, number);
        rsids.add(number, allele);
      });
    },
  });
  await rsids.finish(signal);
  return header.values('dbSNP_BUILD_ID')[0] ?? null;
}

function numbersOf(id: string | null): number[] {
  return (id ?? '')
    .split(';')
    .map(rsidNumber)
    .filter((number) => number < 2 ** 32);
}
