import { COLON, DOT, EQUALS, RepeatedText, SEMICOLON, TAB } from './bytes.js';
import { digitsOf, findByte, parseNumber, spells, textOf } from './bytes.js';
import type { VcfHeader } from './header.js';

export const Column = {
  CHROM: 0,
  POS: 1,
  ID: 2,
  REF: 3,
  ALT: 4,
  QUAL: 5,
  FILTER: 6,
  INFO: 7,
  FORMAT: 8,
} as const;
const FIRST_SAMPLE = 9;

export const MAX_POSITION = 2 ** 31 - 1;

/**
 * One VCF line, decoded only as far as it is asked. A reader points one instance at line after line with
 * `read`, so keep `clone()` and not the instance. A missing value (`.`) is null.
 */
export class VcfRecord {
  bytes: Buffer = Buffer.alloc(0);
  start = 0;
  /** Where the line's text ends, before its line end. */
  end = 0;
  chrom = '';
  /** 1-based; -1 where the column is no number. */
  pos = -1;

  /** Where each column starts. A column ends one byte before the next starts. */
  private readonly starts: Int32Array;
  private columnsFound = 0;
  private decodedRef: string | null = null;
  private decodedAlts: string[] | null = null;
  private readonly chromText = new RepeatedText();
  private readonly filterText = new RepeatedText();
  private readonly formatText = new RepeatedText();
  private lastFormat = '';
  private lastFormatKeys: string[] = [];

  constructor(readonly header: VcfHeader) {
    this.starts = new Int32Array(FIRST_SAMPLE + header.samples.length + 1);
  }

  static fromLine(text: string, header: VcfHeader): VcfRecord {
    const bytes = Buffer.from(text.replace(/\r?\n$/, ''));
    return new VcfRecord(header).read(bytes, 0, bytes.length);
  }

  /** Points this record at the line from `start` up to `end`, which excludes the line end. */
  read(bytes: Buffer, start: number, end: number): this {
    this.bytes = bytes;
    this.start = this.starts[0] = start;
    this.end = end;
    this.columnsFound = 0;
    this.decodedRef = this.decodedAlts = null;
    this.findColumns(Column.POS);
    const { starts } = this;
    this.chrom = this.chromText.read(bytes, start, starts[Column.POS] - 1);
    this.pos = digitsOf(bytes, starts[Column.POS], starts[Column.ID] - 1);
    return this;
  }

  clone(): VcfRecord {
    const bytes = Buffer.from(this.bytes.subarray(this.start, this.end));
    return new VcfRecord(this.header).read(bytes, 0, bytes.length);
  }

  /** Where a column starts in `bytes`. A column that the line lacks is empty. */
  columnStart(column: number): number {
    if (column > this.columnsFound) this.findColumns(column - 1);
    return Math.min(this.starts[column], this.end);
  }

  columnEnd(column: number): number {
    if (column >= this.columnsFound) this.findColumns(column);
    return this.starts[column + 1] - 1;
  }

  /** A column as it is written. */
  column(column: number): string {
    return textOf(this.bytes, this.columnStart(column), this.columnEnd(column));
  }

  isMissing(column: number): boolean {
    return this.isMissingSpan(this.columnStart(column), this.columnEnd(column));
  }

  get id(): string | null {
    return this.isMissing(Column.ID) ? null : this.column(Column.ID);
  }

  /** As written, which may be in lower case. */
  get ref(): string {
    return (this.decodedRef ??= this.column(Column.REF));
  }

  /** As written. Empty where ALT is `.`. */
  get alts(): string[] {
    if (this.decodedAlts) return this.decodedAlts;
    const text = this.column(Column.ALT);
    return (this.decodedAlts = text === '.' ? [] : text.length === 1 ? [text] : text.split(','));
  }

  get qual(): number | null {
    const value = parseNumber(this.bytes, this.columnStart(Column.QUAL), this.columnEnd(Column.QUAL));
    return Number.isFinite(value) ? value : null;
  }

  /** As written, such as `PASS` or `q10;s50`. */
  get filter(): string | null {
    if (this.isMissing(Column.FILTER)) return null;
    return this.filterText.read(this.bytes, this.columnStart(Column.FILTER), this.columnEnd(Column.FILTER));
  }

  /** The text after `key=`; `''` for a flag; null where the key is absent or its value is `.`. */
  info(key: string): string | null {
    const entry = this.infoEntryStart(key);
    if (entry < 0) return null;
    const end = findByte(this.bytes, SEMICOLON, entry, this.columnEnd(Column.INFO));
    const start = entry + key.length + 1;
    if (start >= end) return '';
    return this.isMissingSpan(start, end) ? null : textOf(this.bytes, start, end);
  }

  /** Where the INFO entry of `key` starts in `bytes`, or -1. */
  infoEntryStart(key: string): number {
    const { bytes } = this;
    const end = this.columnEnd(Column.INFO);
    for (let at = this.columnStart(Column.INFO); at < end; at = findByte(bytes, SEMICOLON, at, end) + 1) {
      const after = at + key.length;
      if (after > end) break;
      const endsKey = after === end || bytes[after] === EQUALS || bytes[after] === SEMICOLON;
      if (endsKey && spells(bytes, at, after, key)) return at;
    }
    return -1;
  }

  /** The keys of FORMAT. The same array is returned for as long as FORMAT stays the same. */
  get formatKeys(): readonly string[] {
    const format = this.formatText.read(
      this.bytes,
      this.columnStart(Column.FORMAT),
      this.columnEnd(Column.FORMAT),
    );
    if (format !== this.lastFormat) {
      this.lastFormat = format;
      this.lastFormatKeys = format === '' || format === '.' ? [] : format.split(':');
    }
    return this.lastFormatKeys;
  }

  /** Where the column of a sample, counted from 0, starts in `bytes`. */
  sampleStart(sample: number): number {
    return this.columnStart(FIRST_SAMPLE + sample);
  }

  sampleEnd(sample: number): number {
    return this.columnEnd(FIRST_SAMPLE + sample);
  }

  /** One FORMAT field of a sample, counted from 0. Null where it is absent, dropped or `.`. */
  sampleField(sample: number, key: string): string | null {
    const field = this.formatKeys.indexOf(key);
    if (field < 0 || sample >= this.header.samples.length) return null;
    const columnEnd = this.sampleEnd(sample);
    let start = this.sampleStart(sample);
    for (let skipped = 0; skipped < field; skipped++)
      start = findByte(this.bytes, COLON, start, columnEnd) + 1;
    const end = findByte(this.bytes, COLON, start, columnEnd);
    return this.isMissingSpan(start, end) ? null : textOf(this.bytes, start, end);
  }

  toString(): string {
    return this.bytes.toString('utf8', this.start, this.end);
  }

  private isMissingSpan(start: number, end: number): boolean {
    return end <= start || (end - start === 1 && this.bytes[start] === DOT);
  }

  private findColumns(last: number): void {
    const { bytes, starts, end } = this;
    let column = this.columnsFound;
    for (let at = starts[column]; column <= last; column++) {
      while (at < end && bytes[at] !== TAB) at++;
      at = starts[column + 1] = Math.min(at, end) + 1;
    }
    this.columnsFound = column;
  }
}
