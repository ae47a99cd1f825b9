// Directly addressable codes (Brisaboa, Ladra and Navarro 2013). The first level holds the low bits of every
// value, and a flag for each value that has more; the next level holds further bits of the flagged ones alone.
// So small values cost few bits, and any one is read without decoding the others.
//
// A column is 32-bit words: the minimum, which is taken off every value, and the number of levels. Then, for
// each level, its width in bits, its values' bits and, on all levels but the last, their flags.

/** A flag costs one bit. Counting it as more avoids levels that would slow reading and save little. */
const FLAG_COST = 1.25;

export function packNumbers(values: Uint32Array): Buffer {
  let minimum = values[0];
  for (let row = 1; row < values.length; row++) if (values[row] < minimum) minimum = values[row];
  let rest = new Int32Array(values.length);
  const countByLength = new Int32Array(33);
  for (let row = 0; row < values.length; row++)
    countByLength[32 - Math.clz32((rest[row] = values[row] - minimum))]++;

  const widths = cheapestWidths(countByLength);
  const parts: Int32Array[] = [Int32Array.of(minimum, widths.length)];
  widths.forEach((width, level) => {
    parts.push(Int32Array.of(width), packBits(rest, width));
    if (level === widths.length - 1) return;
    const flags = new Int32Array(wordsFor(rest.length));
    rest = rest.subarray(0, keepHighBits(rest, width, flags));
    parts.push(flags);
  });
  return Buffer.concat(parts.map((words) => new Uint8Array(words.buffer)));
}

/** The widths of the levels that store values of these bit lengths in the fewest bits. */
function cheapestWidths(countByLength: Int32Array): number[] {
  const longest = countByLength.findLastIndex((count) => count > 0);
  const plans: { cost: number; widths: number[] }[] = [];
  const cheapest = (count: number, from: number, earliestEnd: number): (typeof plans)[number] => {
    let best = { cost: count * (longest - from), widths: [longest - from] };
    for (let end = earliestEnd; end < longest; end++) {
      const cost = count * (end - from + FLAG_COST) + plans[end].cost;
      if (cost < best.cost) best = { cost, widths: [end - from, ...plans[end].widths] };
    }
    return best;
  };
  let count = 0;
  for (let from = longest - 1; from >= 0; from--)
    plans[from] = cheapest((count += countByLength[from + 1]), from, from + 1);
  return longest === 0 ? [] : cheapest(count + countByLength[0], 0, 0).widths;
}

function packBits(values: Int32Array, width: number): Int32Array {
  const words = new Int32Array(wordsFor(values.length * width));
  const mask = lowBits(width);
  for (let row = 0, bit = 0; width > 0 && row < values.length; row++, bit += width) {
    const offset = bit & 31;
    words[bit >>> 5] |= (values[row] & mask) << offset;
    if (offset + width > 32) words[(bit >>> 5) + 1] = (values[row] & mask) >>> (32 - offset);
  }
  return words;
}

/** Flags the values that have more than `width` bits, moves those bits to the front, and counts them. */
function keepHighBits(values: Int32Array, width: number, flags: Int32Array): number {
  let kept = 0;
  for (let row = 0; row < values.length; row++) {
    const high = values[row] >>> width;
    if (high === 0) continue;
    flags[row >>> 5] |= 1 << (row & 31);
    values[kept++] = high;
  }
  return kept;
}

interface Level {
  width: number;
  mask: number;
  bitsAt: number;
  flagsAt: number;
  /** For each word of flags, how many are set before it. Null on the last level. */
  flagsBefore: Int32Array | null;
}

export class NumberColumn {
  private readonly words: Int32Array;
  private readonly minimum: number;
  private readonly levels: Level[] = [];

  /** No bytes at all stand for a column of zeros. */
  constructor(bytes: Buffer, rows: number) {
    const words = (this.words = new Int32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4));
    const [minimum = 0, levels = 0] = words.subarray(0, 2);
    this.minimum = minimum;
    for (let level = 0, at = 2, count = rows; level < levels; level++) {
      const width = words[at++];
      const bitsAt = at;
      const flagsAt = (at += wordsFor(count * width));
      const flagsBefore = level === levels - 1 ? null : new Int32Array(wordsFor(count));
      count = 0;
      for (let word = 0; flagsBefore !== null && word < flagsBefore.length; word++) {
        flagsBefore[word] = count;
        count += bitCount(words[at++]);
      }
      this.levels.push({ width, mask: lowBits(width), bitsAt, flagsAt, flagsBefore });
    }
  }

  at(row: number): number {
    const { words, levels } = this;
    let value = 0;
    for (let level = 0, index = row, shift = 0; level < levels.length; level++) {
      const { width, mask, bitsAt, flagsAt, flagsBefore } = levels[level];
      const offset = (index * width) & 31;
      const word = bitsAt + ((index * width) >>> 5);
      const spilled = offset + width > 32 ? words[word + 1] << (32 - offset) : 0;
      value |= (((words[word] >>> offset) | spilled) & mask) << shift;
      if (flagsBefore === null) break;
      const flags = words[flagsAt + (index >>> 5)];
      if ((flags & (1 << (index & 31))) === 0) break;
      index = flagsBefore[index >>> 5] + bitCount(flags & ~(-1 << (index & 31)));
      shift += width;
    }
    return (this.minimum + value) >>> 0;
  }
}

function wordsFor(bits: number): number {
  return (bits + 31) >>> 5;
}

function lowBits(count: number): number {
  return (2 ** count - 1) | 0;
}

function bitCount(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
