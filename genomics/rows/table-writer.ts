import type { ColumnSchema } from '../formats/parquet/column.js';
import { ParquetWriter } from '../formats/parquet/writer.js';
import { COMMA, SEMICOLON } from '../formats/vcf/bytes.js';
import { CellWriter } from './cell-writer.js';
import { bySource, type NamedField } from './field.js';
import { readTogether } from './read-together.js';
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

const SECTIONS = bySource(COLUMNS).map(({ source, fields }) => ({
  pick: source.ofRow,
  repeats: source.traits.repeats ?? false,
  fields,
  read: readTogether(fields.map(({ cell }) => cell!)),
}));
const pickAll = readTogether(SECTIONS.map(({ pick }) => pick));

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
    this.sections = SECTIONS.map(({ repeats, fields, read }) => {
      const columns = fields.map((field) => file.columns[COLUMNS.indexOf(field)]);
      const writers = columns.map((column, at) => new CellWriter(column, fields[at].scale));
      return { repeats, read, columns, writers, previous: null as unknown, filled: columns };
    });
  }

  write(facts: RowFacts): void {
    const { file, sections } = this;
    const { row } = file;
    const picked = pickAll(facts);
    for (let index = 0; index < picked.length; index++) {
      const found = picked[index] as never;
      if (found == null) continue;
      const section = sections[index];
      if (found === section.previous) {
        for (let at = 0; at < section.filled.length; at++) section.filled[at].repeat(row);
        continue;
      }
      const cells = section.read(found);
      for (let at = 0; at < cells.length; at++) section.writers[at].write(row, cells[at]);
      if (!section.repeats) continue;
      section.previous = found;
      section.filled = section.columns.filter(({ present }) => present[row]);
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
      for (const writer of section.writers) writer.startGroup();
    }
  }
}
