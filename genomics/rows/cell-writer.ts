import { ByteWriter } from '../formats/byte-writer.js';
import type { Column } from '../formats/parquet/column.js';
import type { ParquetWriter } from '../formats/parquet/writer.js';

const FIRST_PRINTABLE = 32;
const LAST_ASCII = 127;
const CONTROL_CHARACTERS = /\p{Cc}/gu;

const spelled = new ByteWriter(256);

/** Sets one column's cell in the row being written. An empty text, and a number that is not finite, leave it null. */
export class CellWriter {
  private readonly isWhole: boolean;
  private lastText = '';
  private lastTextRow = Infinity;

  constructor(
    private readonly file: ParquetWriter,
    private readonly column: Column,
    private readonly scale = 1,
  ) {
    this.isWhole = column.schema.type !== 'DOUBLE';
  }

  cell(value: unknown): void {
    if (value == null) return;
    if (typeof value === 'string') this.textCell(value);
    else if (typeof value === 'object') this.countsCell(value as Int32Array);
    else if (Number.isFinite(+value))
      this.column.setNumber(this.file.row, this.isWhole ? Math.round(+value) : +value);
  }

  /** A span of the user's file, which need not be valid UTF-8. */
  spanCell(source: Uint8Array, start: number, end: number): void {
    for (let at = start; at < end; at++) {
      if (source[at] < FIRST_PRINTABLE || source[at] > LAST_ASCII)
        return this.unusualCell(Buffer.from(source.subarray(start, end)).toString());
    }
    if (end > start) this.column.setText(this.file.row, source, start, end);
  }

  /** Takes the cell of an earlier row of the same row group. */
  repeat(earlierRow: number): void {
    this.column.repeat(this.file.row, earlierRow);
  }

  startGroup(): void {
    this.lastText = '';
  }

  private textCell(text: string): void {
    if (text === '') return;
    if (text === this.lastText) return this.repeat(this.lastTextRow);
    this.lastText = text;
    this.lastTextRow = this.file.row;
    spelled.reserve(text.length);
    const { buffer } = spelled;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code < FIRST_PRINTABLE || code > LAST_ASCII) return this.unusualCell(text);
      buffer[index] = code;
    }
    this.column.setText(this.file.row, buffer, 0, text.length);
  }

  /** A control character would break a line of an export or of the allele index, and becomes a space. */
  private unusualCell(text: string): void {
    const bytes = Buffer.from(text.replace(CONTROL_CHARACTERS, ' '));
    this.column.setText(this.file.row, bytes, 0, bytes.length);
  }

  /** One count per sample, where a negative one is unknown. */
  private countsCell(counts: Int32Array): void {
    for (let sample = 0; sample < counts.length; sample++)
      if (counts[sample] >= 0) this.column.setNumber(this.file.row, counts[sample] / this.scale, sample);
  }
}
