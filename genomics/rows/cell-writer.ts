import { ByteWriter } from '../formats/byte-writer.js';
import type { Column } from '../formats/parquet/column.js';

const FIRST_PRINTABLE = 32;
const LAST_ASCII = 127;
const CONTROL_CHARACTERS = /\p{Cc}/gu;

/** A text that is copied without making a string of it. It may be the user's, and need not be valid UTF-8. */
export class Span {
  constructor(
    readonly bytes: Uint8Array,
    readonly start = 0,
    readonly end = bytes.length,
  ) {}
}

const spelled = new ByteWriter(256);

/** Adds a field's values to its column. An empty text, and a number that is not finite, are null. */
export class CellWriter {
  private readonly isWhole: boolean;
  /** That of the column's last cell, where it is known. */
  private lastText = '';

  constructor(
    private readonly column: Column,
    private readonly scale = 1,
  ) {
    this.isWhole = column.schema.type !== 'DOUBLE';
  }

  write(row: number, value: unknown): void {
    if (value == null) return;
    if (typeof value === 'string') this.writeText(row, value);
    else if (typeof value === 'number') {
      if (Number.isFinite(value)) this.column.addNumber(row, this.isWhole ? Math.round(value) : value);
    } else if (typeof value === 'boolean') this.column.addNumber(row, value ? 1 : 0);
    else if (value instanceof Span) this.writeSpan(row, value);
    else this.writeCounts(row, value as Int32Array);
  }

  startGroup(): void {
    this.lastText = '';
  }

  private writeText(row: number, text: string): void {
    if (text.length === 0) return;
    if (text === this.lastText) return this.column.repeat(row);
    this.lastText = text;
    spelled.reserve(text.length);
    const { buffer } = spelled;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code < FIRST_PRINTABLE || code > LAST_ASCII) return this.writeUnusual(row, text);
      buffer[index] = code;
    }
    this.column.addText(row, buffer, 0, text.length);
  }

  private writeSpan(row: number, { bytes, start, end }: Span): void {
    if (end === start) return;
    this.lastText = '';
    for (let at = start; at < end; at++) {
      if (bytes[at] < FIRST_PRINTABLE || bytes[at] > LAST_ASCII)
        return this.writeUnusual(row, Buffer.from(bytes.subarray(start, end)).toString());
    }
    this.column.addText(row, bytes, start, end);
  }

  /** A control character would break a line of an export or of the allele index, and becomes a space. */
  private writeUnusual(row: number, text: string): void {
    const bytes = Buffer.from(text.replace(CONTROL_CHARACTERS, ' '));
    this.column.addText(row, bytes, 0, bytes.length);
  }

  /** One count per sample, where a negative one is unknown. Where all are, the cell is null. */
  private writeCounts(row: number, counts: Int32Array): void {
    let known = 0;
    while (known < counts.length && counts[known] < 0) known++;
    if (known === counts.length) return;
    for (let sample = 0; sample < counts.length; sample++)
      this.column.addNumber(row, counts[sample] < 0 ? NaN : counts[sample] / this.scale);
  }
}
