import { TabixIndexedFile } from '@gmod/tabix';
import { textFile, wholeLineChunks } from '../../genomics/formats/text/lines.js';
import { HASH, NEWLINE } from '../../genomics/formats/vcf/bytes.js';
import { VcfHeader } from '../../genomics/formats/vcf/header.js';
import { VcfRecord } from '../../genomics/formats/vcf/record.js';
import type { Statement } from './statement.js';
import type { StoredRow } from './stored-row.js';

export interface IndexedVcfPaths {
  vcf: string;
  index: string;
}

/** The record that a row came from; null for a table's row that has no place on the genome. */
export async function recordOfRow(
  statement: Statement,
  paths: IndexedVcfPaths,
  row: StoredRow,
): Promise<VcfRecord | null> {
  const { chrom, pos, ref, alt, alt_index } = row;
  if (chrom === null || pos === null || ref === null || alt === null) return null;
  const index = paths.index.endsWith('.csi') ? { csiPath: paths.index } : { tbiPath: paths.index };
  const file = new TabixIndexedFile({ path: paths.vcf, ...index });
  const header = VcfHeader.parse(await file.getHeader());
  const alike: VcfRecord[] = [];
  await file.getLines(chrom, Math.max(pos - 1, 0), pos + 1, (line) => {
    const record = VcfRecord.fromLine(line, header);
    if (record.pos === pos && record.ref === ref && record.alts[alt_index] === alt) alike.push(record);
  });
  if (alike.length <= 1) return alike[0] ?? null;
  const [{ earlier }] = await statement.all<{ earlier: number }>(`
    SELECT count(*) AS earlier FROM ${statement.source}
    WHERE chrom = ${statement.text(chrom)} AND pos = ${pos} AND ref = ${statement.text(ref)}
      AND alt = ${statement.text(alt)} AND alt_index = ${alt_index} AND row_id < ${row.row_id}`);
  return alike[earlier] ?? null;
}

/** The header and the wanted records, byte for byte. `isWanted` is asked by a record's place, from 0. */
export async function* selectedRecords(
  path: string,
  isWanted: (record: number) => boolean,
): AsyncGenerator<Buffer> {
  let record = 0;
  let inHeader = true;
  for await (const chunk of wholeLineChunks(textFile(path))) {
    const kept: Buffer[] = [];
    for (let start = 0, end = 0; start < chunk.length; start = end) {
      end = chunk.indexOf(NEWLINE, start) + 1;
      inHeader &&= chunk[start] === HASH;
      if (inHeader || isWanted(record++)) kept.push(chunk.subarray(start, end));
    }
    yield Buffer.concat(kept);
  }
}
