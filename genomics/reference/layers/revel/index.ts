import { tableRows } from '../../../formats/text/rows.js';
import { AlleleStore, bestRow } from '../../alleles/allele-store.js';
import { type AlleleWriter, buildAlleleTables } from '../../alleles/allele-writer.js';
import type { BuildContext, Layer, Source } from '../../layer.js';
import { decodeFraction, encodeFraction } from '../../table/values.js';
import { download } from './download.js';

/** Where several transcripts were scored, the highest score. */
export interface RevelRecord {
  readonly score: number;
}

const SCORE_COLUMN = 1;
const SHAPE = { numberColumns: 2, textColumns: 1, blockRows: 8192 };
const POSITION_HEADER = { GRCh38: 'grch38_pos', GRCh37: 'hg19_pos' };

export const revelLayer: Layer<AlleleStore<RevelRecord>> = {
  name: 'revel',
  version: 2,
  download,
  build: (context) =>
    buildAlleleTables(context, SHAPE, (source, writer) => importScores(context, source, writer)),
  open: (context) =>
    new AlleleStore(context, (block, first, _table, allele) => {
      const scoreOf = (row: number): number => decodeFraction(block.number(SCORE_COLUMN, row))!;
      return { score: scoreOf(bestRow(block, first, allele, scoreOf)) };
    }),
};

async function importScores(
  { assembly, genome }: BuildContext,
  source: Source,
  writer: AlleleWriter,
): Promise<string | null> {
  const position = POSITION_HEADER[assembly];
  for await (const row of tableRows(source, {
    required: ['chr', position, 'ref', 'alt', 'REVEL'],
    separator: ',',
  })) {
    const score = encodeFraction(parseFloat(row.REVEL));
    if (score === 0) writer.skip('no_value');
    else if (row[position] === '.') writer.skip('not_on_this_assembly');
    else if (writer.add(genome.contig(row.chr), Number(row[position]), row.ref, row.alt)) {
      writer.table.setNumber(SCORE_COLUMN, score);
    }
  }
  return /v(\d+\.\d+)/.exec(source.name)?.[1] ?? null;
}
