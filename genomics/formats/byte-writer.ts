/** Below this many bytes a loop beats a call into the runtime. */
const SHORT_COPY = 48;
const ZERO = 48;
const DOT = 46;

/** A growing byte buffer for hot loops: it appends without making strings or garbage. */
export class ByteWriter {
  /** Replaced when it grows. Write to it directly only after `reserve`. */
  buffer: Buffer;
  /** Bytes written so far. Lower it to take bytes back. */
  length = 0;

  constructor(capacity = 1 << 16) {
    this.buffer = Buffer.allocUnsafeSlow(capacity);
  }

  /** Makes room for `count` more bytes. */
  reserve(count: number): void {
    if (this.length + count > this.buffer.length) this.grow(count);
  }

  byte(value: number): void {
    this.reserve(1);
    this.buffer[this.length++] = value;
  }

  /** Text known to be ASCII. */
  ascii(text: string): void {
    const count = text.length;
    this.reserve(count);
    const { buffer, length } = this;
    if (count > SHORT_COPY) buffer.write(text, length, 'latin1');
    else for (let index = 0; index < count; index++) buffer[length + index] = text.charCodeAt(index);
    this.length = length + count;
  }

  /** Any text, as UTF-8. */
  text(text: string): void {
    this.reserve(text.length * 3);
    this.length += this.buffer.write(text, this.length);
  }

  /** A whole number in decimal. */
  integer(value: number): void {
    if (value < 0 || value > 0x7fffffff) return this.ascii(String(value));
    let digits = 1;
    for (let bound = 10; bound <= value; bound *= 10) digits++;
    this.reserve(digits);
    writeDigits(this.buffer, this.length, digits, value);
    this.length += digits;
  }

  /** The same text as `String(value)`, and several times quicker for a frequency of a few digits. */
  decimal(value: number): void {
    const trillionths = Math.round(value * 1e12);
    if (!(value >= 1e-6 && value < 1) || trillionths / 1e12 !== value) return this.ascii(String(value));
    this.reserve(14);
    const { buffer, length } = this;
    buffer[length] = ZERO;
    buffer[length + 1] = DOT;
    const millionths = Math.floor(trillionths / 1e6);
    const rest = trillionths - millionths * 1e6;
    writeDigits(buffer, length + 2, 6, millionths);
    if (rest > 0) writeDigits(buffer, length + 8, 6, rest);
    let end = length + (rest > 0 ? 14 : 8);
    while (buffer[end - 1] === ZERO) end--;
    this.length = end;
  }

  /** Four bytes, the lowest first. */
  uint32(value: number): void {
    this.reserve(4);
    this.length = this.buffer.writeUInt32LE(value, this.length);
  }

  /** All of `source`. */
  bytes(source: Uint8Array): void {
    const count = source.length;
    this.reserve(count);
    const { buffer, length } = this;
    if (count > 12) buffer.set(source, length);
    else for (let index = 0; index < count; index++) buffer[length + index] = source[index];
    this.length = length + count;
  }

  /** `source` from `start` up to, but not including, `end`. */
  copy(source: Uint8Array, start: number, end: number): void {
    const count = end - start;
    this.reserve(count);
    const { buffer, length } = this;
    if (count > SHORT_COPY)
      buffer.set(new Uint8Array(source.buffer, source.byteOffset + start, count), length);
    else for (let index = 0; index < count; index++) buffer[length + index] = source[start + index];
    this.length = length + count;
  }

  /** What has been written. Valid until the next write. */
  view(): Buffer {
    return this.buffer.subarray(0, this.length);
  }

  clear(): void {
    this.length = 0;
  }

  toString(): string {
    return this.buffer.toString('utf8', 0, this.length);
  }

  private grow(count: number): void {
    const larger = Buffer.allocUnsafeSlow(Math.max(this.buffer.length * 2, this.length + count));
    this.buffer.copy(larger, 0, 0, this.length);
    this.buffer = larger;
  }
}

function writeDigits(buffer: Buffer, start: number, count: number, value: number): void {
  for (let at = start + count - 1, rest = value | 0; at >= start; at--) {
    const tens = (rest / 10) | 0;
    buffer[at] = ZERO + rest - tens * 10;
    rest = tens;
  }
}
