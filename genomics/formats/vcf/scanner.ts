import { Problem, type ProblemCode } from '../../../common/problem.js';
import { decodeText } from '../../../common/text.js';
import { CARRIAGE_RETURN, HASH, NEWLINE, TAB } from './bytes.js';
import { columnsFault } from './header-check.js';
import { VcfHeader } from './header.js';
import { Column, MAX_POSITION, VcfRecord } from './record.js';
import { quoted, WarningTally } from './warning-tally.js';

export interface VcfLimits {
  /** Also bounds the header as a whole. */
  maxLineBytes: number;
  maxSamples: number;
}

/** For files that Varloom wrote itself. */
export const NO_LIMITS: VcfLimits = { maxLineBytes: Infinity, maxSamples: Infinity };

export interface ScanVisitor {
  /** `lineNumbers` has the line of each of the header's `metaLines`. */
  header?(header: VcfHeader, lineNumbers: number[]): void;
  /** `offset` is where the line starts in all the text pushed. The record is reused for the next line. */
  record(record: VcfRecord, line: number, offset: number): void;
}

/** Walks the text of a VCF, chunk by chunk, and throws where its structure is broken. */
export class VcfScanner {
  readonly warnings = new WarningTally();
  /** Lines finished so far. */
  line = 0;

  private record: VcfRecord | null = null;
  private readonly metaLines: string[] = [];
  private readonly metaLineNumbers: number[] = [];
  private chunkOffset = 0;
  private readonly unfinished: Buffer[] = [];
  private unfinishedBytes = 0;
  private blankSince = -1;
  private atUnterminatedEnd = false;

  constructor(
    private readonly visitor: ScanVisitor,
    private readonly limits: VcfLimits,
  ) {}

  push(chunk: Buffer): void {
    const zeroByte = chunk.indexOf(0);
    const text = zeroByte < 0 ? chunk : chunk.subarray(0, zeroByte);
    const words = wordsOf(text);
    let start = 0;
    for (let end = text.indexOf(NEWLINE); end >= 0; start = end + 1, end = text.indexOf(NEWLINE, start)) {
      if (this.unfinishedBytes > 0) this.finishLine(text.subarray(0, end));
      else this.takeLine(text, words, start, end, this.chunkOffset + start);
    }
    if (start < text.length) this.unfinished.push(text.subarray(start));
    this.unfinishedBytes += text.length - start;
    this.chunkOffset += text.length;
    if (this.unfinishedBytes > this.limits.maxLineBytes) throw this.tooLong(`Line ${++this.line}`);
    if (zeroByte >= 0) {
      this.line++;
      throw this.broken('holds a zero byte, which no text does. The file is damaged: copy it again.');
    }
  }

  finish(): void {
    if (this.unfinishedBytes > 0) {
      this.atUnterminatedEnd = true;
      this.finishLine(Buffer.alloc(0));
      this.warnings.add({
        code: 'missing_final_newline',
        message: 'The last line has no line end. Check that the file was not cut short.',
        line: this.line,
      });
    }
    if (!this.record) {
      throw this.broken('ends the file before any #CHROM line. Send the whole VCF, with its header.');
    }
  }

  private finishLine(rest: Buffer): void {
    const whole = Buffer.concat([...this.unfinished, rest]);
    const offset = this.chunkOffset - this.unfinishedBytes;
    this.unfinished.length = 0;
    this.unfinishedBytes = 0;
    this.takeLine(whole, wordsOf(whole), 0, whole.length, offset);
  }

  private takeLine(bytes: Buffer, words: DataView, start: number, lineEnd: number, offset: number): void {
    this.line++;
    const end = textEnd(bytes, start, lineEnd);
    if (lineEnd - start > this.limits.maxLineBytes) throw this.tooLong(`Line ${this.line}`);
    if (isBlank(bytes, start, end)) return this.takeBlankLine(offset);
    this.blankSince = -1;
    const { record } = this;
    if (!record) return this.takeHeaderLine(bytes.subarray(start, end), offset);

    if (bytes[start] === HASH) {
      throw this.broken(
        'is a header line after the #CHROM line. To join VCFs, use "bcftools concat" or "bcftools merge".',
      );
    }
    const columns = countTabs(bytes, words, start, end) + 1;
    if (columns !== record.header.columns.length) throw this.wrongColumns(columns, record.header);
    record.read(bytes, start, end);
    if (record.pos < 0 || record.pos > MAX_POSITION) {
      const pos = quoted(record.column(Column.POS));
      throw this.broken(
        `has no position: POS is ${pos}, and must be a whole number from 0 to ${MAX_POSITION}.`,
      );
    }
    if (record.chrom === '') throw this.broken('has an empty CHROM. Name its contig or remove the line.');
    this.visitor.record(record, this.line, offset);
  }

  private takeBlankLine(offset: number): void {
    if (this.blankSince < 0) this.blankSince = offset;
    if (offset - this.blankSince > this.limits.maxLineBytes) throw this.tooLong('A run of blank lines');
    this.warnings.add({
      code: 'blank_lines',
      message: 'Blank lines were skipped.',
      count: 1,
      line: this.line,
    });
  }

  private takeHeaderLine(bytes: Buffer, offset: number): void {
    if (offset > this.limits.maxLineBytes) throw this.tooLong('The header');
    const text = decodeText(bytes);
    if (text.trim() === '') return;
    if (text.startsWith('##')) {
      this.metaLines.push(text.trimEnd());
      this.metaLineNumbers.push(this.line);
    } else if (/^#CHR/i.test(text)) {
      this.takeColumns(text.split('\t'));
    } else if (text.startsWith('"#')) {
      throw this.broken(
        'is wrapped in quotes, as a spreadsheet saves it. Send the VCF as its caller wrote it.',
      );
    } else {
      throw this.broken(
        `(${quoted(text)}) comes before any #CHROM line, but is no "##" line. Send the VCF with its header, and nothing above that.`,
      );
    }
  }

  private takeColumns(columns: string[]): void {
    const header = new VcfHeader(this.metaLines, columns);
    const { maxSamples } = this.limits;
    if (header.samples.length > maxSamples) {
      const cure = 'Split the file by samples, or raise VARLOOM_MAX_SAMPLES.';
      throw this.broken(
        `names ${header.samples.length} samples, and the limit is ${maxSamples}. ${cure}`,
        'too_large',
      );
    }
    const fault = columnsFault(columns);
    if (fault) throw this.broken(fault);
    this.record = new VcfRecord(header);
    this.visitor.header?.(header, this.metaLineNumbers);
  }

  private wrongColumns(found: number, { columns }: VcfHeader): Problem {
    const fault = `has ${found} column${found === 1 ? '' : 's'} where the #CHROM line has ${columns.length}.`;
    if (this.atUnterminatedEnd && found < columns.length) {
      return this.broken(`${fault} The file is truncated there: copy it again.`, 'truncated_file');
    }
    return this.broken(`${fault} Put exactly one tab between columns, and none after the last.`);
  }

  private tooLong(subject: string): Problem {
    const detail = `${subject} is longer than ${this.limits.maxLineBytes} bytes. If that is right, raise VARLOOM_MAX_LINE_BYTES.`;
    return new Problem('too_large', detail, { line: this.line });
  }

  private broken(fault: string, code: ProblemCode = 'invalid_file'): Problem {
    return new Problem(code, `Line ${this.line} ${fault}`, { line: this.line });
  }
}

/** Where a line's text ends, given where its newline is. */
export function textEnd(bytes: Buffer, start: number, newline: number): number {
  let end = newline;
  while (end > start && bytes[end - 1] === CARRIAGE_RETURN) end--;
  return end;
}

export function isBlank(bytes: Buffer, start: number, end: number): boolean {
  for (let at = start; at < end; at++) if (bytes[at] > 32) return false;
  return true;
}

function wordsOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Four bytes at a time and without branches, since this reads every byte of the file on one thread. */
function countTabs(bytes: Buffer, words: DataView, start: number, end: number): number {
  let count = 0;
  let at = start;
  for (; at + 4 <= end; at += 4) {
    const zeroAtTabs = words.getInt32(at, true) ^ 0x09090909;
    const highBitAtTabs = ~(((zeroAtTabs & 0x7f7f7f7f) + 0x7f7f7f7f) | zeroAtTabs) & 0x80808080;
    count += Math.imul(highBitAtTabs >>> 7, 0x01010101) >>> 24;
  }
  for (; at < end; at++) if (bytes[at] === TAB) count++;
  return count;
}
