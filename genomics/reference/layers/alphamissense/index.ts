import { tableRows } from '../../../formats/text/rows.js';
import { AlleleStore, bestRow } from '../../alleles/allele-store.js';
import { type AlleleWriter, buildAlleleTables } from '../../alleles/allele-writer.js';
import type { BuildContext, Layer, Source } from '../../layer.js';
import { decodeFraction, encodeFraction } from '../../table/values.js';
import { download } from './download.js';

/** Where several transcripts were scored, the highest score. */
export interface AlphaMissenseRecord {
  readonly score: number;
  /** The authors' own: `likely_benign`, `ambiguous` or `likely_pathogenic`. */
  readonly class: string | null;
  readonly transcript: string | null;
  /** Such as `R26H`. */
  readonly proteinChange: string | null;
}

const COLUMN = { score: 1, class: 2, transcript: 3 };
const PROTEIN_CHANGE_COLUMN = 1;
const SHAPE = { numberColumns: 4, textColumns: 2, blockRows: 4096 };

export const alphamissenseLayer: Layer<AlleleStore<AlphaMissenseRecord>> = {
  name: 'alphamissense',
  version: 2,
  download,
  build: (context) =>
    buildAlleleTables(context, SHAPE, (source, writer) => importScores(context, source, writer)),
  open: (context) =>
    new AlleleStore(context, (block, first, table, allele) => {
      const scoreOf = (row: number): number => decodeFraction(block.number(COLUMN.score, row))!;
      const row = bestRow(block, first, allele, scoreOf);
      return {
        score: scoreOf(row),
        class: table.word(block.number(COLUMN.class, row)),
        transcript: table.word(block.number(COLUMN.transcript, row)),
        proteinChange: block.text(PROTEIN_CHANGE_COLUMN, row) || null,
      };
    }),
};

async function importScores(
  { genome }: BuildContext,
  source: Source,
  writer: AlleleWriter,
): Promise<string | null> {
  let year: string | null = null;
  const rows = tableRows(source, {
    required: ['CHROM', 'POS', 'REF', 'ALT', 'am_pathogenicity'],
    onPreamble: (line) => (year ??= /Copyright (\d{4})/.exec(line)?.[1] ?? null),
  });
  for await (const row of rows) {
    const score = encodeFraction(parseFloat(row.am_pathogenicity));
    if (score === 0) writer.skip('no_value');
    else if (writer.add(genome.contig(row.CHROM), Number(row.POS), row.REF, row.ALT)) {
      writer.table.setNumber(COLUMN.score, score);
      writer.table.setWord(COLUMN.class, row.am_class || null);
      writer.table.setWord(COLUMN.transcript, row.transcript_id || null);
      writer.table.setText(PROTEIN_CHANGE_COLUMN, row.protein_variant ?? '');
    }
  }
  return year;
}
