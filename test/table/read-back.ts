import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import {
  carriedColumns,
  decodeExtra,
  decodeUnresolved,
  ROW_KEY,
  UNRESOLVED_KEY,
} from '../../genomics/formats/table/carrier.js';
import { convertTable } from '../../genomics/formats/table/convert.js';
import { temporaryDirectory } from '../support/temporary.js';

let directory;

/** Converts a table's text, bytes or stream, and reads the VCF back. A site is its first columns, or the reason. */
export async function converted(input, options = {}) {
  const path = join((directory ??= temporaryDirectory()), 'table.vcf');
  const bytes = input[Symbol.asyncIterator] ? input : Readable.from([Buffer.from(input)]);
  const summary = await convertTable(bytes, path, {
    assembly: 'GRCh38',
    bundle: null,
    requireVariants: false,
    ...options,
  });
  const lines = readFileSync(path, 'utf8').slice(0, -1).split('\n');
  const columns = carriedColumns(lines);
  const [header, ...records] = lines.filter((line) => !line.startsWith('##')).map((line) => line.split('\t'));
  const info = (record, key) =>
    record[7]
      .split(';')
      .find((field) => field.startsWith(`${key}=`))
      ?.slice(key.length + 1);
  const reasons = records
    .map((record) => info(record, UNRESOLVED_KEY))
    .map((value) => value && decodeUnresolved(value));
  return {
    ...summary,
    sites: records.map(
      ([chrom, pos, , ref, alt], index) => reasons[index]?.code ?? `${chrom} ${pos} ${ref} ${alt}`,
    ),
    reasons,
    infos: records.map((record) => record[7].replace(/;?TABLE_ROW=.*/, '')),
    extras: records.map((record) => decodeExtra(columns, info(record, ROW_KEY))),
    samples: header.slice(9),
    calls: records.map((record) => record.slice(9).join(' ')),
  };
}
