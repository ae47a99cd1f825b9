import type { Assembly } from '../../../common/assembly.js';
import { Problem } from '../../../common/problem.js';
import { assemblyInText } from '../../variant/assembly-names.js';
import { detectDialect } from './dialect.js';
import { nameKind } from './layout.js';
import { readRecords, type TableRecord } from './records.js';
import type { TableLimits } from './settings.js';
import { narrowBytes, noHeader, peek } from './text.js';
import type { LineWarnings } from './line-warnings.js';

export interface Table {
  /** None is empty, and no two are the same. */
  headers: string[];
  /** The assembly that a line above the header names, as VEP's does. */
  declaredAssembly: Assembly | null;
  /** The first rows, to judge the columns by. */
  preview: string[][];
  /** Every row, each with one cell for each header. */
  batches: AsyncGenerator<TableRecord[]>;
}

const HEAD_BYTES = 2 ** 20;
const PREVIEW_ROWS = 200;
const PREVIEW_CELLS = 500_000;
const ASSEMBLY_COMMENT =
  /^[#" ]*(?:(?:assembly(?: version)?|(?:reference |genome[ _]?)?build|reference(?: genome)?|genome)[ :=,;\t"]+)(.+)/im;
const HEADERLESS_ROW = /^(chr)?(\d\d?|[XYM]|MT)\t\d+\t(\d+\t)?([ACGT-]+\t[ACGT-]+|DEL|DUP|INV|INS)(\t|$)/i;

/** Opens delimited text as people save it: in any usual encoding and delimiter, with titles and empty rows. */
export async function openTable(
  input: AsyncIterable<Buffer>,
  limits: TableLimits,
  warnings: LineWarnings,
): Promise<Table> {
  const { head, all } = await peek(narrowBytes(input), HEAD_BYTES);
  const dialect = detectDialect(head.toString('latin1', 0, HEAD_BYTES));
  const records = readRecords(all, dialect, limits);
  const first: TableRecord[] = [];
  while (first.length < PREVIEW_ROWS && first.length * (first[0]?.cells.length ?? 0) < PREVIEW_CELLS) {
    const next = await records.next();
    if (next.done) break;
    for (const record of next.value) if (record.cells.some(Boolean)) first.push(record);
  }
  if (first.length === 0) throw noHeader();

  const { cells: top, line } = first[0];
  if (dialect.titleLines > 0) {
    const message = 'This line was taken as the header, and the text above it was left out.';
    warnings.add({ code: 'lines_above_header', message }, line);
  }
  const headerless = HEADERLESS_ROW.test(top.join('\t')) || nameKind(top[0]) !== null;
  if (headerless) {
    const message = 'The table begins with data, not a header row, so its columns were numbered.';
    warnings.add({ code: 'no_header_row', message }, line);
  } else first.shift();
  const written = top.map((cell) => (headerless ? '' : cell));
  // Spreadsheets save the empty columns around a table too.
  const kept = [...written.keys()].filter(
    (index) => written[index] || first.some(({ cells }) => cells[index]),
  );
  const shaper = new RowShaper(written, kept, warnings);

  async function* batches(): AsyncGenerator<TableRecord[]> {
    yield first.flatMap((record) => shaper.shape(record));
    for await (const batch of records) yield batch.flatMap((record) => shaper.shape(record));
  }
  return {
    headers: distinctHeaders(kept.map((index) => written[index])),
    preview: first.slice(0, PREVIEW_ROWS).map(({ cells }) => kept.map((index) => cells[index] ?? '')),
    declaredAssembly: assemblyInText(
      ASSEMBLY_COMMENT.exec(head.toString('latin1', 0, dialect.skippedBytes))?.[1] ?? '',
    ),
    batches: batches(),
  };
}

function distinctHeaders(written: string[]): string[] {
  const taken = new Set<string>();
  return written.map((header, index) => {
    let name = header.replace(/^#\s*(?=\w)/, '').replace(/\s+/g, ' ') || `column_${index + 1}`;
    while (taken.has(name)) name += `_${index + 1}`;
    taken.add(name);
    return name;
  });
}

/** Fits records to the header. */
class RowShaper {
  private sawShortRow = false;

  constructor(
    private readonly header: string[],
    private readonly kept: number[],
    private readonly warnings: LineWarnings,
  ) {}

  /** The row, or nothing for an empty row, a comment or a repeat of the header. */
  shape(record: TableRecord): TableRecord[] {
    const { cells: given, line } = record;
    const filled = countFilled(given);
    const width = this.kept.at(-1)! + 1;
    const isComment =
      given[0]?.startsWith('#') && (width > 1 ? filled === 1 || given.length < width : /^#\s/.test(given[0]));
    const isCodeFence = filled === 1 && given[0] === '```';
    if (
      filled === 0 ||
      isComment ||
      isCodeFence ||
      this.kept.every((index) => given[index] === this.header[index])
    )
      return [];

    const cells = this.kept.map((index) => given[index] ?? '');
    if (countFilled(cells) < filled) {
      throw new Problem(
        'invalid_file',
        `Line ${line} has ${given.length} cells, and some lie under none of the ${this.kept.length} headers. ` +
          'Give every column a header, and put quotes around any cell that holds the delimiter.',
        { line },
      );
    }
    if (given.length < width) this.noteShortRow(record, filled);
    return [{ ...record, cells }];
  }

  private noteShortRow({ cells, line, unterminated }: TableRecord, filled: number): void {
    const shortfall = `${cells.length} cells under ${this.kept.length} headers`;
    if (unterminated && filled > 1 && !this.sawShortRow) {
      const detail = `The file ends in the middle of line ${line}, with ${shortfall}. Send the whole file again.`;
      throw new Problem('truncated_file', detail, { line });
    }
    this.sawShortRow = true;
    this.warnings.add(
      { code: 'short_rows', message: `The row has ${shortfall}. Its last columns were left empty.` },
      line,
    );
  }
}

function countFilled(cells: string[]): number {
  return cells.reduce((count, cell) => (cell === '' ? count : count + 1), 0);
}
