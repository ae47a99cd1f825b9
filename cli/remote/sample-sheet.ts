import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { parse } from 'csv-parse/sync';
import { isUrl, type ReadsSample } from '../../client/reads.js';
import { messageOf, Problem } from '../../common/problem.js';
import { decodeText } from '../../common/text.js';

/** Our names, and those of nf-core's sarek and raredisease. */
const COLUMNS = {
  label: ['sample', 'label', 'sample_id'],
  r1: ['r1', 'fastq_1', 'fastq1'],
  r2: ['r2', 'fastq_2', 'fastq2'],
  alignment: ['alignment', 'bam', 'cram'],
  relationship: ['relationship'],
  sex: ['sex', 'gender'],
  role: ['role'],
  status: ['status'],
  group: ['family', 'case_id', 'patient'],
  father: ['paternal_id'],
  mother: ['maternal_id'],
  phenotype: ['phenotype'],
};

/** Other spellings of the API's values. An empty one is "not stated". */
const SEXES: Record<string, string> = {
  xy: 'male',
  m: 'male',
  1: 'male',
  xx: 'female',
  f: 'female',
  2: 'female',
  0: '',
  na: '',
  unknown: '',
  other: '',
};
const ROLES: Record<string, string> = { 0: 'normal', 1: 'tumor', tumour: 'tumor' };

const AFFECTED = ['2', 'affected'];

type Row = Partial<Record<keyof typeof COLUMNS, string>>;

/** A sample with what the sheet says of its place among the others. */
export interface SheetSample extends Pick<Row, 'group' | 'father' | 'mother'> {
  sample: ReadsSample;
  isAffected: boolean;
}

/** A CSV or TSV with a row for each lane of each sample. Paths are relative to the sheet. The server judges the values. */
export function readSampleSheet(path: string): SheetSample[] {
  const lanesBySample = new Map<string, Row[]>();
  for (const row of rowsOf(path)) {
    const key = JSON.stringify([row.group, row.label]);
    lanesBySample.set(key, [...(lanesBySample.get(key) ?? []), row]);
  }
  if (lanesBySample.size === 0) throw badSheet(path, 'it lists no sample');
  return [...lanesBySample.values()].map((lanes) => sampleOf(path, lanes));
}

function sampleOf(path: string, lanes: Row[]): SheetSample {
  const label = lanes[0].label!;
  const stated = (column: keyof Row, spellings: Record<string, string> = {}): string | undefined => {
    const cells = lanes.flatMap((lane) => lane[column]?.toLowerCase() ?? []);
    const values = new Set(cells.map((cell) => (Object.hasOwn(spellings, cell) ? spellings[cell] : cell)));
    values.delete('');
    if (values.size > 1) throw badSheet(path, `the rows of ${label} differ in their ${column}`);
    return [...values][0];
  };
  const sources = (column: 'r1' | 'r2' | 'alignment'): string[] | undefined => {
    const given = lanes.flatMap((lane) => lane[column] ?? []);
    if (given.length === 0) return undefined;
    if (given.length < lanes.length)
      throw badSheet(path, `only some of the lanes of ${label} have "${column}"`);
    return given.map((text) => (isUrl(text) ? text : resolve(dirname(path), text)));
  };
  const files = { r1: sources('r1'), r2: sources('r2'), alignment: sources('alignment') };
  if (new Set(Object.values(files).flatMap((each) => each?.map(isUrl) ?? [])).size > 1)
    throw badSheet(path, `the reads of ${label} must all be files or all be URLs`);
  const sample = {
    label,
    ...files,
    relationship: stated('relationship'),
    sex: stated('sex', SEXES),
    sampleRole: stated('role', ROLES) ?? stated('status', ROLES),
  };
  const [{ group, father, mother }] = lanes;
  return {
    sample: sample as ReadsSample,
    group,
    father,
    mother,
    isAffected: AFFECTED.includes(stated('phenotype') ?? ''),
  };
}

/** The header is the first line that names a sample column, so a title may stand above it. */
function rowsOf(path: string): Row[] {
  const [header = [], ...records] = recordsOf(path);
  const names = header.map(columnName);
  return records.map((cells, position) => {
    const row: Row = Object.fromEntries(
      Object.entries(COLUMNS).map(([column, spellings]) => [
        column,
        spellings.map((name) => cells[names.indexOf(name)]).find(Boolean),
      ]),
    );
    if (row.label !== undefined && (row.r1 ?? row.alignment) !== undefined) return row;
    throw badSheet(
      path,
      `row ${position + 1} below the header needs "sample" and "r1", or "bam" or "cram". The columns found are: ${header.join(', ')}`,
    );
  });
}

function recordsOf(path: string): string[][] {
  try {
    const lines = decodeText(readFileSync(path))
      .split(/\r\n?|\n/)
      .filter((line) => !line.startsWith('#'));
    const isHeader = (line: string): boolean => {
      const names = line.split(/[\t;,]/).map(columnName);
      return names.filter(Boolean).length > 1 && names.some((name) => COLUMNS.label.includes(name));
    };
    const text = lines.slice(Math.max(0, lines.findIndex(isHeader))).join('\n');
    return parse(text, {
      delimiter: /[\t;,]/.exec(text)?.[0] ?? ',',
      trim: true,
      relax_column_count_less: true,
      skip_empty_lines: true,
      skip_records_with_empty_values: true,
    });
  } catch (error) {
    throw badSheet(path, messageOf(error));
  }
}

function columnName(cell: string): string {
  return cell.replaceAll('"', '').trim().toLowerCase().replace(/[ -]+/g, '_');
}

export function badSheet(path: string, fault: string): Problem {
  return new Problem('invalid_file', `Cannot use the sample sheet ${path}: ${fault}.`);
}
