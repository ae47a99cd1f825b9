import { Problem } from '../../../common/problem.js';

const NEWLINE = 10;
const CARRIAGE_RETURN = 13;
const AT_SIGN = 64;
const PLUS = 43;
const LOWEST_QUALITY = 33;
const HIGHEST_QUALITY = 126;

/** The longest name that a BAM file can hold. */
const MAX_NAME_LENGTH = 254;

const IS_BASE = new Uint8Array(256);
for (const letter of Buffer.from('ACGTUNRYSWKMBDHVacgtunryswkmbdhv.')) IS_BASE[letter] = 1;

/** What is kept of a record, to compare it with its mate. */
export interface RecordMark {
  /** Up to the first space, without the `@`. */
  name: string;
  /** A hash of the header line, the bases and the qualities. */
  fingerprint: number;
}

type Line = 'header' | 'bases' | 'separator' | 'qualities';

/** Checks four-line FASTQ as it streams past, and counts it. */
export class FastqScanner {
  records = 0;
  bases = 0;
  /** How often each byte stood for a quality. */
  readonly qualityCounts = new Float64Array(256);

  private expected: Line = 'header';
  private name = '';
  private length = 0;
  private fingerprint = 0;

  /** `source` names the file in errors. */
  constructor(private readonly source: string) {}

  /** Takes bytes that end with a newline, and gives the records that they complete. */
  scan(chunk: Buffer): RecordMark[] {
    const marks: RecordMark[] = [];
    for (let start = 0; start < chunk.length;) {
      const newline = chunk.indexOf(NEWLINE, start);
      const end = newline > start && chunk[newline - 1] === CARRIAGE_RETURN ? newline - 1 : newline;
      if (this.expected === 'header') this.readHeader(chunk, start, end);
      else if (this.expected === 'bases') this.readBases(chunk, start, end);
      else if (this.expected === 'separator') this.readSeparator(chunk[start]);
      else marks.push(this.readQualities(chunk, start, end));
      start = newline + 1;
    }
    return marks;
  }

  finish(): void {
    if (this.expected !== 'header') throw this.fault('the file ends inside it, so it was cut short');
    if (this.records === 0) {
      throw new Problem('invalid_reads', `${this.source} holds no reads. Send the FASTQ file again.`);
    }
  }

  /** An error about the record being read. */
  fault(cause: string): Problem {
    const record = this.records + 1;
    return new Problem(
      'invalid_reads',
      `${this.source}, record ${record}: ${cause}. Send a complete FASTQ file, plain or gzipped, with four lines a read.`,
      { line: 4 * this.records + 1, extensions: { record } },
    );
  }

  private readHeader(chunk: Buffer, start: number, end: number): void {
    if (end === start) return;
    if (chunk[start] !== AT_SIGN) throw this.fault('its first line does not begin with "@"');
    let nameEnd = start + 1;
    while (nameEnd < end && chunk[nameEnd] > 32) nameEnd++;
    const nameLength = nameEnd - start - 1;
    if (nameLength === 0) throw this.fault('it has no name');
    if (nameLength > MAX_NAME_LENGTH) throw this.fault(`its name is over ${MAX_NAME_LENGTH} characters long`);
    let hash = 0;
    for (let at = start; at < end; at++) hash = (Math.imul(hash, 31) + chunk[at]) | 0;
    this.name = chunk.toString('latin1', start + 1, nameEnd);
    this.fingerprint = hash;
    this.expected = 'bases';
  }

  private readBases(chunk: Buffer, start: number, end: number): void {
    let hash = this.fingerprint;
    for (let at = start; at < end; at++) {
      if (IS_BASE[chunk[at]] === 0)
        throw this.fault(`character ${at - start + 1} of its sequence is no base`);
      hash = (Math.imul(hash, 31) + chunk[at]) | 0;
    }
    this.length = end - start;
    this.fingerprint = hash;
    this.expected = 'separator';
  }

  private readSeparator(firstByte: number): void {
    if (firstByte !== PLUS) throw this.fault('its third line does not begin with "+"');
    this.expected = 'qualities';
  }

  private readQualities(chunk: Buffer, start: number, end: number): RecordMark {
    if (end - start !== this.length)
      throw this.fault(`it has ${this.length} bases but ${end - start} qualities`);
    const { qualityCounts } = this;
    let hash = this.fingerprint;
    for (let at = start; at < end; at++) {
      const quality = chunk[at];
      if (quality < LOWEST_QUALITY || quality > HIGHEST_QUALITY) {
        throw this.fault(`character ${at - start + 1} of its fourth line is no quality`);
      }
      qualityCounts[quality]++;
      hash = (Math.imul(hash, 31) + quality) | 0;
    }
    this.records++;
    this.bases += this.length;
    this.expected = 'header';
    return { name: this.name, fingerprint: hash };
  }
}
