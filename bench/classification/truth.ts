import { textFile } from '../../genomics/formats/text/lines.js';
import { tableRows } from '../../genomics/formats/text/rows.js';
import type { Bundle } from '../../genomics/reference/bundle.js';
import { type Coordinates } from '../../genomics/variant/variant-data.js';
import { truthData } from '../support/measure.js';

export type Row = Record<string, string>;

export async function readTruth(path: string): Promise<Row[]> {
  const rows: Row[] = [];
  for await (const row of tableRows(textFile(truthData('truth', path)), { required: ['key'] }))
    rows.push(row);
  return rows;
}

export function isInReference({ genome }: Bundle, { chrom, pos, ref }: Coordinates): boolean {
  const contig = genome.contig(chrom);
  return contig !== null && genome.hasSequence(contig, pos, pos + ref.length - 1);
}
