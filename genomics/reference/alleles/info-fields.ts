import { COMMA, DOT, EQUALS, findByte, SEMICOLON, spells, textOf, ZERO } from '../../formats/vcf/bytes.js';
import { POWERS_OF_TEN } from '../table/values.js';

const ASCII = 128;
const NO_MATCH = 0;
const ROOT = 1;
const MAX_STATES = 4096;

/**
 * Finds chosen INFO fields in one pass over the bytes. A gnomAD record has hundreds of fields and the layer
 * wants dozens, so a search for each would take days over the genome.
 */
export class InfoFields {
  /** Grows whenever `wasSeen` changes for a field. */
  fieldsSeen = 0;
  // The keys form a trie: `next[state * ASCII + byte]` is the following state.
  private readonly next = new Uint16Array(MAX_STATES * ASCII);
  private readonly fieldOfState = new Uint16Array(MAX_STATES);
  private states = ROOT;
  private fields = 0;
  private readonly starts = new Int32Array(MAX_STATES);
  private readonly ends = new Int32Array(MAX_STATES);
  private readonly foundInRecord = new Float64Array(MAX_STATES);
  private record = 1;
  private bytes: Buffer = Buffer.alloc(0);

  /** Asks for a field, under any of its ASCII names, and gives the number by which to read it. */
  field(...keys: string[]): number {
    const field = ++this.fields;
    for (const key of keys) {
      let state = ROOT;
      for (const byte of Buffer.from(key)) state = this.next[state * ASCII + byte] ||= ++this.states;
      this.fieldOfState[state] = field;
    }
    if (this.states >= MAX_STATES) throw new RangeError('Too many INFO fields were asked for.');
    return field;
  }

  scan(bytes: Buffer, start: number, end: number): void {
    const { next, fieldOfState, starts, ends, foundInRecord } = this;
    const record = ++this.record;
    this.bytes = bytes;
    for (let at = start; at < end; at++) {
      let state = ROOT;
      for (; at < end && state !== NO_MATCH; at++) {
        const byte = bytes[at];
        if (byte === EQUALS || byte === SEMICOLON) break;
        state = byte < ASCII ? next[state * ASCII + byte] : NO_MATCH;
      }
      const valueStart = at + 1;
      while (at < end && bytes[at] !== SEMICOLON) at++;
      const field = fieldOfState[state];
      starts[field] = Math.min(valueStart, at);
      ends[field] = at;
      if (foundInRecord[field] === 0) this.fieldsSeen++;
      foundInRecord[field] = record;
    }
  }

  has(field: number): boolean {
    return this.foundInRecord[field] === this.record;
  }

  /** Whether any record so far had it. */
  wasSeen(field: number): boolean {
    return this.foundInRecord[field] > 0;
  }

  /** The whole value: `''` for a flag, null where it is absent or `.`. */
  text(field: number): string | null {
    const text = this.has(field) ? this.bytes.toString('utf8', this.starts[field], this.ends[field]) : '.';
    return text === '.' ? null : text;
  }

  /** One of its comma-separated values as a number, or NaN. */
  number(field: number, index: number): number {
    return this.has(field) ? parseNumber(this.bytes, this.itemStart(field, index), this.ends[field]) : NaN;
  }

  /** One of its comma-separated values, or null. One that is among the `expected` costs no new string. */
  item(field: number, index: number, expected: readonly string[] = []): string | null {
    if (!this.has(field)) return null;
    const start = this.itemStart(field, index);
    const end = findByte(this.bytes, COMMA, start, this.ends[field]);
    for (const word of expected) if (spells(this.bytes, start, end, word)) return word;
    const text = textOf(this.bytes, start, end);
    return text === '' || text === '.' ? null : text;
  }

  private itemStart(field: number, index: number): number {
    let start = this.starts[field];
    for (let skipped = 0; skipped < index; skipped++)
      start = findByte(this.bytes, COMMA, start, this.ends[field]) + 1;
    return start;
  }
}

const LOWER_E = 101;
const MINUS = 45;

/** Reads up to a comma. Plain decimals and negative exponents, nearly all that occurs, need no string. */
function parseNumber(bytes: Buffer, start: number, end: number): number {
  let value = 0;
  let digits = 0;
  let point = -1;
  let at = start;
  for (; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >= 0 && digit <= 9) {
      value = value * 10 + digit;
      digits++;
    } else if (bytes[at] === DOT && point < 0) point = digits;
    else break;
  }
  let places = point < 0 ? 0 : digits - point;
  if (at + 2 < end && bytes[at] === LOWER_E && bytes[at + 1] === MINUS) {
    let exponent = 0;
    for (at += 2; at < end && bytes[at] >= ZERO && bytes[at] <= ZERO + 9; at++)
      exponent = exponent * 10 + bytes[at] - ZERO;
    places += exponent;
  }
  const whole = at >= end || bytes[at] === COMMA;
  if (whole && digits === 0) return NaN;
  if (whole && digits <= 15 && places < POWERS_OF_TEN.length) return value / POWERS_OF_TEN[places];
  return Number(bytes.toString('latin1', start, findByte(bytes, COMMA, start, end)));
}
