export const TAB = 9;
export const NEWLINE = 10;
export const CARRIAGE_RETURN = 13;
export const HASH = 35;
export const COMMA = 44;
export const DOT = 46;
export const ZERO = 48;
export const COLON = 58;
export const SEMICOLON = 59;
export const EQUALS = 61;

const ONE_LETTER = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));

/** The text of a field. Most alleles are one letter, and those cost no call into the runtime. */
export function textOf(bytes: Buffer, start: number, end: number): string {
  if (end - start === 1 && bytes[start] < 128) return ONE_LETTER[bytes[start]];
  return bytes.toString('utf8', start, end);
}

/** The first `byte` from `start` on, or `end` if there is none before it. For short spans. */
export function findByte(bytes: Uint8Array, byte: number, start: number, end: number): number {
  let at = start;
  while (at < end && bytes[at] !== byte) at++;
  return at;
}

/** Whether the span spells `text`, which is ASCII. */
export function spells(bytes: Uint8Array, start: number, end: number, text: string): boolean {
  if (end - start !== text.length) return false;
  for (let index = 0; index < text.length; index++) {
    if (bytes[start + index] !== text.charCodeAt(index)) return false;
  }
  return true;
}

/** The span as a whole number, or -1 if it is empty or holds anything but digits. */
export function digitsOf(bytes: Uint8Array, start: number, end: number): number {
  if (start >= end) return -1;
  let value = 0;
  for (let at = start; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit < 0 || digit > 9) return -1;
    value = value * 10 + digit;
  }
  return value;
}

/** Decodes a field that mostly repeats from one record to the next, such as CHROM, only when it changes. */
export class RepeatedText {
  private last = '';

  read(bytes: Buffer, start: number, end: number): string {
    if (!spells(bytes, start, end, this.last)) this.last = textOf(bytes, start, end);
    return this.last;
  }
}

export const POWERS_OF_TEN = Array.from({ length: 23 }, (_, exponent) => Number(`1e${exponent}`));
const LOWER_E = 101;
const MINUS = 45;

/** The span, up to any `separator`, as a number or NaN. Plain decimals and negative exponents, nearly all that occurs, need no string. */
export function parseNumber(bytes: Buffer, start: number, end: number, separator = -1): number {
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
  const whole = at >= end || bytes[at] === separator;
  if (whole && digits === 0) return NaN;
  if (whole && digits <= 15 && places < POWERS_OF_TEN.length) return value / POWERS_OF_TEN[places];
  return Number(bytes.toString('latin1', start, findByte(bytes, separator, start, end)));
}
