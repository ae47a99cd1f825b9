import { COMMA, EQUALS, findByte, parseNumber, SEMICOLON, spells, textOf } from '../../formats/vcf/bytes.js';

const MAX_FIELDS = 4096;
/** Keys are numbered as they are met. Number 0 stands for the start of a record, and for keys beyond this many. */
const MAX_KEYS = 8192;
/** A key is compared with its `=`, eight bytes at a time. */
const WORDS_PER_KEY = 8;
const LONGEST_KEY = 8 * WORDS_PER_KEY - 1;
/** A number, with its semicolon, is mostly no longer than this. */
const SHORT_VALUE = 12;
const SEMICOLONS = SEMICOLON * 0x01010101;

/**
 * Finds chosen INFO fields in one pass over the bytes. A gnomAD record has hundreds of fields, nearly always in the
 * order of the record before. So the next key is guessed, and only a wrong guess needs a look-up.
 */
export class InfoFields {
  /** Grows whenever `wasSeen` changes for a field. */
  fieldsSeen = 0;
  private readonly fieldOfName = new Map<string, number>();
  private readonly keyOfName = new Map<string, number>();
  private readonly fieldOfKey = new Uint16Array(MAX_KEYS);
  /** The key that last came after each, and the different one before that. */
  private readonly successors = new Uint16Array(2 * MAX_KEYS);
  /** With its `=`; 0 for a key that is never guessed. */
  private readonly lengths = new Uint8Array(MAX_KEYS);
  private readonly words = new Float64Array(MAX_KEYS * WORDS_PER_KEY);
  private fields = 0;
  private readonly starts = new Int32Array(MAX_FIELDS);
  private readonly ends = new Int32Array(MAX_FIELDS);
  private readonly foundInRecord = new Float64Array(MAX_FIELDS);
  private record = 1;
  private bytes: Buffer = Buffer.alloc(0);
  private view = viewOf(this.bytes);

  /** Asks for a field, under any of its ASCII names, before the first scan. It gives the number by which to read it. */
  field(...names: string[]): number {
    if (++this.fields >= MAX_FIELDS) throw new RangeError('Too many INFO fields were asked for.');
    for (const name of names) this.fieldOfName.set(name, this.fields);
    return this.fields;
  }

  scan(bytes: Buffer, start: number, end: number): void {
    if (this.fields === 0) return;
    if (bytes !== this.bytes) this.view = viewOf((this.bytes = bytes));
    const { view, successors, lengths, fieldOfKey, starts, ends, foundInRecord } = this;
    const record = ++this.record;
    for (let at = start, previous = 0; at < end; at++) {
      let key = successors[2 * previous];
      let field: number;
      if (this.isAt(key, at, end) || this.isAt((key = successors[2 * previous + 1]), at, end)) {
        field = fieldOfKey[key];
        at += lengths[key];
      } else {
        const nameStart = at;
        while (at < end && bytes[at] !== EQUALS && bytes[at] !== SEMICOLON) at++;
        const name = bytes.toString('latin1', nameStart, at);
        field = this.fieldOfName.get(name) ?? 0;
        key = this.keyOfName.get(name) ?? this.addKey(name, field);
        successors[2 * previous + 1] = successors[2 * previous];
        successors[2 * previous] = key;
        if (at < end && bytes[at] === EQUALS) at++;
      }
      previous = key;
      const valueStart = at;
      const length = at + SHORT_VALUE <= end ? shortValueLength(view, at) : -1;
      at = length < 0 ? endOfValue(bytes, at, end) : at + length;
      if (field === 0) continue;
      starts[field] = valueStart;
      ends[field] = at;
      if (foundInRecord[field] === 0) this.fieldsSeen++;
      foundInRecord[field] = record;
    }
  }

  /** Eight bytes of ASCII are equal exactly where they are equal as floats. */
  private isAt(key: number, at: number, end: number): boolean {
    const { view, words } = this;
    const length = this.lengths[key];
    if (length === 0 || at + length > end) return false;
    let word = key * WORDS_PER_KEY;
    if (length < 8) {
      for (let offset = 0; offset < length; offset++)
        if (view.getUint8(at + offset) !== words[word++]) return false;
      return true;
    }
    const last = at + length - 8;
    for (; at < last; at += 8) if (view.getFloat64(at, true) !== words[word++]) return false;
    return view.getFloat64(last, true) === words[word];
  }

  private addKey(name: string, field: number): number {
    const key = this.keyOfName.size + 1;
    if (key >= MAX_KEYS || name.length > LONGEST_KEY) return 0;
    this.keyOfName.set(name, key);
    this.fieldOfKey[key] = field;
    if (!/^[!-~]+$/.test(name)) return key;
    const text = Buffer.from(`${name}=`);
    const wordAt = (_: unknown, word: number): number =>
      text.readDoubleLE(Math.min(8 * word, text.length - 8));
    this.lengths[key] = text.length;
    this.words.set(
      text.length < 8 ? text : Array.from({ length: Math.ceil(text.length / 8) }, wordAt),
      key * WORDS_PER_KEY,
    );
    return key;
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
    return this.has(field)
      ? parseNumber(this.bytes, this.itemStart(field, index), this.ends[field], COMMA)
      : NaN;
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

function viewOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Or -1 for a longer one. It does not branch on the text, since no processor can guess how long a number is. */
function shortValueLength(view: DataView, at: number): number {
  const found =
    semicolonsAt(view, at) | (semicolonsAt(view, at + 4) << 4) | (semicolonsAt(view, at + 8) << 8);
  return 31 - Math.clz32(found & -found);
}

/** A bit for each of four bytes. Only the lowest that is set is sure. */
function semicolonsAt(view: DataView, at: number): number {
  const word = view.getInt32(at, true) ^ SEMICOLONS;
  return Math.imul((word - 0x01010101) & ~word & 0x80808080, 0x00204081) >>> 28;
}

function endOfValue(bytes: Buffer, from: number, end: number): number {
  const found = from < end ? bytes.indexOf(SEMICOLON, from) : end;
  return found < 0 || found > end ? end : found;
}
