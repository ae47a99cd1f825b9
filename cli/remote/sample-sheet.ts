import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parse } from 'csv-parse/sync';
import { isUrl, type ReadsSample } from '../../client/client.js';
import { messageOf, Problem } from '../../common/problem.js';
import { decodeText } from '../../common/text.js';

/** Our names, and those of nf-core's sheets. */
const COLUMNS = {
  label: ['sample', 'label'],
  r1: ['r1', 'fastq_1'],
  r2: ['r2', 'fastq_2'],
  relationship: ['relationship'],
  sex: ['sex'],
  role: ['role'],
};

type Row = Record<string, string>;

/** A CSV or TSV with a row for each sample. Paths are relative to the sheet. The server judges the values. */
export function readSampleSheet(path: string): ReadsSample[] {
  const samples = rowsOf(path).map((row, position) => {
    const cell = (column: keyof typeof COLUMNS): string | undefined =>
      COLUMNS[column].map((name) => row[name]).find(Boolean);
    const source = (text?: string): string | undefined =>
      text === undefined || isUrl(text) ? text : resolve(dirname(path), text);
    const [label, r1, r2] = [cell('label'), source(cell('r1')), source(cell('r2'))];
    if (label === undefined || r1 === undefined) {
      throw badSheet(
        path,
        `sample ${position + 1} needs "sample" and "r1". The columns found are: ${Object.keys(row).join(', ')}`,
      );
    }
    if (r2 !== undefined && isUrl(r1) !== isUrl(r2))
      throw badSheet(path, `the mates of ${label} must both be files or both be URLs`);
    const [relationship, sex, role] = (['relationship', 'sex', 'role'] as const).map((column) =>
      cell(column)?.toLowerCase(),
    );
    return { label, r1, r2, relationship, sex, sampleRole: role?.replace('tumour', 'tumor') } as ReadsSample;
  });
  if (samples.length === 0) throw badSheet(path, 'it lists no sample');
  return samples;
}

function rowsOf(path: string): Row[] {
  try {
    const text = decodeText(readFileSync(path));
    return parse<Row>(text, {
      delimiter: /[\t;,]/.exec(text.replace(/^#.*/gm, ''))?.[0] ?? ',',
      columns: (names: string[]) => names.map((name) => name.toLowerCase()),
      comment: '#',
      comment_no_infix: true,
      trim: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
    });
  } catch (error) {
    throw badSheet(path, messageOf(error));
  }
}

function badSheet(path: string, fault: string): Problem {
  return new Problem('invalid_file', `Cannot use the sample sheet ${path}: ${fault}.`);
}
