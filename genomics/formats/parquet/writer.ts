import { appendFileSync, writeFileSync } from 'node:fs';
import { compressSync } from 'snappy';
import { ByteWriter } from '../byte-writer.js';
import { Column, type ColumnSchema } from './column.js';
import { encodeChunk } from './encode.js';
import { leavesOf } from './leaves.js';
import {
  columnChunk,
  dataPageHeader,
  dictionaryPageHeader,
  fileMetadata,
  MAGIC,
  type PageSizes,
  rowGroup,
  trailerOf,
} from './metadata.js';
import { encodeStruct, type Field, type Struct } from './thrift.js';

/**
 * Writes Parquet straight from the annotating thread. Handing DuckDB the same rows as text costs more than
 * annotating them. It holds no open file, so it may be dropped.
 */
export class ParquetWriter {
  readonly columns: Column[];
  /** The row whose cells are being added, counted from the start of its group. */
  row = 0;
  private readonly out = new ByteWriter();
  private readonly written = { rowGroups: [] as Field[], rows: 0, bytes: MAGIC.length };
  private plainBytes = 0;

  constructor(
    private readonly path: string,
    private readonly schemas: readonly ColumnSchema[],
    private readonly rowsPerGroup: number,
  ) {
    this.columns = schemas.map((schema) => new Column(schema, rowsPerGroup));
    writeFileSync(path, MAGIC);
  }

  endRow(): void {
    if (++this.row === this.rowsPerGroup) this.writeGroup();
  }

  /** `notes` become the file's metadata. It gives the number of rows. */
  close(notes: Record<string, string>): number {
    if (this.row > 0) this.writeGroup();
    appendFileSync(this.path, trailerOf(fileMetadata(this.schemas, this.written, notes).value as Struct));
    return this.written.rows;
  }

  private writeGroup(): void {
    const { out, written } = this;
    const chunks = this.columns.map((column) => this.writeChunk(column));
    for (const column of this.columns) column.startGroup();
    appendFileSync(this.path, out.view());
    written.rowGroups.push(rowGroup(chunks, this.plainBytes, this.row));
    written.rows += this.row;
    written.bytes += out.length;
    out.clear();
    this.row = this.plainBytes = 0;
  }

  private writeChunk(column: Column): Field {
    const leaves = leavesOf(column, this.row);
    const chunk = encodeChunk(column.schema, leaves);
    const values = leaves.definitions.length;
    const [start, plainBefore] = [this.offset, this.plainBytes];
    if (chunk.dictionary) this.writePage(chunk.dictionary.page, chunk.dictionary.size, dictionaryPageHeader);
    const dataStart = this.offset;
    this.writePage(chunk.page, values, (sizes) => dataPageHeader(sizes, chunk));
    return columnChunk(column.schema, chunk, {
      values,
      nulls: values - leaves.values.length,
      start,
      dataStart,
      plainBytes: this.plainBytes - plainBefore,
      packedBytes: this.offset - start,
    });
  }

  private writePage(page: Buffer, values: number, headerOf: (sizes: PageSizes) => Field): void {
    const packed = compressSync(page);
    const sizes = { values, plainBytes: page.length, packedBytes: packed.length };
    const header = encodeStruct(headerOf(sizes).value as Struct);
    this.out.bytes(header);
    this.out.bytes(packed);
    this.plainBytes += header.length + page.length;
  }

  private get offset(): number {
    return this.written.bytes + this.out.length;
  }
}
