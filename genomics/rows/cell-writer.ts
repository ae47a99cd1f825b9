import { ByteWriter } from '../formats/byte-writer.js';
import { COMMA, TAB } from '../formats/vcf/bytes.js';

const FIRST_PRINTABLE = 32;
const LAST_ASCII = 127;
const CONTROL_CHARACTERS = /\p{Cc}/gu;

/** Appends the cells of a row file. Each call ends its cell, and null leaves it empty. */
export class CellWriter extends ByteWriter {
  empty(count = 1): void {
    this.reserve(count);
    for (let index = 0; index < count; index++) this.buffer[this.length++] = TAB;
  }

  cell(value: unknown): void {
    if (value == null) this.byte(TAB);
    else if (typeof value === 'string') this.textCell(value);
    else if (typeof value === 'number') this.numberCell(value);
    else if (typeof value === 'boolean') this.textCell(value ? 't' : 'f');
    else this.countsCell(value as Int32Array);
  }

  /** Any text. A control character would break the row, and becomes a space. */
  private textCell(text: string): void {
    if (text) {
      this.reserve(text.length);
      const { buffer, length } = this;
      let index = 0;
      for (; index < text.length; index++) {
        const code = text.charCodeAt(index);
        if (code < FIRST_PRINTABLE || code > LAST_ASCII) break;
        buffer[length + index] = code;
      }
      if (index === text.length) this.length += index;
      else this.text(text.replace(CONTROL_CHARACTERS, ' '));
    }
    this.byte(TAB);
  }

  /** A span of the user's file, which need not be valid UTF-8. */
  spanCell(source: Buffer, start: number, end: number): void {
    this.reserve(end - start + 1);
    const { buffer } = this;
    let { length } = this;
    for (let at = start; at < end; at++) {
      const code = source[at];
      if (code < FIRST_PRINTABLE || code > LAST_ASCII)
        return this.textCell(source.toString('utf8', start, end));
      buffer[length++] = code;
    }
    buffer[length++] = TAB;
    this.length = length;
  }

  private numberCell(value: number): void {
    if (Number.isInteger(value)) this.integer(value);
    else if (Number.isFinite(value)) this.decimal(value);
    this.byte(TAB);
  }

  /** One count per sample, where a negative one is unknown. Where all are, the cell is null. */
  private countsCell(counts: Int32Array): void {
    if (counts.length > 1 && counts.every((count) => count < 0)) return this.empty();
    for (let sample = 0; sample < counts.length; sample++) {
      if (sample > 0) this.byte(COMMA);
      if (counts[sample] >= 0) this.integer(counts[sample]);
    }
    this.byte(TAB);
  }

  bytesCell(bytes: Uint8Array): void {
    this.bytes(bytes);
    this.byte(TAB);
  }
}
