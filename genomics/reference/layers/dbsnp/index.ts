import { AlleleStore, rowsOfAllele } from '../../alleles/allele-store.js';
import { type AlleleWriter, buildAlleleTables } from '../../alleles/allele-writer.js';
import { InfoFields } from '../../alleles/info-fields.js';
import { RsidIndexWriter, rsidNumbers } from '../../alleles/rsid-index.js';
import { importVcf } from '../../alleles/vcf-source.js';
import type { BuildContext, Layer, Source } from '../../layer.js';
import { download } from './download.js';

export interface DbsnpRecord {
  /** Such as `rs80357906`, oldest first. Usually one. */
  readonly rsids: readonly string[];
}

const NUMBER_COLUMN = 1;
const SHAPE = { numberColumns: 2, textColumns: 1, blockRows: 8192 };

export type DbsnpReader = AlleleStore<DbsnpRecord>;

export const dbsnpLayer: Layer<DbsnpReader> = {
  name: 'dbsnp',
  version: 2,
  download,
  build: (context) =>
    buildAlleleTables(context, SHAPE, (source, writer) => importDbsnp(context, source, writer)),
  open: (context) =>
    new AlleleStore(context, (block, first, _table, allele) => {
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
    resumesWith: [rsids],
    keeps: (record) => rsidNumbers(record.id).length > 0,
    onAllele(record, _altIndex, allele) {
      rsidNumbers(record.id).forEach((number, at) => {
        if (at > 0) writer.add(allele.contig, allele.pos, allele.ref, allele.alt);
        writer.table.setNumber(NUMBER_COLUMN, number);
        rsids.add(number, allele);
      });
    },
  });
  await rsids.finish(signal);
  return header.values('dbSNP_BUILD_ID')[0] ?? null;
}
