import { parse } from 'csv-parse/sync';
import { invalidField } from '../../common/problem.js';
import type { FamilyMember, Sex } from './pedigree.js';

const COLUMNS = 6;
const UNKNOWN = ['', '0', '.', '-', '-9', '?', 'na', 'n/a', 'none', 'null', 'u', 'unknown', 'missing'];
const SEXES = new Map<string, Sex>([
  ...['1', 'm', 'male'].map((word) => [word, 'male'] as const),
  ...['2', 'f', 'female'].map((word) => [word, 'female'] as const),
]);
const STATUSES = new Map([
  ...['1', 'unaffected'].map((word) => [word, false] as const),
  ...['2', 'affected'].map((word) => [word, true] as const),
]);
const NOBODY = /^(0(\.0)?|\.|-|-9|na|n\/a|)$/i;
const HEADER = /^(sex|gender)\b/i;

/** One line of a PED file. Its sex and status are still as written, since other families' lines are never read. */
export interface PedLine {
  number: number;
  family: string;
  name: string;
  father: string | null;
  mother: string | null;
  sex: string;
  status: string;
}

function refuse(message: string): never {
  throw invalidField('ped', message);
}

function cellsOf(line: string, delimiter: string): string[] {
  const text = delimiter === ' ' ? line.trim().replace(/\s+/g, ' ') : line;
  const [cells] = parse(text, { delimiter, relax_quotes: true, skip_records_with_error: true }) as string[][];
  return cells?.map((cell) => cell.trim()) ?? [];
}

/** Reads PLINK's six columns, separated by tabs, spaces, semicolons or commas, below any title and header. */
export function readPedLines(text: string): PedLine[] {
  const rows = text
    .split(/\r\n?|\n/)
    .map((line, index) => ({ line: line.replace(/^\uFEFF/, ''), number: index + 1 }))
    .filter(({ line }) => !/^[\s,;|"]*(#|$)|^sep=.$/.test(line))
    .map(({ line, number }) => {
      const readings = ['\t', ';', ',', '|', ' '].map((delimiter) => cellsOf(line, delimiter));
      const cells = readings.find(({ length }) => length >= COLUMNS) ?? [];
      const hasCodes = cells
        .slice(4, COLUMNS)
        .some((cell) => SEXES.has(wordOf(cell)) || STATUSES.has(wordOf(cell)));
      return { number, cells, hasCodes, isProse: !/\t|(^|[\s,;|])[012]([\s,;|]|$)/.test(line.trim()) };
    });
  const header = rows.findIndex(({ cells }) => HEADER.test(cells[4] ?? ''));
  const first = header >= 0 ? header + 1 : rows.findIndex(({ hasCodes, isProse }) => hasCodes || !isProse);
  const lines = rows.slice(Math.max(first, 0)).map(({ number, cells }): PedLine => {
    const [family, name, father, mother, sex, status] = cells;
    if (!name) refuse(`line ${number} needs six columns: family, sample, father, mother, sex and phenotype.`);
    const parent = (cell: string): string | null => (NOBODY.test(cell) ? null : cell);
    return { number, family, name, father: parent(father), mother: parent(mother), sex, status };
  });
  if (lines.length === 0) refuse('it lists nobody.');
  return lines;
}

/** A spreadsheet may save the code 1 as 1.0. */
function wordOf(cell: string): string {
  return cell.toLowerCase().replace(/[.,]0+$/, '');
}

function decode<Value>(line: PedLine, column: 'sex' | 'status', codes: Map<string, Value>): Value | null {
  const word = wordOf(line[column]);
  if (codes.has(word) || UNKNOWN.includes(word)) return codes.get(word) ?? null;
  const [name, choices] = [column === 'sex' ? 'sex' : 'phenotype', [...codes.keys()].join(', ')];
  refuse(`line ${line.number} has the ${name} "${line[column]}". Use one of ${choices}, or 0 for unknown.`);
}

/** The lines' people, who must be of one family. */
export function membersOf(lines: readonly PedLine[]): FamilyMember[] {
  const families = new Set(lines.map(({ family }) => family));
  if (families.size > 1) refuse(`it has ${families.size} families among these people. Send one.`);
  return lines.map((line) => ({
    sample: line.name,
    father: line.father,
    mother: line.mother,
    sex: decode(line, 'sex', SEXES),
    affected: decode(line, 'status', STATUSES),
  }));
}

/** People who are not among `samples` are left out, and `unsequenced` names those of the family. */
export function parsePed(
  text: string,
  samples: readonly string[],
): { members: FamilyMember[]; unsequenced: string[] } {
  const sequenced = new Set(samples);
  const lines = readPedLines(text);
  const used = lines.filter(({ name }) => sequenced.has(name));
  if (used.length === 0) refuse('none of its people is a sample of this job. Use the names of the VCF.');
  const ifSequenced = (name: string | null): string | null => (sequenced.has(name!) ? name : null);
  const members = membersOf(used).map((member) => ({
    ...member,
    father: ifSequenced(member.father),
    mother: ifSequenced(member.mother),
  }));
  const named = lines
    .filter(({ family }) => family === used[0].family)
    .flatMap(({ name, father, mother }) => [name, father ?? [], mother ?? []].flat());
  return { members, unsequenced: [...new Set(named)].filter((name) => !sequenced.has(name)) };
}
