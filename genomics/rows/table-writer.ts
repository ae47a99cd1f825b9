import type { ColumnSchema } from '../formats/parquet/column.js';
import { ParquetWriter } from '../formats/parquet/writer.js';
import { COMMA, SEMICOLON } from '../formats/vcf/bytes.js';
import { CellWriter } from './cell-writer.js';
import { bySource, type NamedField } from './field.js';
import type { RowFacts } from './row-facts.js';
import { CALL_COLUMNS, COLUMNS } from './row.js';
import { DESCRIPTION_KEY, rowsPerGroup, type TableDescription } from './table-description.js';

/** Bounds the memory of a file with thousands of samples. */
const MOST_CALLS_PER_GROUP = 2 ** 21;

function schemaOf(field: NamedField, samples: number): ColumnSchema {
  const { column: name, type } = field;
  if (type === 'VARCHAR[]') return { name, type: 'VARCHAR', separator: SEMICOLON };
  // With one sample a call column holds plain values, which filter several times faster than lists.
  if (samples <= 1 || !CALL_COLUMNS.includes(field)) return { name, type: type! };
  return type === 'VARCHAR' ? { name, type, separator: COMMA } : { name, type: type!, length: samples };
}

/** Writes a variant table, with a column for each field that declares one. */
export class TableWriter {
  private readonly file: ParquetWriter;
  private readonly sections;

  constructor(
    path: string,
    private readonly table: TableDescription,
  ) {
    const samples = table.samples.length;
    const rows = Math.min(rowsPerGroup(table), Math.ceil(MOST_CALLS_PER_GROUP / samples));
    const schemas = COLUMNS.map((field) => schemaOf(field, samples));
    const file = (this.file = new ParquetWriter(path, schemas, rows));
    this.sections = bySource(COLUMNS).map(({ source, fields }) => ({
      pick: source.ofRow,
      repeats: source.traits.repeats ?? false,
      fields: fields.map((field) => ({
        cell: field.cell!,
        write: field.write ?? null,
        out: new CellWriter(file, file.columns[COLUMNS.indexOf(field)], field.scale),
      })),
      previous: null as unknown,
      previousRow: 0,
    }));
  }

  write(facts: RowFacts): void {
    const { file } = this;
    for (const section of this.sections) {
      const found = section.pick(facts) as never;
      if (found == null) continue;
      if (found === section.previous) {
        for (const { out } of section.fields) out.repeat(section.previousRow);
        continue;
      }
      for (const { cell, write, out } of section.fields) {
        if (write) write(out, found);
        else out.cell(cell(found));
      }
      if (!section.repeats) continue;
      section.previous = found;
      section.previousRow = file.row;
    }
    file.endRow();
    if (file.row === 0) this.startGroup();
  }

  /** It gives the number of rows. */
  close(): number {
    return this.file.close({ [DESCRIPTION_KEY]: JSON.stringify(this.table) });
  }

  private startGroup(): void {
    for (const section of this.sections) {
      section.previous = null;
      for (const { out } of section.fields) out.startGroup();
    }
  }
}
